"""The cards that a player has not seen, and what of them can still be added to a hand."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from recorder.hands.groups import MELD_SIZES, Hand, Meld, set_character
from recorder.hands.restrictions import meld_restriction
from schemas.cards import CHARACTER, CHARACTERS, FACES, WILD
from schemas.rules import DEFAULT_RULES, Rules

#: Every choice of one character's faces and 别杠 that has a meld's size, legal or not.
_MELD_CANDIDATES = [
    Meld(kind, cards)
    for kind, size in MELD_SIZES.items()
    for character in CHARACTERS
    for cards in combinations_with_replacement(
        [face for face in FACES if CHARACTER[face] in (character, WILD)], size
    )
]


def unseen(hand: Hand, seen: Sequence[str] = (), rules: Rules = DEFAULT_RULES) -> dict[str, int]:
    """By face, the cards that are neither in the hand nor seen."""
    left = rules.setup.copies.copy()
    for card in (*hand.all_cards, *seen):
        left[card] -= 1
    return left


def possible_cards(hand: Hand, seen: Sequence[str], most: int, rules: Rules) -> list[str]:
    """The faces that the deck can still supply, if the hand has room within `most` cards."""
    return [face for face, left in unseen(hand, seen, rules).items() if left and hand.size < most]


def possible_melds(hand: Hand, seen: Sequence[str], most: int, rules: Rules) -> list[Meld]:
    """The melds that the deck can still supply, the rules allow and the hand has room for."""
    if Hand(hand.cards, (*hand.melds, _MELD_CANDIDATES[0])).size > most:
        return []
    left, melded = unseen(hand, seen, rules), {meld.character for meld in hand.melds}
    return [
        meld
        for meld in _MELD_CANDIDATES
        if set_character(meld.cards, rules)
        and meld.character not in melded
        and not meld_restriction(meld, hand.melds, rules)
        and all(meld.cards.count(card) <= left[card] for card in meld.cards)
    ]
