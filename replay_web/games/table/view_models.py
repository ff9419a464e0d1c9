"""A table as a seat or a spectator receives it, and what the table's pages embed."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired

from pydantic import Field, RootModel
from typing_extensions import TypedDict

from recorder.game.state import Phase
from recorder.review.plan_json import PlanJson
from recorder.solver.analysis import WaitJson
from recorder.wording.score_text import ExplainedScore
from replay_web.platform.http.models import Answer, Internal, Omittable, StatedRules, Text
from replay_web.ui.board import Board, BoardMeld
from replay_web.ui.bots import BotLook
from replay_web.ui.final_waits import FinalHand
from schemas.events import Action
from schemas.match import MatchOptions
from schemas.messages import Message

TableAction = Annotated[Action, Field(discriminator="type")]
StepType = Literal[
    "deal", "ready", "draw", "discard", "dui", "zhao", "tong", "fan", "win", "exhausted"
]
#: To a tenth, and a plain 0 once the time is up.
Seconds = int | float


class TableSeat(Answer):
    """What lies on the table at one seat."""

    count: int
    """Of its loose cards."""
    melds: list[BoardMeld]
    """The cards of another's face-down 统 are null."""
    discards: Sequence[str]
    """Those that nobody claimed."""


class TablePosition(Answer):
    """The table at one step, without anyone's hand."""

    phase: Phase | Literal["waiting"]
    """`waiting` until every seat is taken."""
    turn: int
    """Whose 请统 or turn it is or, in `claim`, who discarded."""
    wall: int
    """How many cards are left."""
    offered: str | None
    """The discard that may be claimed."""
    seats: list[TableSeat]


class TableStep(TypedDict):
    """An event as you saw it. The pass that ends a 请统 is `ready`."""

    type: StepType
    seat: int | None
    """For the deal, the dealer."""
    cards: tuple[str, ...]
    """Empty when they are hidden from you."""
    source: Internal[str | None]
    """The end of the wall, for a draw."""
    taken_from: Internal[int | None]
    """Whose discard was claimed."""
    text: Message
    table: NotRequired[TablePosition]
    """The table after this event. Only with `since`, and only for the last twelve steps."""


class SaidPhrase(Answer):
    """A set phrase, and the moment that tells it from the last one."""

    text: Message
    at: str


class TablePlayer(Answer):
    name: Text
    """As in the record."""
    label: Internal[Text]
    """What the page calls them: "You", a person's name, or that of a bot's character."""
    look: Internal[BotLook | None]
    said: Internal[SaidPhrase | None]
    """What they have said in the last few seconds."""
    chair: Internal[int]
    """Their place round the table, which stays from game to game."""
    trustee: bool
    """托管: a bot is playing for this person."""
    bot: Internal[str | None]
    """Null for a person's seat."""
    free: Internal[bool]
    ready: Internal[bool]
    """Whether the player has come to this game."""
    gone: Internal[bool]
    """Whether the person has given up the seat."""
    absent_in: Internal[Seconds | None]
    """Seconds until you may have a bot stand in for this seat. Null if you may not."""


class TableClock(Answer):
    """The time that a seat has for its decision, in seconds."""

    seat: int
    left: Seconds
    limit: float


class FormerPlayer(Answer):
    """Someone who played in the match and has no seat now."""

    name: Text
    points: list[int | None]
    """In each finished game. Null for one in which they rested."""
    total: int


class TableMatch(Answer):
    """The running score. Points belong to people, and are listed in the order of `players`."""

    game: Internal[int]
    """This game's number, from 1."""
    games: Internal[int | None]
    """Null for a match without a limit."""
    payments: Internal[list[list[int | None]]]
    """For each finished game, everyone's points. Null for whoever rested."""
    totals: list[int]
    options: MatchOptions
    departed: Internal[list[FormerPlayer]]
    next: Internal[str | None]
    """The id of the next game's table, once someone has asked for it."""


class ReadyOption(Answer):
    """One way to be 听牌."""

    discard: str | None
    """The card to discard first. Null when the hand has none to discard."""
    waits: list[WaitJson]


