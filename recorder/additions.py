"""What can still be added to a hand that is being entered card by card."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from recorder.analysis import unseen
from recorder.groups import MELD_SIZES, Hand, Meld, set_character
from schemas.cards import CHARACTER, CHARACTERS, FACES, WILD

_EVERY_MELD = [
    Meld(kind, cards)
    for kind, size in MELD_SIZES.items()
    for character in CHARACTERS
    for cards in combinations_with_replacement(
        [face for face in FACES if CHARACTER[face] in (character, WILD)], size
    )
    if set_character(cards)
]


def possible_cards(hand: Hand, seen: Sequence[str], most: int) -> list[str]:
    """The faces that the deck can still supply, if the hand has room within `most` cards."""
    return [face for face, left in unseen(hand, seen).items() if left and hand.size < most]


def possible_melds(hand: Hand, seen: Sequence[str], most: int) -> list[Meld]:
    """The melds that the deck can still supply and the hand has room for."""
    if Hand(hand.cards, (*hand.melds, _EVERY_MELD[0])).size > most:
        return []
    left, melded = unseen(hand, seen), {meld.character for meld in hand.melds}
    return [
        meld
        for meld in _EVERY_MELD
        if meld.character not in melded
        and all(meld.cards.count(card) <= left[card] for card in meld.cards)
    ]
