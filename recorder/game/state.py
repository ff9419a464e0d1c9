"""The table at one moment: where every card lies, and who is to act."""

from dataclasses import dataclass, field, replace
from typing import Literal

from recorder.game.ledger import Ledger
from recorder.hands.groups import Hand, Meld
from recorder.scoring.scorer import Score
from schemas.events import Event, Win
from schemas.rules import Rules

Phase = Literal["qing_tong", "turn", "claim", "over"]


@dataclass(slots=True)
class State:
    """Everything about a game, hidden cards too. Only the engine changes it."""

    rules: Rules
    dealer: int
    #: Loose cards by seat, in the order in which they came.
    cards: list[list[str]]
    melds: list[list[Meld]]
    #: Unclaimed discards by seat. In the claim phase the last of `turn`'s is on offer.
    discards: list[list[str]]
    #: Top first.
    wall: list[str]
    phase: Phase
    #: Whose 请统 or turn it is; in the claim phase, who discarded.
    turn: int
    events: list[Event]
    #: The end of the wall from which `turn` must draw before anything else happens.
    owed: Literal["top", "bottom"] | None = None
    #: Whether `turn` has only claimed a 对, which gives no draw and so no win.
    after_dui: bool = False
    #: The seats that can take the discard and have not answered, in the order of asking.
    asked: list[int] = field(default_factory=list)
    winner: int | None = None
    result: Score | None = None
    #: Who threw the winning card, for a 点炮.
    fed_by: int | None = None
    #: Only in a noted game, where `cards`, `wall` and whole melds may be unknown cards. There a
    #: seat with unknown cards is in `asked` once if it might claim, and twice if it might win too.
    ledger: Ledger | None = None
    #: A win whose hand was not written down. It has no `result`.
    unchecked: Win | None = None

    @property
    def offered(self) -> str | None:
        """The discard that may still be claimed."""
        return self.discards[self.turn][-1] if self.phase == "claim" else None

    @property
    def actor(self) -> int | None:
        """The seat that must decide now. None when a draw is due or the game is over."""
        if self.phase == "claim":
            return self.asked[0] if self.asked else None
        return None if self.phase == "over" or self.owed else self.turn

    @property
    def known_actor(self) -> int | None:
        """`actor` if its cards are known. In a noted game, the first such seat that is asked."""
        seats = self.asked if self.phase == "claim" else [self.actor]
        return next((seat for seat in seats if seat is not None and self.knows(seat)), None)

    def knows(self, seat: int) -> bool:
        """Whether all of a seat's cards are known now."""
        return self.ledger is None or self.hand(seat).known

    def hand(self, seat: int) -> Hand:
        return Hand(tuple(self.cards[seat]), tuple(self.melds[seat]))

    def copy(self) -> "State":
        return replace(
            self,
            cards=[list(cards) for cards in self.cards],
            melds=[list(melds) for melds in self.melds],
            discards=[list(cards) for cards in self.discards],
            wall=list(self.wall),
            events=list(self.events),
            asked=list(self.asked),
        )
