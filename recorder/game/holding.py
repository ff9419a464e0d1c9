"""A seat's own cards as they would be after a decision, before any draw that follows it."""

from typing import NamedTuple

from recorder.game.melding import make_meld
from recorder.game.view import View
from recorder.hands.groups import Hand
from schemas.events import Action, Discard, MakeMeld


class Holding(NamedTuple):
    """A hand, and the cards visible outside it."""

    hand: Hand
    seen: tuple[str, ...]

    def draw(self, card: str) -> "Holding":
        return Holding(self.hand.add(card), self.seen)

    def discard(self, card: str) -> "Holding":
        return Holding(self.hand.remove(card), (*self.seen, card))

    def declare(self, action: MakeMeld, offered: str | None = None) -> "Holding":
        """After a meld, which then comes last among the melds. `offered` is the claimed discard."""
        hand, new = make_meld(self.hand, action, offered)
        melds = (*(meld for meld in hand.melds if meld is not new), new)
        seen = list(self.seen)
        if offered:
            seen.remove(offered)
        return Holding(Hand(hand.cards, melds), tuple(seen))


def after(view: View, action: Action) -> Holding:
    """The seat's holding after one of its actions."""
    now = Holding(view.hand, view.seen)
    if isinstance(action, Discard):
        return now.discard(action.card)
    return now.declare(action, view.offered) if isinstance(action, MakeMeld) else now
