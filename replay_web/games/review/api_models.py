"""What the review's routes take and give. recorder/review/report.py has the review itself."""

from typing import Literal

from pydantic import RootModel

from recorder.review import Grade
from recorder.review.plan_json import PlanJson
from recorder.review.report import MistakeKind, ReviewReport
from replay_web.games.review.models import Stage
from replay_web.platform.http.models import Answer, Body, Internal, QueryNumber, Text, Time
from schemas.events import Seat


class DecisionQuery(Body):
    seat: QueryNumber = None
    """Whose decision, since a pass that a noted game leaves out shares its `event` with another."""


class ReviewState(Answer):
    """How far a game's review has come."""

    stage: Literal["none", Stage]
    """`none` until it is asked for. One that has `failed` may be asked for again."""
    progress: int | float
    """From 0 to 1."""
    review: ReviewReport | None
    """Null until it is done."""


class CandidateVerdict(Answer):
    grade: Grade
    loss: float
    """Expected points lost against the best candidate."""
    reason: Text
    objection: Text | None
    """For a mistake, the reason without naming the better move."""
    plans: list[PlanJson]
    """The winning hands that `reason` compares."""
    own_plans: list[PlanJson]
    """What goes with `objection`: this move's plan, with nothing of the better one."""


class GradeNames(RootModel[dict[str, Text]]):
    """The words for each grade, and for each reason why a move has none."""


class OwnerSeatChange(Body):
    seat: Seat | None
    """Null if you did not play in the game."""


class OwnerSeat(Answer):
    seat: int | None


class TrendTotals(Answer):
    """Some games, added up. A mean of nothing is null."""

    games: int
    wins: int
    mean_hu: float | None
    """Over the wins."""
    mean_points: float | None
    """Over all the games, with 0 for one that was not won."""
    ladder_points: Internal[float | None]
    """The same with every win counted by the traditional 爬坡, so that all rules weigh alike."""
    accuracy: float | None
    """The mean percentage, over the reviewed games."""


class TrendGame(Answer):
    """One game, as it went for the seat that you played."""

    id: Internal[str]
    seat: Internal[int | None]
    played_at: Internal[Time]
    won: Internal[bool]
    drawn: Internal[bool]
    hu: Internal[int | None]
    """Null unless you won."""
    points: Internal[int]
    accuracy: Internal[float | None]
    """Null until it is reviewed, or if no move was graded."""


class TrendMistake(Answer):
    record: str
    """The game's id."""
    seat: int
    event: int
    kind: MistakeKind
    loss: float
    """In standard points, which mean the same under any rules."""
    clear: bool
    """Whether one move was clearly best."""


class TrendHabit(Answer):
    """One kind of mistake, over all the games."""

    kind: Internal[MistakeKind]
    name: Internal[Text]
    advice: Internal[Text]
    count: Internal[int]
    loss: Internal[float]
    """Standard points lost in all."""
    worst: Internal[TrendMistake]


class Trends(TrendTotals):
    """The latest 100 finished games that you sat in, added up."""

    recent: TrendTotals | None
    """The latest 10. Null unless there are more than those, as is `earlier`."""
    earlier: TrendTotals | None
    """The rest."""
    reviewed: int
    """How many have a review."""
    pending: int
    """How many have one that is waiting or running."""
    habits: list[TrendHabit]
    """The kinds of mistake that you made, the costliest first."""
    latest: list[TrendGame]
    """Every game, the latest first."""
