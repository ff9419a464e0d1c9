"""The ways to fill one character of a winning hand, what each costs and what it is worth."""

from typing import Final

import numpy as np

from recorder.hands.groups import CAP
from recorder.solver.compiling import kernel, whole
from recorder.solver.layout import FLOWER, IS_JING, LAST_JING, LAYERS, PLAIN, WILD_FACE, Ints
from recorder.solver.position import (
    HELD,
    HOLE,
    LIMIT,
    MELD_HU,
    MELDED,
    MOST_HELD,
    SENTENCE,
    SINGLE,
    SINGLE_FLOWER,
    WHOLE,
)

# Columns of a move. WILDS is the 别杠 used once it is made, and CLAIM its claim to be 主精.
# LACKED and SPARED are sets of faces, and `cards_of` reads FILLING.
HOLED, WILDS, LACK, SPARE, WORTH, CLAIM, LACKED, SPARED, FILLING = range(9)

#: What a character has beside its sentences: a 坎, a pair, and the hole in one of those sentences.
_EXTRAS: Final = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0), (0, 0, 1), (1, 0, 1)])
#: Each extra, with up to two flowers and up to two 别杠.
MOST_MOVES: Final = len(_EXTRAS) * 3 * 3


@kernel
def cards_of(filling: int) -> tuple[int, int, int, int, int]:
    """A move's layer, its plain, flowered and wild cards, and whether it has a 坎."""
    return filling >> 10, filling >> 7 & 7, filling >> 4 & 7, filling >> 1 & 7, filling & 1


@kernel
def _loose_hu(values: Ints, layer: int, cards: int, flowers: int, kan: int) -> int:
    in_kan = min(flowers, 3 * kan)
    hu = kan * values[layer, in_kan] + (flowers - in_kan) * values[layer, SINGLE_FLOWER]
    hu += (cards - 3 * kan - flowers + in_kan) * values[layer, SINGLE]
    return whole(hu)


@kernel
def list_moves(
    position: Ints, values: Ints, layer: int, sentences: int, used: int, moves: Ints
) -> int:
    """Write the moves for a character in so many sentences, with `used` 别杠 gone. Count them."""
    plain_face, flower_face = PLAIN[layer], FLOWER[layer]
    wilds_held, melded = position[HELD, WILD_FACE], position[MELDED, layer]
    count = 0
    for extra in range(len(_EXTRAS)):
        kan, pair, gap = _EXTRAS[extra, 0], _EXTRAS[extra, 1], _EXTRAS[extra, 2]
        cards = sentences + 3 * kan + 2 * pair - gap
        if melded + 3 * kan + 2 * pair > CAP or gap > sentences:
            continue
        # A pair beside a sentence scores less than the same cards as a 坎 and a 口.
        if pair and sentences and not kan and not melded:
            continue
        for wild in range(min(cards, (position[LIMIT, WILD_FACE] - used) * IS_JING[layer]) + 1):
            new_wilds = max(0, used + wild - wilds_held) - max(0, used - wilds_held)
            spare_wilds = max(0, wilds_held - used - wild) * (layer == LAST_JING)
            fewest = max(0, cards - wild - position[LIMIT, plain_face])
            for flowers in range(fewest, min(cards - wild, position[LIMIT, flower_face]) + 1):
                plain = cards - wild - flowers
                new_plain = plain - position[HELD, plain_face]
                new_flowers = flowers - position[HELD, flower_face]
                hu = _loose_hu(values, layer, cards, flowers + wild, kan) + position[MELD_HU, layer]
                hu += sentences * values[layer, SENTENCE] - gap * values[layer, HOLE]
                held = (cards + melded) * IS_JING[layer]
                moves[count, HOLED] = pair + gap
                moves[count, WILDS] = (used + wild) * (layer < LAST_JING)
                moves[count, LACK] = max(0, new_plain) + max(0, new_flowers) + new_wilds
                moves[count, SPARE] = max(0, -new_plain) + max(0, -new_flowers) + spare_wilds
                moves[count, WORTH] = hu
                moves[count, CLAIM] = held if position[WHOLE, MOST_HELD] else min(held, 1)
                moves[count, LACKED] = (
                    (new_plain > 0) << plain_face
                    | (new_flowers > 0) << flower_face
                    | (new_wilds > 0) << WILD_FACE
                )
                moves[count, SPARED] = (
                    (new_plain < 0) << plain_face
                    | (new_flowers < 0) << flower_face
                    | (spare_wilds > 0) << WILD_FACE
                )
                moves[count, FILLING] = layer << 10 | plain << 7 | flowers << 4 | wild << 1 | kan
                count += 1
    return count


@kernel
def ceilings(position: Ints, values: Ints, budget: int) -> Ints:
    """By layer, 别杠 used, 主精 chosen and cards that may yet be lacking: no more 胡 can follow."""
    most = np.zeros((LAYERS + 1, 3, 2, budget + 1), np.int64)
    wilds, wilds_held = position[LIMIT, WILD_FACE], position[HELD, WILD_FACE]
    for layer in range(LAYERS - 1, -1, -1):
        plain_held, flowers_held = position[HELD, PLAIN[layer]], position[HELD, FLOWER[layer]]
        for used in range(wilds + 1 if layer <= LAST_JING else 1):
            for wild in range((wilds - used) * IS_JING[layer] + 1):
                new_wilds = max(0, used + wild - wilds_held) - max(0, used - wilds_held)
                after = (used + wild) * (layer < LAST_JING)
                for plain in range(plain_held, position[LIMIT, PLAIN[layer]] + 1):
                    for flowers in range(flowers_held, position[LIMIT, FLOWER[layer]] + 1):
                        cards = plain + flowers + wild
                        kan = whole(cards >= 3 and position[MELDED, layer] == 0)
                        hu = _loose_hu(values, layer, cards, flowers + wild, kan)
                        hu += position[MELD_HU, layer] + values[layer, SENTENCE] * (cards - 3 * kan)
                        cost = plain - plain_held + flowers - flowers_held + new_wilds
                        for left in range(cost, budget + 1):
                            chosen = hu + most[layer + 1, after, 1, left - cost]
                            free = hu + most[layer + 1, after, 0, left - cost]
                            free = max(free, chosen + hu * IS_JING[layer])
                            most[layer, used, 1, left] = max(most[layer, used, 1, left], chosen)
                            most[layer, used, 0, left] = max(most[layer, used, 0, left], free)
    return most
