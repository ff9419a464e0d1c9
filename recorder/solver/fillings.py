"""Fillings: the ways to choose one character's cards in a winning hand, their cost and 胡."""

from typing import Final

import numpy as np

from recorder.solver.chain import FLOWER, LAYERS, PLAIN, WILD_FACE, Ints
from recorder.solver.compiling import as_int, kernel
from recorder.solver.position import HELD, LIMIT, MELD_HU, MELDED, MOST_HELD, TOTALS
from recorder.solver.tables import (
    HOLE,
    IS_JING,
    MOST_OF_A_CHARACTER,
    MOST_WILDS,
    SENTENCE,
    SINGLE,
    SINGLE_FLOWER,
    TAKES_WILD,
    WILD_KAN,
    Tables,
)

# Columns of a filling: whether it makes the 口; the 别杠 used so far; how many cards it has, lacks
# and spares; its 胡 before 主精; its strength in the contest for 主精, 0 if it cannot be that; the
# faces that it lacks and spares, as bitmasks; and its cards, packed for `cards_of`.
HOLED, WILDS, SIZE, LACK, SPARE, OWN_HU, STRENGTH, LACKED, SPARED, PACKED = range(10)

#: What a character has beside its sentences: a 坎, a pair, and the hole in one of those sentences.
_EXTRAS: Final = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0), (0, 0, 1), (1, 0, 1)])
#: Each extra, with up to two flowers and up to two 别杠.
MOST_FILLINGS: Final = len(_EXTRAS) * 3 * (MOST_WILDS + 1)
#: The most sentences that can hold one character: one for each card, and one with the hole.
MOST_SENTENCES: Final = MOST_OF_A_CHARACTER + 1


@kernel
def cards_of(packed: int) -> tuple[int, int, int, int, int]:
    """A filling's layer, its plain, flowered and wild cards, and whether it has a 坎."""
    return packed >> 10, packed >> 7 & 7, packed >> 4 & 7, packed >> 1 & 7, packed & 1


@kernel
def _loose_hu(by_layer: Ints, layer: int, cards: int, flowers: int, wilds: int, kan: int) -> int:
    in_kan = min(flowers, 3 * kan)
    hu = kan * by_layer[layer, WILD_KAN if in_kan == 3 and wilds == 2 else in_kan]
    hu += (flowers - in_kan) * by_layer[layer, SINGLE_FLOWER]
    hu += (cards - 3 * kan - flowers + in_kan) * by_layer[layer, SINGLE]
    return as_int(hu)


@kernel
def list_fillings(
    position: Ints,
    by_layer: Ints,
    cap: int,
    last_jing: int,
    layer: int,
    sentences: int,
    used: int,
    fillings: Ints,
) -> int:
    """Write into `fillings` those of a character that is in so many sentences, and count them.

    `used` is how many 别杠 the earlier layers took.
    """
    plain_face, flower_face = PLAIN[layer], FLOWER[layer]
    wilds_held, melded = position[HELD, WILD_FACE], position[MELDED, layer]
    takes_wild, count = by_layer[layer, TAKES_WILD], 0
    for extra in range(len(_EXTRAS)):
        kan, pair, gap = _EXTRAS[extra, 0], _EXTRAS[extra, 1], _EXTRAS[extra, 2]
        cards = sentences + 3 * kan + 2 * pair - gap
        if melded + 3 * kan + 2 * pair > cap or gap > sentences:
            continue
        # A pair beside a sentence scores less than the same cards as a 坎 and a 口.
        if pair and sentences and not kan and not melded:
            continue
        for wild in range(min(cards, (position[LIMIT, WILD_FACE] - used) * takes_wild) + 1):
            new_wilds = max(0, used + wild - wilds_held) - max(0, used - wilds_held)
            spare_wilds = max(0, wilds_held - used - wild) * (layer == last_jing)
            fewest = max(0, cards - wild - position[LIMIT, plain_face])
            for flowers in range(fewest, min(cards - wild, position[LIMIT, flower_face]) + 1):
                plain = cards - wild - flowers
                new_plain = plain - position[HELD, plain_face]
                new_flowers = flowers - position[HELD, flower_face]
                hu = position[MELD_HU, layer]
                hu += _loose_hu(by_layer, layer, cards, flowers + wild, wild, kan)
                hu += sentences * by_layer[layer, SENTENCE] - gap * by_layer[layer, HOLE]
                held = (cards + melded) * by_layer[layer, IS_JING]
                fillings[count, HOLED] = pair + gap
                fillings[count, WILDS] = (used + wild) * (layer < last_jing)
                fillings[count, SIZE] = cards
                fillings[count, LACK] = max(0, new_plain) + max(0, new_flowers) + new_wilds
                fillings[count, SPARE] = max(0, -new_plain) + max(0, -new_flowers) + spare_wilds
                fillings[count, OWN_HU] = hu
                fillings[count, STRENGTH] = held if position[TOTALS, MOST_HELD] else min(held, 1)
                fillings[count, LACKED] = (
                    (new_plain > 0) << plain_face
                    | (new_flowers > 0) << flower_face
                    | (new_wilds > 0) << WILD_FACE
                )
                fillings[count, SPARED] = (
                    (new_plain < 0) << plain_face
                    | (new_flowers < 0) << flower_face
                    | (spare_wilds > 0) << WILD_FACE
                )
                fillings[count, PACKED] = layer << 10 | plain << 7 | flowers << 4 | wild << 1 | kan
                count += 1
    return count


@kernel
def hu_bounds(position: Ints, tables: Tables, budget: int) -> Ints:
    """Upper bounds for branch and bound: the most 胡 that a layer and the later ones can add.

    Indexed by layer, 别杠 used, whether 主精 is chosen, and cards that may still be lacking.
    """
    by_layer, last_jing = tables.by_layer, tables.last_jing
    most = np.zeros((LAYERS + 1, MOST_WILDS + 1, 2, budget + 1), np.int64)
    wilds, wilds_held = position[LIMIT, WILD_FACE], position[HELD, WILD_FACE]
    for layer in range(LAYERS - 1, -1, -1):
        plain_held, flowers_held = position[HELD, PLAIN[layer]], position[HELD, FLOWER[layer]]
        takes_wild = by_layer[layer, TAKES_WILD]
        as_main = by_layer[layer, IS_JING] * tables.main_jing_extra
        for used in range(wilds + 1 if layer <= last_jing else 1):
            for wild in range((wilds - used) * takes_wild + 1):
                new_wilds = max(0, used + wild - wilds_held) - max(0, used - wilds_held)
                after = (used + wild) * (layer < last_jing)
                for plain in range(plain_held, position[LIMIT, PLAIN[layer]] + 1):
                    for flowers in range(flowers_held, position[LIMIT, FLOWER[layer]] + 1):
                        cards = plain + flowers + wild
                        kan = as_int(cards >= 3 and position[MELDED, layer] == 0)
                        hu = _loose_hu(by_layer, layer, cards, flowers + wild, wild, kan)
                        hu += position[MELD_HU, layer]
                        hu += by_layer[layer, SENTENCE] * (cards - 3 * kan)
                        cost = plain - plain_held + flowers - flowers_held + new_wilds
                        for left in range(cost, budget + 1):
                            chosen = hu + most[layer + 1, after, 1, left - cost]
                            free = hu + most[layer + 1, after, 0, left - cost]
                            free = max(free, chosen + hu * as_main)
                            most[layer, used, 1, left] = max(most[layer, used, 1, left], chosen)
                            most[layer, used, 0, left] = max(most[layer, used, 0, left], free)
    return most
