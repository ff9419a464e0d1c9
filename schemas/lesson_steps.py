"""The eleven kinds of step. The engine works out the answers; a file only adds to them."""

from typing import Annotated, Generic, Literal

from pydantic import Field, JsonValue

from schemas import limits
from schemas.cards import FACES, Card
from schemas.events import Count, Many, Part, Seat, is_none
from schemas.lesson_parts import (
    Answer,
    Caption,
    Key,
    Move,
    Option,
    Practice,
    Reply,
    Text,
    TypedHand,
)
from schemas.rules import DEFAULT_RULES, Rules

_MOST_CARDS = len(DEFAULT_RULES.setup.deck)

#: 乙 and 九 only under 五精.
Jing = Literal["三", "五", "七", "乙", "九"]
Cards = Annotated[Many[Card], Field(max_length=_MOST_CARDS)]
Faces = Annotated[Many[Card], Field(max_length=len(FACES))]
Piles = Annotated[Many[Cards], Field(max_length=_MOST_CARDS)]


class BaseStep(Part):
    id: Key = Field(description="Never changes: progress and attempts hang by it.")
    kind: str
    text: Text = Field(Text(), description="Without it, an exercise asks its usual question.")
    picture: Key | None = Field(None, description="One of the lesson's `pictures`.")
    hints: Many[Text] = Field((), max_length=limits.STEP_ITEMS)
    explanation: Text = Field(Text(), description="Shown with the worked answer.")
    rules: Rules | None = Field(None, description="In place of the lesson's. A record has its own.")
    # Any other value is kept, as it was when this name was unknown.
    practice: Practice | JsonValue = Field(
        None,
        union_mode="left_to_right",
        exclude_if=is_none,
        description="Makes it a checkpoint: if it is missed, a new exercise like this is asked.",
    )

    @property
    def checkpoint(self) -> Practice | None:
        return self.practice if isinstance(self.practice, Practice) else None


class Exercise(BaseStep, Generic[Answer]):
    accept: Many[Answer] = Field(
        (), max_length=limits.STEP_ITEMS, description="Right, besides what the engine accepts."
    )
    replies: Many[Reply[Answer]] = Field((), max_length=limits.STEP_ITEMS)


class TextStep(BaseStep):
    """Something to read."""

    kind: Literal["text"]
    cards: Faces = Field((), description="Shown large, each with its name and how to know it.")
    hand: TypedHand = Field("", description="Shown in piles.")
    scored: bool = Field(False, description="Show the hand's 胡, group by group.")


class NameCardStep(Exercise[Card]):
    """See a card, and pick its name."""

    kind: Literal["name_card"]
    card: Card
    options: Faces = Field((), description="The other names. By default, its look-alikes.")
    tip: bool = Field(False, description="Show only the tip.")


class FindCardStep(Exercise[Card]):
    """Read a name, and pick its card."""

    kind: Literal["find_card"]
    card: Card
    options: Faces = Field((), description="The other cards. By default, its look-alikes.")
    tip: bool = Field(False, description="Show only the tips.")


class ChoiceStep(BaseStep):
    """Multiple choice."""

    kind: Literal["choice"]
    options: Many[Option] = Field(max_length=limits.STEP_ITEMS)
    several: bool = Field(False, description="Every right option must be picked, not just one.")
    hand: TypedHand = Field("", description="Shown in piles.")


class PickGroupStep(Exercise[Cards]):
    """Tap cards that make a 句, a 口 or a 坎."""

    kind: Literal["pick_group"]
    hand: TypedHand = Field(description="The cards to pick from, shown in this order.")
    group: Literal["ju", "kou", "kan"] = "ju"


class ArrangeStep(Exercise[Piles]):
    """Put every loose card of a hand, or of part of one, into groups and at most one 口."""

    kind: Literal["arrange"]
    hand: TypedHand
    best: bool = Field(True, description="Only an arrangement with the most 胡 is right.")


class CountHuStep(Exercise[Count]):
    """Count a hand that is 圆, or some whole groups."""

    kind: Literal["count_hu"]
    hand: TypedHand
    main_jing: Jing | None = Field(None, description="For part of a hand. By default, none.")
    on_discard: Card | None = Field(None, description="The loose card that came from a discard.")
    ask: Literal["hu", "points"] = "hu"
    grouped: bool = Field(True, description="Show the cards already in their groups.")


class MainJingStep(Exercise[Jing]):
    """Pick a hand's 主精."""

    kind: Literal["main_jing"]
    hand: TypedHand


class MoveStep(Exercise[Move]):
    """Choose a move: in a `record` just after `event`, or else with a `hand`."""

    kind: Literal["move"]
    record: Key | None = None
    event: Count = 0
    hand: TypedHand = Field("", description="26 cards, or 25 and a discard `offered`.")
    offered: Card | None = None
    seen: TypedHand = Field("", description="Cards that lie discarded.")
    only_accepted: bool = Field(False, description="Nothing is right but what `accept` lists.")
    show_hu: bool = Field(True, description="Show what each open hand counts so far.")


class WalkStep(BaseStep):
    """Step through a record, from just after event `start` to event `end`."""

    kind: Literal["walk"]
    record: Key
    start: Count = 0
    end: Count | None = Field(None, description="By default, the record's last.")
    seat: Seat | None = Field(None, description="The one hand that is shown. By default, all.")
    captions: Many[Caption] = Field((), max_length=limits.RECORD_EVENTS)
    show_hu: bool = Field(True, description="Show what each open hand counts so far.")


class PlayStep(BaseStep):
    """Play against bots, on from just after `event` of a record, which may be a deal alone."""

    kind: Literal["play"]
    record: Key
    event: Count = 0
    seat: Seat = 0
    opponents: str = Field("beginner", max_length=limits.NAME_CHARACTERS, description="A bot.")
    goal: Literal["win", "ready", "finish", "dui", "zhao", "tong", "fan"] = Field(
        "win", description="`ready` is 听牌; `finish` is any end; the rest are melds to make."
    )
    hu: Count = Field(0, description="The least 胡 that the win must have.")


def record_key(step: BaseStep) -> str | None:
    """The key of the record that a step uses, if it uses one."""
    return step.record if isinstance(step, MoveStep | WalkStep | PlayStep) else None


Step = Annotated[
    TextStep
    | NameCardStep
    | FindCardStep
    | ChoiceStep
    | PickGroupStep
    | ArrangeStep
    | CountHuStep
    | MainJingStep
    | MoveStep
    | WalkStep
    | PlayStep,
    Field(discriminator="kind"),
]
StepKind = Literal[
    "text",
    "name_card",
    "find_card",
    "choice",
    "pick_group",
    "arrange",
    "count_hu",
    "main_jing",
    "move",
    "walk",
    "play",
]
