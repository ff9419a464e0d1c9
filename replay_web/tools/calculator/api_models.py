"""What the calculator's routes take and give."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field, RootModel
from typing_extensions import TypedDict

from recorder.game.position import MOST_MELDS, Position, Side, name_side
from recorder.hands.groups import MeldKind
from recorder.hands.notation import parse_card, parse_cards, parse_hand
from recorder.review import Grade
from recorder.review.plan_json import PlanJson
from recorder.review.report import ReviewCandidate
from recorder.scoring.scorer import ScoreJson
from recorder.solver.analysis import AnalysisJson
from recorder.wording.dispute import CauseKind
from recorder.wording.other_counts import DifferingGroup
from recorder.wording.score_text import ExplainedScore
from replay_web.platform.http.models import (
    Answer,
    Body,
    ChosenRules,
    Internal,
    Omittable,
    StatedRules,
    Text,
)
from replay_web.ui.hand_input import TypedCards
from schemas.errors import HuapaiError
from schemas.match import NOBODY_PAYS, Paying
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES, Rules


class HandQuestion(TypedCards):
    rules: ChosenRules = DEFAULT_RULES
    on_discard: str | None = None
    """The one of the 26 cards that came from a discard."""

    @property
    def discard(self) -> str | None:
        return parse_card(self.on_discard, self.rules) if self.on_discard else None


@contextmanager
def _at(place: Message) -> Iterator[None]:
    """Say in which of several fields a fault lies."""
    try:
        yield
    except HuapaiError as error:
        raise type(error)(Message("{place}: {fault}", place=place, fault=error.message)) from None


_MeldCount = Annotated[int, Field(ge=0, le=MOST_MELDS)]


class TypedSide(Body):
    """What lies before another seat."""

    cards: str = ""
    """Its discards in their order, and its melds, typed as a hand is."""
    tong: _MeldCount = 0
    """How many 统 it has face down, as `fan` is for 泛."""
    fan: _MeldCount = 0

    def read(self, place: int, rules: Rules) -> Side:
        with _at(name_side(place, rules)):
            shown = parse_hand(self.cards, (), rules)
        counts: dict[MeldKind, int] = {"tong": self.tong, "fan": self.fan}
        face_down = tuple(kind for kind, count in counts.items() for _ in range(count))
        return Side(shown.cards, shown.melds, face_down)


class HandAtTable(HandQuestion):
    discards: Internal[str] = ""
    """The player's own earlier discards."""
    others: Internal[list[TypedSide]] = Field(default_factory=list, max_length=2)
    """From the next seat on."""
    after_dui: Internal[bool] = False
    """Whether the turn began by claiming one of the hand's 对, and not with a draw."""

    def position(self) -> Position:
        hand, seen = self.read(self.rules)
        with _at(Message("Your earlier discards")):
            discards = parse_cards(self.discards, rules=self.rules)
        others = tuple(side.read(place, self.rules) for place, side in enumerate(self.others, 1))
        return Position(
            hand, self.rules, discards=discards, others=others, seen=seen, after_dui=self.after_dui
        )


class PositionQuestion(HandAtTable):
    threw: str = ""
    """One of the hand's 26 cards, or the card that left it with 25."""
    wall: int | None = None
    """By default, all that the hands and the table leave."""
    paying: Paying = NOBODY_PAYS
    rank: int | None = Field(None, ge=0)
    """The candidate to judge, if it is not the throw."""

    def position(self) -> Position:
        with _at(Message("The card you threw")):
            threw = parse_card(self.threw, self.rules) if self.threw else None
        return super().position()._replace(threw=threw, wall=self.wall, paying=self.paying)


class JudgedPosition(Answer):
    candidates: list[ReviewCandidate]
    """Every legal move, best first."""
    judged: int
    """The index of the one that the verdict is on."""
    grade: Grade
    loss: float
    reason: Text
    plans: list[PlanJson]
    """The winning hands that `reason` compares."""
    assumed: Text
    """What the coach took the position to be."""


class DisputeQuestion(HandQuestion):
    said: int = Field(ge=0)
    """The 胡 that someone says the hand has."""


class DisputeCause(Answer):
    kind: CauseKind
    text: Text
    groups: list[DifferingGroup]


class SettledDispute(Answer):
    agreed: bool
    text: Text
    causes: list[DisputeCause]
    """What gives their number, the simplest first."""


class OtherCount(Answer):
    """What some presets make of the hand."""

    presets: Text
    outcome: Text
    groups: list[DifferingGroup]


class LaidOut(Answer):
    """A hand that is not 圆."""

    groups: list[tuple[str, ...]]
    left_over: tuple[str, ...]


class _RulesUsed(TypedDict):
    rules: StatedRules


class ScoreWithRules(ScoreJson, _RulesUsed):
    """A hand's score, and the rules that it was counted by."""


class AnalysisWithRules(AnalysisJson, _RulesUsed):
    """How far a hand is from winning, and under which rules."""


class HandScore(RootModel[ScoreWithRules]):
    """As `huapai score --json`."""


class HandAnalysis(RootModel[AnalysisWithRules]):
    """As `huapai analyze --json`."""


class ExplainedWait(Answer):
    card: str
    left: int
    hu: int
    worth: Text
    """What the win is worth when the card is drawn."""
    on_discard: Text | None
    """What it is worth on a discard, where that is allowed and differs."""


class ExplainedDiscard(Answer):
    card: str
    distance: int | None
    accepts: int
    faces: dict[str, int]
    """The faces that would then lower `distance`, each with how many are unseen."""
    leaves: Text
    best: bool


class PlannedGroup(Answer):
    held: tuple[str, ...]
    missing: tuple[str, ...]
    hu: int
    meld: str | None
    """The name of its kind, for a meld."""


class ExplainedPlan(Answer):
    """One of the nearest winning hands."""

    text: Text
    groups: list[PlannedGroup]


class ExplainedHand(Answer):
    """`score` for a hand that is 圆, or else `so_far`. The rest is for 25 or 26 cards."""

    score: Omittable[ExplainedScore] = None
    so_far: Omittable[ExplainedScore] = None
    wins: Internal[Omittable[bool]] = None
    headline: Omittable[Text] = None
    title: Internal[Omittable[Text]] = None
    """For the page, whose link a chat shows by it."""
    verdict: Internal[Omittable[Text]] = None
    why_not: Internal[Omittable[Text]] = None
    """Why 26 cards do not win."""
    laid_out: Internal[Omittable[LaidOut]] = None
    """The arrangement that `why_not` speaks of."""
    other_counts: Internal[Omittable[list[OtherCount]]] = None
    """For 26 cards, the presets that disagree."""
    on_table: Internal[Omittable[tuple[str, ...]]] = None
    """The cards of `discards` and `others`."""
    waits: Omittable[list[ExplainedWait]] = None
    accepted: Internal[Omittable[dict[str, int]]] = None
    discards: Omittable[list[ExplainedDiscard]] = None
    kept_wild: Internal[Omittable[Text]] = None
    """Why a 别杠 is not among the discards."""
    throwable: Internal[Omittable[list[str]]] = None
    """For a hand that is 圆, the faces that it could have won on from a discard."""
    nearest: Omittable[list[ExplainedPlan]] = None