class LiveCount(Answer):
    """The coach's count of your hand, and its waits."""

    count: ExplainedScore
    distance: int | None
    """How many cards it is from a win. Null if no win is in reach."""
    ready: list[ReadyOption]


class TableHelp(Answer):
    take_back: Internal[bool]
    """Whether you have made a move that can be taken back."""
    live: LiveCount | None
    """Null while help is off."""


class TableResult(Answer):
    """The counted win, with every hand open."""

    winner: int | None
    """Null for a drawn game, as is `score`."""
    fed_by: Internal[int | None]
    """Who discarded the winning card, for a 点炮."""
    paid: Internal[list[int] | None]
    """What each seat gains or pays for the win. Null where nobody pays."""
    score: ExplainedScore | None
    board: Board
    final_hands: Internal[list[FinalHand] | None]
    """What each seat was waiting for. Null unless the game is drawn."""
    seed: Internal[int | None]
    next_dealer: Internal[int | None]
    """Who deals the match's next game, as an index into `players`. Null outside a match."""
    next_resting: Internal[int | None]
    """Who rests in it. Null unless there are four."""


class MoveAdvice(Answer):
    """A move, with what the coach says of it."""

    action: TableAction
    name: Message
    text: Message
    plans: list[PlanJson]
    """The winning hands that `text` compares."""


class TableHelpAnswer(Answer):
    """Only a hint has an `action`, its `name`, and the `plans` that `text` speaks of."""

    action: Omittable[TableAction] = None
    name: Omittable[Message] = None
    text: Message
    plans: Omittable[list[PlanJson]] = None


class TableView(TablePosition):
    """All that you may know of a table. Lists of players and seats are by seat."""

    id: Internal[str]
    code: Internal[str | None]
    """The invitation. Null for a spectator."""
    seat: int | None
    """Yours. Null for a spectator, and while you rest."""
    player: int | None
    """Your index in `players`: your seat, or 3 while you rest. Null for a spectator."""
    version: int
    """Send it with your action."""
    revision: int
    """Rises whenever there is anything new for you."""
    hand: tuple[str, ...]
    """Your loose cards, oldest first."""
    piles: list[list[str]] | None
    """Your arrangement of them. Null until you have sent or asked for one."""
    actions: list[TableAction]
    """What you may do now, each shaped like the event that it would write."""
    step: int
    """How many events you have seen."""
    history: list[TableStep]
    """Those events. Passes on a discard are left out."""
    dealer: int
    rules: StatedRules
    rules_text: Internal[Message]
    players: list[TablePlayer]
    """By seat. In a match of four, the fourth is the one who rests (歇家)."""
    kept: Internal[dict[str, Message]]
    """In your turn, each face of your hand that may not be discarded, and why."""
    reminder: Internal[Message | None]
    """Why you are no longer offered a 对."""
    timers: Internal[bool]
    clock: TableClock | None
    timeouts: Internal[int]
    """How often you have run out of time. A 请统 is not counted."""
    match: TableMatch | None
    """Null for a set deal or a branch, which has no next game."""
    help: TableHelp | None
    """Null where the coach's help is not offered."""
    result: TableResult | None
    """Null until the game is over."""
    record: str | None
    """The id of the finished game in your library. Whoever rested gets it too."""
    warning: Omittable[MoveAdvice] = None
    """Why a move that was sent with `warn` was not made."""


class BotLabels(RootModel[dict[str, Message]]):
    """Each bot's label by its name, weakest first."""


class TablePage(Answer):
    """What the table's page knows before its first poll."""

    id: str
    heights: tuple[int, ...]
    """The most cards in each pile of the hand, from the left."""
    back: str | None
    """The address of the lesson or homework that opened the table."""
    spaced_code: str
    """The table's code, grouped for reading out. Empty for a spectator."""
    bots: BotLabels
    phrases: dict[str, Message]
    rule_book: str
    """The address of the rule book for this table's rules."""
    match_text: Message | None
    """Who deals and who pays. Outside a match, null unless the losers pay."""
    rest_ends: Message
    """When someone who rests will play."""
