"""How near a hand is to 圆, whatever its 胡, from each state of the chain to its end.

A set of outcomes is one 64-bit word: bit `8 * lacking + spare` says that the rest of the chain can
be laid with so many cards lacking and so many held cards left over. Adding a layer is a shift.
"""

from typing import Final

import numpy as np

from recorder.hands.groups import CAP
from recorder.solver.compiling import kernel, whole
from recorder.solver.layout import (
    FIRST_JING,
    FIRST_STATE,
    FIRST_STEP,
    FLOWER,
    IS_JING,
    JING_SENTENCES,
    LAST_JING,
    LAYERS,
    PLAIN,
    STEPS,
    WILD_FACE,
    Ints,
)
from recorder.solver.position import HELD, LIMIT, MELDED, SHORT, WHOLE

#: Outcomes are known only below this many cards, lacking or spare.
SIGHT: Final = 8

#: By spare cards to add, the outcomes that stay in sight.
_IN_SIGHT: Final = np.array(
    [0x0101010101010101 * (0xFF >> spare) for spare in range(SIGHT)], np.uint64
).view(np.int64)
#: By lacking and spare cards, that outcome and those with as many fewer of each.
WITHIN: Final = np.array(
    [
        [sum(1 << SIGHT * (a - i) + b - i for i in range(min(a, b) + 1)) for b in range(SIGHT)]
        for a in range(SIGHT)
    ],
    np.uint64,
).view(np.int64)


@kernel
def outcomes(position: Ints, chain: int) -> Ints:
    """By state, 别杠 used so far and whether the hole is made: what the rest can come to."""
    base = FIRST_STATE[chain, 0]
    table = np.zeros((FIRST_STATE[chain, LAYERS + 1] - base, 3, 2), np.int64)
    table[FIRST_STATE[chain, LAYERS] - base, 0, 1] = 1
    # By this character's cards in the winning hand, plus one.
    keep, shift = np.zeros(16, np.int64), np.zeros(16, np.int64)
    wilds, wilds_held = position[LIMIT, WILD_FACE], position[HELD, WILD_FACE]
    for layer in range(LAYERS - 1, -1, -1):
        held = position[HELD, PLAIN[layer]] + position[HELD, FLOWER[layer]]
        limit = position[LIMIT, PLAIN[layer]] + position[LIMIT, FLOWER[layer]]
        room = CAP - position[MELDED, layer]
        pair, kan, both = -whole(room >= 2), -whole(room >= 3), -whole(room >= 5)
        for used in range(wilds + 1 if FIRST_JING < layer <= LAST_JING else 1):
            for wild in range(wilds - used + 1 if IS_JING[layer] else 1):
                after = used + wild
                lacking_wilds = max(0, after - wilds_held) - max(0, used - wilds_held)
                spare_wilds = 0
                if layer == LAST_JING:
                    spare_wilds, after = max(0, wilds_held - after), 0
                for at in range(16):
                    keep[at] = 0
                # A 别杠 in the place of a card that is held never brings 圆 nearer.
                for real in range(held if wild else 0, limit + 1):
                    spare = max(0, held - real) + spare_wilds
                    keep[real + wild + 1] = _IN_SIGHT[spare]
                    shift[real + wild + 1] = SIGHT * (max(0, real - held) + lacking_wilds) + spare
                for state in range(FIRST_STATE[chain, layer], FIRST_STATE[chain, layer + 1]):
                    to_make, made = 0, 0
                    for step in range(FIRST_STEP[state], FIRST_STEP[state + 1]):
                        to, n = np.uint64(STEPS[step, 0] - base), np.uint8(STEPS[step, 1])
                        later, done = table[to, after, 0], table[to, after, 1]
                        made |= (done & keep[n + 1]) << shift[n + 1]
                        made |= (done & keep[n + 4] & kan) << shift[n + 4]
                        to_make |= (later & keep[n + 1]) << shift[n + 1]
                        to_make |= (later & keep[n + 4] & kan) << shift[n + 4]
                        to_make |= (done & keep[n]) << shift[n]
                        to_make |= (done & keep[n + 3] & pair) << shift[n + 3]
                        to_make |= (done & keep[n + 6] & both) << shift[n + 6]
                    table[state - base, used, 0] |= to_make
                    table[state - base, used, 1] |= made
    return table


@kernel
def least_lacking(position: Ints, table: Ints) -> int:
    """The distance to 圆 along the table's chain, or SIGHT if it is that or more."""
    short = position[WHOLE, SHORT]
    for lacking in range(short, SIGHT):
        if table[0, 0, 0] & WITHIN[lacking, lacking - short]:
            return lacking
    return SIGHT


@kernel
def narrow_below(position: Ints) -> int:
    """Hands that lack fewer cards than this are all on the narrow chain.

    One that is not has a sentence three times and more than the cap of its 精.
    """
    least = 99
    for row in range(len(JING_SENTENCES)):
        lacking = -1 - position[HELD, WILD_FACE]
        for place in range(3):
            layer = JING_SENTENCES[row, place]
            wanted = 3 if place else max(3, CAP + 1 - position[MELDED, layer])
            lacking += max(0, wanted - position[HELD, PLAIN[layer]] - position[HELD, FLOWER[layer]])
        least = min(least, lacking)
    return least
