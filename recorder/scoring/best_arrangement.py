"""Which arrangement of a hand has the most 胡, without laying out the cards of each."""

from collections.abc import Sequence
from typing import Final

from recorder.hands.groups import Hand
from recorder.scoring.decomposition import SHAPES, Shape
from recorder.scoring.hu_table import group_table, loose_hu, main_jing_choices, plain_hu
from schemas.cards import JING
from schemas.rules import Rules

#: Shapes, what the loose 别杠 stand for, and how many of each 精 are then held.
Arrangement = tuple[tuple[Shape, ...], tuple[str, ...], tuple[int, ...]]

#: Each 精 with its flower, and the bit that marks a 坎 of it, above any sum of 胡.
_JINGS: Final = [(jing, f"花{jing}", 256 << at) for at, jing in enumerate(JING)]
#: What a shape adds to its cards' single 胡. A 坎 of 精 depends on its flowers, and is only marked.
_GAIN: Final = {
    shape: 0 if set(shape.characters) & set(JING) else plain_hu(*shape) for shape in SHAPES
} | {Shape("kan", jing * 3): bit for jing, _, bit in _JINGS}


def richest(ways: Sequence[Arrangement], hand: Hand, rules: Rules) -> Arrangement:
    """The first with the most 胡 on a drawn card. Only the parts that can differ are counted."""
    loose, table = "".join(hand.cards), rules.wild_table
    melded = {}
    for meld in hand.melds:
        if (character := meld.character) in JING:
            placed = meld.kind, meld.cards, character * len(meld.cards)
            melded[character] = group_table(rules)[placed][None].hu
    jings = [
        (jing, bit, loose.count(jing), loose.count(flower), melded.get(jing, 0))
        for jing, flower, bit in _JINGS
    ]
    best, most = ways[0], -1
    for way in ways:
        shapes, wilds_as, held = way
        gain, mains = sum(map(_GAIN.__getitem__, shapes)), main_jing_choices(held, rules)
        hu, doubled = gain & 255, 0
        for jing, bit, count, flowers, in_meld in jings:
            wilds = wilds_as.count(jing)
            own = loose_hu(jing, count + wilds, flowers + wilds, gain & bit > 0, table)
            hu += own
            if own + in_meld > doubled and jing in mains:
                doubled = own + in_meld
        if hu + doubled > most:
            best, most = way, hu + doubled
    return best
