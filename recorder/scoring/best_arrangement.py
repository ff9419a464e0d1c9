"""Which arrangement of a hand has the most 胡, without laying out the cards of each."""

from collections.abc import Sequence
from typing import Final

from recorder.hands.groups import Hand
from recorder.scoring.decomposition import SHAPES, Shape
from recorder.scoring.hu_table import (
    group_table,
    loose_hu_counter,
    main_jing_choices,
    main_jing_extra,
    per_hu_table,
    plain_hu,
)
from schemas.rules import Rules

#: Shapes, what the loose 别杠 stand for, and how many of each 精 are then held.
Arrangement = tuple[tuple[Shape, ...], tuple[str, ...], tuple[int, ...]]

#: A sum of shapes' gains has 胡 in these bits, and above them a flag for a 坎 of each 精.
_HU_BITS: Final = 255


@per_hu_table
def _gains(rules: Rules) -> tuple[dict[Shape, int], list[tuple[str, str, int]]]:
    """What each shape adds to its cards' single 胡, and each 精 with its flowered face and flag.

    What a 坎 of 精 adds depends on its flowers, so its gain is only its flag.
    """
    jings = rules.setup.jing
    flags = [(jing, f"花{jing}", (_HU_BITS + 1) << at) for at, jing in enumerate(jings)]
    gains = {
        shape: 0 if set(shape.characters) & set(jings) else plain_hu(*shape, rules)
        for shape in SHAPES
    }
    return gains | {Shape("kan", jing * 3): flag for jing, _, flag in flags}, flags


def highest_scoring(arrangements: Sequence[Arrangement], hand: Hand, rules: Rules) -> Arrangement:
    """The first with the most 胡 on a drawn card. Only the parts that can differ are counted."""
    (gains, flags), loose_hu = _gains(rules), loose_hu_counter(rules)
    loose, melded = "".join(hand.cards), {}
    for meld in hand.melds:
        if (character := meld.character) in rules.setup.jing:
            placed = meld.kind, meld.cards, character * len(meld.cards)
            melded[character] = group_table(rules)[placed][None].hu
    jings = [
        (jing, flag, loose.count(jing), loose.count(flower), melded.get(jing, 0))
        for jing, flower, flag in flags
    ]
    best, most = arrangements[0], -1
    for arrangement in arrangements:
        shapes, wilds_as, held = arrangement
        gain, mains = sum(map(gains.__getitem__, shapes)), main_jing_choices(held, rules)
        hu, main_hu = gain & _HU_BITS, 0
        for jing, flag, count, flowers, in_meld in jings:
            wilds = wilds_as.count(jing)
            own = loose_hu(jing, count + wilds, flowers + wilds, wilds, gain & flag > 0)
            hu += own
            if own + in_meld > main_hu and jing in mains:
                main_hu = own + in_meld
        hu += main_jing_extra(main_hu)
        if hu > most:
            best, most = arrangement, hu
    return best
