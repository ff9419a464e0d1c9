"""What the drills' routes take and give. tutorials/trainer/wording.py has a question's shape."""

from typing import Literal

from pydantic import Field, RootModel

from replay_web.platform.http.models import Answer, Body
from schemas.cards import Card
from schemas.messages import Message
from tutorials.trainer.memory import Level
from tutorials.trainer.wording import DrillCardLabel, DrillQuestion


class ListedDrill(Answer):
    id: str
    title: Message
    url: str
    """Of its page."""


class CardKnowledge(Answer):
    face: str
    level: Level
    due: bool
    """Whether to go over it today."""


class DrillList(Answer):
    drills: list[ListedDrill]
    """Easiest first."""
    cards: list[CardKnowledge]


class NewDrillRound(Body):
    cards: tuple[Card, Card] | None = None
    """For a duel, its two cards. By default, two that are easily confused."""


class _Round(Answer):
    id: str
    drill: str
    asked: int
    """How many questions are answered."""
    right: int
    length: int | None
    """How many questions it has. Null for a round against the clock."""


class OpenDrillRound(_Round):
    over: Literal[False]
    ms_left: int | None
    """Null unless it is against the clock."""
    html: str | None
    """Before the first question, it introduces any new cards."""
    question: DrillQuestion


class EndedDrillRound(_Round):
    over: Literal[True]
    html: str
    """The result."""


class DrillRoundState(RootModel[OpenDrillRound | EndedDrillRound]):
    """A round of a drill: its open question or, once it is `over`, its result."""


class DrillChoice(Body):
    number: int = Field(ge=0, strict=True)
    """Of the question, which is the round's `asked`."""
    option: int = Field(ge=0, strict=True)
    """An index into the question's `options`."""
    ms: int = Field(ge=0, strict=True)
    """How long the answer took."""


class DrillVerdict(Answer):
    right: bool
    option: int
    """The index of the right one."""
    card: DrillCardLabel
    """The card that was asked about."""
    message: Message
    html: str | None
    """After a wrong answer, that card beside the one that it was taken for."""
    round: DrillRoundState


class DrillPage(Answer):
    """What static/drill.js starts from."""

    drill: str
    cards: tuple[str, str] | None
    """A duel's two cards, if the address names them."""
    seconds: int | None
    """For a round against the clock."""
    left: str | None
    """The id of a round that the visitor left unfinished, to resume."""
