"""A review as JSON with its words, for `huapai review --json` and the API alike."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import WithJsonSchema
from typing_extensions import TypedDict

from recorder.coach import Candidate
from recorder.review import grades
from recorder.review.game import Decision, GameReview, SeatReview
from recorder.review.grades import Grade
from recorder.review.mistake_kinds import HABITS, habit_of
from recorder.review.moments import decisive_moments
from recorder.review.moves import ReviewAction, action_json, name_action
from recorder.review.plan_json import PlanJson, plans_json
from recorder.review.reason_facts import Fact
from recorder.review.turning_points import Cause, Standing, TurningPoint
from recorder.solver.analysis import WaitJson
from schemas.match import Paying
from schemas.messages import Joined, Message

#: A key of `HABITS`.
MistakeKind = Annotated[str, WithJsonSchema({"type": "string", "enum": list(HABITS)})]


class ReviewCandidate(TypedDict):
    """A legal move and what it leaves. A 对 is followed by its best discard."""

    action: ReviewAction
    distance: int | None
    """How many cards the hand then is from a win. Null if it cannot win."""
    accepts: int
    """How many unseen cards would lower `distance`."""
    faces: dict[str, int]
    """Those cards, by face."""
    chance: float
    """Of winning."""
    points: float
    """Expected points. Where losers pay they are net of `pays`, and may be negative."""
    pays: float
    """What the seat can expect to pay for another's win."""
    share: float
    """How much of what the best candidate has at stake it keeps, from 0 to 1."""
    noise: float
    """The standard error of the gap in `points` to the best candidate."""
    risk: float
    """The chance that the discard is a 点炮."""
    hu: float
    """The typical 胡 of the hands aimed at."""
    name: Message
    """The move in words."""
    grade: Grade


class ReviewDecision(TypedDict):
    event: int
    """The event that it wrote. It was faced at step `event` - 1."""
    played: int
    """The index in `candidates` of the move that was made."""
    grade: Grade | None
    ungraded: Literal["forced", "timeout", "trustee"] | None
    """Why `grade` is null, if it is."""
    loss: float
    """Expected points lost against the best candidate."""
    kind: MistakeKind | None
    """Null unless the move was a mistake."""
    reason: Message
    facts: Sequence[Fact]
    """The reason as data: each a `code`, with the values of its sentence."""
    plans: list[PlanJson]
    """For a mistake, the hand that it heads for and the one that the better move does."""
    candidates: list[ReviewCandidate]
    """Every legal move, best first."""


class ReviewSeat(TypedDict):
    seat: int
    accuracy: float | None
    """A percentage. Null if no move was graded."""
    counts: dict[Grade, int]
    """How many moves got each grade."""
    mistakes: list[int]
    """Their events, worst first."""
    moments: list[int]
    """The events of its decisive moments, up to three, in the order of the game."""
    decisions: list[ReviewDecision]
    name: Message | str


class ReviewStanding(TypedDict):
    """How near a seat is to winning, by its own estimate."""

    distance: int | None
    """How many cards it is from a win. Null if it cannot win."""
    waits: list[WaitJson]
    chance: float
    """Of winning."""
    points: float
    """Expected points."""


class ReviewTurningPoint(TypedDict):
    event: int
    seat: int
    swing: float
    """What the event did to the seat's expected points."""
    cause: Cause
    text: Message


class ReviewReport(TypedDict):
    """The coach's review of a game. docs/review.md explains its grades and figures."""

    version: str
    """The coach's version, a dot, and that of the grades and reasons."""
    seats: list[ReviewSeat]
    """Those that were asked for, less any of a noted game whose cards are not all known."""
    steps: list[list[ReviewStanding | None]]
    """After each event, for each seat. Null for a seat whose cards are not all known."""
    turning_points: list[ReviewTurningPoint]
    unit: float
    """The points that make one standard point, in which grades are measured."""
    losers_pay: bool
    """Whether expected points are net of what a seat stands to pay in its match."""
    notes: list[Message]
    """What a reader should know of these two, and why any seat is not reviewed."""


def report(review: GameReview, names: Sequence[str | Message]) -> ReviewReport:
    return {
        "version": review.version,
        "seats": [_seat(each, names[each.seat]) for each in review.seats],
        "steps": [[each and _standing(each) for each in step] for step in review.steps],
        "turning_points": [_turning_point(each, names) for each in review.turning_points],
        "unit": review.unit,
        "losers_pay": review.paying.losers_pay,
        "notes": notes(review, names),
    }


def why_unreviewed(*names: str | Message) -> Message:
    return Message(
        "Not reviewed: {names}. The coach judges a move by all the cards that its player held, "
        "and some of those were not noted.",
        names=Joined(names),
    )


def notes(review: GameReview, names: Sequence[str | Message]) -> list[Message]:
    """Who is left out, and how the figures differ from the default rules' with nobody paying."""
    unreviewed = [names[seat] for seat in review.unreviewed]
    found = [why_unreviewed(*unreviewed)] if unreviewed else []
    return found + explain_stakes(review.paying, review.unit)


def explain_stakes(paying: Paying, unit: float) -> list[Message]:
    found = []
    if paying.losers_pay:
        found.append(
            Message(
                "In this match the losers pay, so expected points are what a seat stands to win "
                "less what it stands to pay."
            )
        )
    if unit != 1:
        found.append(
            Message(
                "Here {n} points matter as much as 1 does under the traditional rules, and the "
                "grades allow for that.",
                n=str(round(unit, 1)).removesuffix(".0"),
            )
        )
    return found


def _seat(review: SeatReview, name: str | Message) -> ReviewSeat:
    return {
        "seat": review.seat,
        "accuracy": review.accuracy,
        "counts": review.counts,
        "mistakes": [each.event for each in review.mistakes],
        "moments": [each.event for each in decisive_moments(review.decisions)],
        "decisions": [_decision(each) for each in review.decisions],
        "name": name,
    }


def _decision(decision: Decision) -> ReviewDecision:
    return {
        "event": decision.event,
        "played": decision.played,
        "grade": decision.grade,
        "ungraded": decision.ungraded,
        "loss": decision.loss,
        "kind": habit_of(decision.reason) if decision.is_mistake else None,
        "reason": decision.text,
        "facts": decision.reason,
        "plans": plans_json(decision.plans),
        "candidates": [
            candidate_json(each, decision.candidates[0]) for each in decision.candidates
        ],
    }


def candidate_json(candidate: Candidate, best: Candidate) -> ReviewCandidate:
    return {
        "action": action_json(candidate.action),
        "distance": candidate.distance,
        "accepts": candidate.accepts,
        "faces": candidate.faces,
        "chance": candidate.chance,
        "points": candidate.points,
        "pays": candidate.pays,
        "share": round(grades.share(candidate, best), 3),
        "noise": candidate.noise,
        "risk": candidate.risk,
        "hu": candidate.hu,
        "name": name_action(candidate.action),
        "grade": grades.grade(candidate, best),
    }


def _standing(standing: Standing) -> ReviewStanding:
    return {
        "distance": standing.distance,
        "waits": [{"card": each.card, "left": each.left, "hu": each.hu} for each in standing.waits],
        "chance": standing.chance,
        "points": standing.points,
    }


def _turning_point(turn: TurningPoint, names: Sequence[str | Message]) -> ReviewTurningPoint:
    return {
        "event": turn.event,
        "seat": turn.seat,
        "swing": turn.swing,
        "cause": turn.cause,
        "text": turn.tell(names),
    }
