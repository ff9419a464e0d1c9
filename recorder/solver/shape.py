"""The distance to 圆, whatever the 胡: backward bitset dynamic programming along the chain.

An outcome of filling the remaining layers is a pair: how many cards are lacking, and how many held
cards are spare. A set of outcomes is one 64-bit word with bit `8 * lacking + spare` for each, so
adding a layer's cost to all of them is one shift, and merging two sets is an OR.
"""

from typing import Final

import numpy as np

from recorder.solver.chain import FLOWER, LAYERS, PLAIN, WILD_FACE, Ints
from recorder.solver.compiling import as_index, as_int, kernel
from recorder.solver.position import HELD, LIMIT, MELDED, SHORT, TOTALS
from recorder.solver.tables import MOST_WILDS, TAKES_WILD, Tables

#: Outcomes are known only below this many cards, lacking or spare.
HORIZON: Final = 8

#: By spare cards to add, a mask of the outcomes that then stay below the horizon.
_IN_HORIZON: Final = np.array(
    [0x0101010101010101 * (0xFF >> spare) for spare in range(HORIZON)], np.uint64
).view(np.int64)
#: By lacking and spare cards, a mask of that outcome and those with equally fewer of both.
WITHIN: Final = np.array(
    [
        [sum(1 << HORIZON * (a - i) + b - i for i in range(min(a, b) + 1)) for b in range(HORIZON)]
        for a in range(HORIZON)
    ],
    np.uint64,
).view(np.int64)


@kernel
def outcome_sets(position: Ints, tables: Tables, chain: int) -> Ints:
    """By state, 别杠 used so far and whether the hole is made: the outcomes from there on."""
    first_state, first_step, last_jing = tables.first_state, tables.first_step, tables.last_jing
    step_to, step_sentences = tables.step_to, tables.step_sentences
    base = first_state[chain, 0]
    outcomes = np.zeros((first_state[chain, LAYERS + 1] - base, MOST_WILDS + 1, 2), np.int64)
    outcomes[first_state[chain, LAYERS] - base, 0, 1] = 1
    # By this character's cards in the winning hand, plus one: a mask and a shift for their cost.
    keep, shift = np.zeros(16, np.int64), np.zeros(16, np.int64)
    wilds, wilds_held = position[LIMIT, WILD_FACE], position[HELD, WILD_FACE]
    for layer in range(LAYERS - 1, -1, -1):
        held = position[HELD, PLAIN[layer]] + position[HELD, FLOWER[layer]]
        limit = position[LIMIT, PLAIN[layer]] + position[LIMIT, FLOWER[layer]]
        room = tables.cap - position[MELDED, layer]
        pair, kan, both = -as_int(room >= 2), -as_int(room >= 3), -as_int(room >= 5)
        for used in range(wilds + 1 if tables.first_jing < layer <= last_jing else 1):
            for wild in range(wilds - used + 1 if tables.by_layer[layer, TAKES_WILD] else 1):
                after = used + wild
                lacking_wilds = max(0, after - wilds_held) - max(0, used - wilds_held)
                spare_wilds = 0
                if layer == last_jing:
                    spare_wilds, after = max(0, wilds_held - after), 0
                for at in range(16):
                    keep[at] = 0
                # A 别杠 in the place of a card that is held never brings 圆 nearer.
                for real in range(held if wild else 0, limit + 1):
                    spare = max(0, held - real) + spare_wilds
                    keep[real + wild + 1] = _IN_HORIZON[spare]
                    shift[real + wild + 1] = HORIZON * (max(0, real - held) + lacking_wilds) + spare
                now, then = as_index(used), as_index(after)
                for state in range(first_state[chain, layer], first_state[chain, layer + 1]):
                    to_make, made = 0, 0
                    begin, end = first_step[as_index(state)], first_step[as_index(state + 1)]
                    for step in range(as_index(begin), as_index(end)):
                        to, n = as_index(step_to[step] - base), np.uint8(step_sentences[step])
                        later, done = outcomes[to, then, 0], outcomes[to, then, 1]
                        # The character is in n sentences, and perhaps a 坎.
                        made |= (done & keep[n + 1]) << shift[n + 1]
                        made |= (done & keep[n + 4] & kan) << shift[n + 4]
                        to_make |= (later & keep[n + 1]) << shift[n + 1]
                        to_make |= (later & keep[n + 4] & kan) << shift[n + 4]
                        # Or it makes the 口: as a hole, as a pair, or as a pair beside a 坎.
                        to_make |= (done & keep[n]) << shift[n]
                        to_make |= (done & keep[n + 3] & pair) << shift[n + 3]
                        to_make |= (done & keep[n + 6] & both) << shift[n + 6]
                    outcomes[as_index(state - base), now, 0] |= to_make
                    outcomes[as_index(state - base), now, 1] |= made
    return outcomes


@kernel
def least_lacking(position: Ints, outcomes: Ints) -> int:
    """The distance to 圆 by `outcome_sets`, or HORIZON if it is that or more."""
    short = position[TOTALS, SHORT]  # Below 0 for a hand with cards too many.
    for lacking in range(max(short, 0), HORIZON + min(short, 0)):
        if outcomes[0, 0, 0] & WITHIN[lacking, lacking - short]:
            return lacking
    return HORIZON


@kernel
def narrow_below(position: Ints, tables: Tables) -> int:
    """Hands that lack fewer cards than this are all on the narrow chain.

    One that is not has a sentence three times and more than the cap of its 精.
    """
    least = 99
    for row in range(len(tables.jing_sentences)):
        lacking = -1 - position[HELD, WILD_FACE]
        for place in range(3):
            layer = tables.jing_sentences[row, place]
            wanted = 3 if place else max(3, tables.cap + 1 - position[MELDED, layer])
            lacking += max(0, wanted - position[HELD, PLAIN[layer]] - position[HELD, FLOWER[layer]])
        least = min(least, lacking)
    return least
