"""A hand as a step shows it: `piles` of loose cards, and `melds`."""

from collections.abc import Iterable, Sequence

from typing_extensions import TypedDict

from recorder.hands.groups import KIND_NAMES, Hand
from recorder.scoring.piles import fan
from schemas.rules import Rules


class NamedMeld(TypedDict):
    name: str
    """Of its kind, such as 对."""
    cards: tuple[str, ...]


class HandLayout(TypedDict):
    piles: list[list[str]]
    melds: list[NamedMeld]


def laid_out(hand: Hand, stacks: Iterable[Sequence[str]]) -> HandLayout:
    """The hand's melds, with `stacks` as the piles of its loose cards."""
    return {
        "piles": [list(stack) for stack in stacks],
        "melds": [{"name": KIND_NAMES[meld.kind], "cards": meld.cards} for meld in hand.melds],
    }


def as_held(hand: Hand, rules: Rules) -> HandLayout:
    """The hand in the piles that a player would make."""
    return laid_out(hand, fan(hand, rules) if hand.cards else ())
