"""What making a meld does to a hand. The engine, the legality check and the bots all use this."""

from collections.abc import Iterable

from recorder.hands.groups import Hand, Meld, MeldKind, meld_character
from schemas.cards import sort_cards
from schemas.events import MakeMeld


def make_meld(hand: Hand, action: MakeMeld, offered: str | None) -> tuple[Hand, Meld]:
    """The hand after a legal meld, and that meld. `offered` is the discard that it claims, if any.

    A 泛 takes the place of the meld that it grows from.
    """
    old, from_hand = meld_parts(hand.melds, action, offered)
    cards = None if from_hand is None else without(hand.cards, from_hand)
    if cards is None:
        raise ValueError("The hand cannot make this meld.")
    new = new_meld(action, old, offered)
    melds = [new if meld is old else meld for meld in hand.melds] if old else [*hand.melds, new]
    return Hand(tuple(cards), tuple(melds)), new


def new_meld(action: MakeMeld, old: Meld | None, offered: str | None) -> Meld:
    """The meld that an action makes, from the meld `old` if it is a 泛."""
    kind: MeldKind = "zhaofan" if old and old.kind == "zhao" else action.type
    return Meld(kind, sort_cards(action.cards), claimed=offered is not None)


def meld_parts(
    melds: Iterable[Meld], action: MakeMeld, offered: str | None
) -> tuple[Meld | None, list[str] | None]:
    """The one of `melds` that a 泛 grows from, and the cards that must come from the hand.

    The cards are None if the new meld leaves out the discard or a card of the old one.
    """
    character = meld_character(action.cards)
    old = next((meld for meld in melds if meld.character == character), None)
    given = [*(old.cards if old else ()), *([offered] if offered else ())]
    return old, without(action.cards, given)


def without(cards: Iterable[str], taken: Iterable[str]) -> list[str] | None:
    """`cards` less `taken`, or None if one of those is not among them."""
    rest = list(cards)
    for card in taken:
        if card not in rest:
            return None
        rest.remove(card)
    return rest
