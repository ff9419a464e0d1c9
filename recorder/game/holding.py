"""A seat's own cards as they would be after a decision, before any draw that follows it."""

from typing import NamedTuple

from recorder.game.view import View
from recorder.hands.groups import Hand, Meld, MeldKind, set_character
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
        character = set_character(action.cards)
        old = next((meld for meld in self.hand.melds if meld.character == character), None)
        kind: MeldKind = "zhaofan" if old and old.kind == "zhao" else action.type
        cards, seen = [*self.hand.cards, *(old.cards if old else ())], list(self.seen)
        if offered:
            seen.remove(offered)
            cards.append(offered)
        for card in action.cards:
            cards.remove(card)
        others = (meld for meld in self.hand.melds if meld is not old)
        melds = (*others, Meld(kind, action.cards, offered is not None))
        return Holding(Hand(tuple(cards), melds), tuple(seen))


def after(view: View, action: Action) -> Holding:
    now = Holding(view.hand, view.seen)
    if isinstance(action, Discard):
        return now.discard(action.card)
    return now.declare(action, view.offered) if isinstance(action, MakeMeld) else now
