"""What the calculator's routes take and give."""

from pydantic import RootModel
from typing_extensions import TypedDict

from recorder.hands.notation import parse_card
from recorder.scoring.scorer import ScoreJson
from recorder.solver.analysis import AnalysisJson
from recorder.wording.score_text import ExplainedScore
from replay_web.platform.http.models import (
    Answer,
    ChosenRules,
    Internal,
    Omittable,
    StatedRules,
    Text,
)
from replay_web.ui.hand_input import TypedCards
from schemas.rules import DEFAULT_RULES


class HandQuestion(TypedCards):
    rules: ChosenRules = DEFAULT_RULES
    on_discard: str | None = None
    """The one of the 26 cards that came from a discard."""

    @property
    def discard(self) -> str | None:
        return parse_card(self.on_discard, self.rules) if self.on_discard else None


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
    verdict: Internal[Omittable[Text]] = None
    not_round: Internal[Omittable[Text]] = None
    """For 26 cards that are one off 圆, those that are in the way."""
    waits: Omittable[list[ExplainedWait]] = None
    accepted: Internal[Omittable[dict[str, int]]] = None
    discards: Omittable[list[ExplainedDiscard]] = None
    kept_wild: Internal[Omittable[Text]] = None
    """Why a 别杠 is not among the discards."""
    throwable: Internal[Omittable[list[str]]] = None
    """For a hand that is 圆, the faces that it could have won on from a discard."""
    nearest: Omittable[list[ExplainedPlan]] = None
