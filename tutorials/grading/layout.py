"""A hand as a step shows it: `piles` of loose cards, and `melds`."""

from collections.abc import Iterable, Sequence

from recorder.hands.groups import KIND_NAMES, Hand
from recorder.scoring.piles import piles
from schemas.reading import Json
from schemas.rules import Rules


def laid_out(hand: Hand, stacks: Iterable[Sequence[str]]) -> Json:
    return {
        "piles": [list(stack) for stack in stacks],
        "melds": [{"name": KIND_NAMES[meld.kind], "cards": meld.cards} for meld in hand.melds],
    }


def as_held(hand: Hand, rules: Rules) -> Json:
    """In the piles that a player would make."""
    return laid_out(hand, piles(hand, rules) if hand.cards else ())
