"""What a notebook holds: who plays, the dealt hands, and a line for each thing that was seen."""

from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from recorder.bots.players import display_names
from recorder.game.engine import dealt_size
from recorder.hands.groups import FULL_SIZE
from schemas import limits
from schemas.cards import Card, NotedCard
from schemas.events import Seat, is_none
from schemas.messages import Message
from schemas.record import Player
from schemas.rules import Rules

#: What is said aloud at a table. `win` is on one's own draw, and `fed_win` on a discard.
Call = Literal["dui", "zhao", "tong", "fan", "win", "fed_win", "exhausted"]
Kind = Literal["draw", "discard", Call]
CARD_KINDS: Final = ("draw", "discard")
WINS: Final = ("win", "fed_win")

#: Eight 泛 and a 口.
MOST_CARDS: Final = 42
# Plain text in a schema, as cards are in the answers from which a page takes them.
_TEXT: Final = WithJsonSchema({"type": "string"})
Tapped = Annotated[NotedCard, _TEXT]
DealtHand = Annotated[tuple[Annotated[Card, _TEXT], ...], Field(max_length=FULL_SIZE)]
PlayerName = Annotated[str, Field(max_length=limits.NAME_CHARACTERS)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class Line(Frozen):
    """One thing that the writer saw. Unseen draws and all passes have no line."""

    id: int = Field(0, ge=0, lt=2**31)
    """It stays the same while other lines come and go."""
    kind: Kind
    seat: Seat | None = None
    """Null if it has not been said whose it is."""
    cards: tuple[Tapped, ...] = Field((), max_length=MOST_CARDS)
    """The card drawn or thrown; a meld's, if they had to be chosen; or those that a winner
    turned up, which are the loose cards and the face-down melds."""
    hu: int | None = Field(None, ge=0, le=999)
    """For a win, the 胡 as the table counted them."""


class Setup(Frozen):
    """Lists are by seat. They keep a third seat while the rules have two, so that none is lost."""

    names: tuple[PlayerName, PlayerName, PlayerName] = ("", "", "")
    rules: Rules
    dealer: Seat = 0
    #: Whose cards the writer sees, and so is asked for.
    followed: tuple[Seat, ...] = ()
    hands: tuple[DealtHand, DealtHand, DealtHand] = ((), (), ())
    #: In ISO 8601, if it was not played as it was noted.
    played_at: str | None = Field(None, exclude_if=is_none)

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(name=self.names[seat]) for seat in self.rules.setup.seats)

    @property
    def shown_names(self) -> list[Message | str]:
        return display_names(self.players)

    @property
    def followed_seats(self) -> list[int]:
        return [seat for seat in self.rules.setup.seats if seat in self.followed]

    def missing(self, seat: int) -> int:
        """How many cards of a dealt hand have not been entered. Below 0 if too many have."""
        return dealt_size(seat, self.dealer) - len(self.hands[seat])

    def with_hand(self, seat: int, cards: tuple[str, ...]) -> "Setup":
        hands = tuple(cards if at == seat else hand for at, hand in enumerate(self.hands))
        return self.model_copy(update={"hands": hands})


class Jottings(Frozen):
    setup: Setup
    lines: tuple[Line, ...] = ()
    #: Whether the writer has gone on to the play with a followed hand that is not full.
    begun: bool = False

    @property
    def being_dealt(self) -> int | None:
        """The seat whose dealt hand the next card goes to."""
        seats = () if self.begun or self.lines else self.setup.followed_seats
        return next((seat for seat in seats if self.setup.missing(seat) > 0), None)
