"""What each kind of step shows, as its task's `shown()` returns it.

Some of it must not reach the learner as it is: the page or the printer first turns `secret` into
pictures, and a `record` into what one seat may see.
"""

from typing import Literal, NotRequired, TypedDict

from recorder.game.view import View
from recorder.wording.score_text import ExplainedScore
from schemas.messages import Message
from schemas.reading import Json
from schemas.record import Record
from tutorials.grading.layout import HandLayout, NamedMeld


class TextContent(TypedDict):
    #: Faces to show large, each with its description.
    cards: tuple[str, ...]
    #: A scored hand has `score`, and any other has `piles` and `melds`.
    score: NotRequired[ExplainedScore]
    piles: NotRequired[list[list[str]]]
    melds: NotRequired[list[NamedMeld]]


class UnnamedCards(TypedDict):
    #: The faces to draw. Their names would give the answer away.
    secret: list[str]
    #: The shape of each, in words.
    described: list[Message]
    #: Whether to draw only their tips.
    tip: bool


class NameCardContent(UnnamedCards):
    names: list[str]


class FindCardContent(UnnamedCards):
    card: str


class ArrangeContent(HandLayout):
    cards: tuple[str, ...]
    #: Whether the melds are not those that were typed, but as 换统 lays them best.
    laid_again: bool


class PickGroupContent(HandLayout):
    cards: tuple[str, ...]
    #: How many cards to pick.
    size: int


class CountHuContent(HandLayout):
    ask: Literal["hu", "points"]
    main_jing: str | None
    on_discard: str | None
    #: Whether each pile is one group.
    grouped: bool
    #: Whether there is a 主精.
    doubles: bool
    #: Whether there are enough 对 for the extra 胡 of black ones. Their colour is left to be seen.
    bonus_possible: bool
    #: Whether each group's 胡 is asked, and not only the total.
    by_group: bool
    #: As in `ArrangeContent`.
    laid_again: bool


class MainJingContent(HandLayout):
    names: tuple[str, ...]


class MoveOption(TypedDict):
    #: A `Move` as JSON, which is how a learner answers with it.
    move: Json
    name: Message


class MoveContent(TypedDict):
    view: View
    #: False for a typed hand, where the other seats and the wall are only placeholders.
    whole: bool
    #: For a typed hand, the cards that lie discarded.
    seen: tuple[str, ...]
    moves: list[MoveOption]


class WalkContent(TypedDict):
    #: It holds every card: show only what `seat` may see.
    record: Record
    seat: int | None
    start: int
    end: int
    #: By the number of the event.
    captions: dict[int, Message]


class PlayContent(TypedDict):
    goal: Message
    view: View
