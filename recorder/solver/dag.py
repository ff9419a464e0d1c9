"""Every winning hand that lacks at most so many cards, as the paths of one layered DAG.

An edge is a filling: the cards of one character. A node is all that later layers need to know: the
chain's state, whether the 口 is made, the 别杠 used, the contest for 主精, and the cards lacking
and spare so far. Edges are listed layer by layer, which is a topological order, and node 0 is the
start. A path wins if its edges add up to enough 胡.

The DAG is built forwards by branch and bound. An edge is left out if the hand cannot then become 圆
within the budget (`shape.outcome_sets`), or cannot reach the 胡 (`fillings.hu_bounds`, and for a
hard position `ceilings.hu_ceilings`).
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from recorder.solver.ceilings import NO_HU, WIDTH, Bytes, Offsets, kind_of
from recorder.solver.chain import LAYERS, Ints
from recorder.solver.compiling import as_index, as_int, kernel
from recorder.solver.contest import CHOSEN, STRONGEST, contest_after
from recorder.solver.fillings import (
    HOLED,
    LACK,
    LACKED,
    MOST_FILLINGS,
    MOST_SENTENCES,
    OWN_HU,
    PACKED,
    SIZE,
    SPARE,
    SPARED,
    STRENGTH,
    WILDS,
    hu_bounds,
    list_fillings,
)
from recorder.solver.position import LOOSE, NEEDED, SHORT, TOTALS
from recorder.solver.shape import HORIZON, WITHIN
from recorder.solver.tables import MOST_WILDS, Tables

Rows = NDArray[np.int32]

# Columns of an edge. TIMES is what 主精 has multiplied its HU by. The last three are its filling's
# LACKED, SPARED and PACKED.
FROM, TO, HU, TIMES, LACKS, SPARES, CARDS = range(7)
# Columns of a node: the most 胡 on a path to it; the cards lacking if it ends a path, else -1; the
# cards still to place; its fields packed into one key; and the next node in its hash bucket.
BEST, LACKING, _LEFT, _KEY, _NEXT = range(5)
#: The 胡 of a node that no path reaches.
NEVER: Final = -1000


@kernel
def build_dag(
    position: Ints,
    tables: Tables,
    outcomes: Ints,
    chain: int,
    budget: int,
    room: int,
    strongest: int,
    offsets: Offsets,
    ceilings: Bytes,
) -> tuple[Rows, Rows]:
    """The nodes and edges for hands that lack at most `budget` cards.

    There are none, not even the start, if they do not fit in `room` nodes, a power of two. Unless
    `strongest` is 0, the last two are what `hu_ceilings` made of it, and only the hands that lack
    exactly `budget` cards are sure to be there.
    """
    nodes, edges = np.empty((room, _NEXT + 1), np.int32), np.empty((4 * room, CARDS + 1), np.int32)
    by_layer, cap, last_jing = tables.by_layer, tables.cap, tables.last_jing
    first_step, step_to, step_sentences = tables.first_step, tables.step_to, tables.step_sentences
    base, needed = tables.first_state[chain, 0], position[TOTALS, NEEDED]
    most_spare = budget - position[TOTALS, SHORT]
    bounds = hu_bounds(position, tables, budget)
    # A cache by sentences and 别杠 used: the fillings, their number, and the layer they are for.
    fillings = np.empty(
        ((MOST_WILDS + 1) * (MOST_SENTENCES + 1), MOST_FILLINGS, PACKED + 1), np.int64
    )
    listed = np.zeros((len(fillings), 2), np.int64)
    # A hash table with chaining, from a key to its node.
    buckets = np.zeros(len(nodes), np.int32)
    nodes[0, BEST], nodes[0, LACKING], nodes[0, _KEY] = 0, -1, 0
    nodes[0, _LEFT] = position[TOTALS, LOOSE]
    first, node_count, edge_count = 0, 1, 0
    for layer in range(LAYERS):
        last, ends = node_count, layer == LAYERS - 1
        for node in range(first, last):
            # A key is bit fields, packed below in this same order.
            key = nodes[node, _KEY]
            state, holed, used = base + (key >> 17), key >> 16 & 1, key >> 14 & 3
            contest, lacking, spare = key >> 10 & 15, key >> 5 & 31, key & 31
            for step in range(as_index(first_step[state]), as_index(first_step[state + 1])):
                to, sentences = step_to[step] - base, step_sentences[step]
                kind = as_index((MOST_WILDS + 1) * sentences + used)
                if listed[kind, 1] <= layer:
                    count = list_fillings(
                        position, by_layer, cap, last_jing, layer, sentences, used, fillings[kind]
                    )
                    listed[kind, 0], listed[kind, 1] = count, layer + 1
                for filling in range(as_index(listed[kind, 0])):
                    may_lack = budget - lacking - fillings[kind, filling, LACK]
                    may_spare = most_spare - spare - fillings[kind, filling, SPARE]
                    hole = holed + fillings[kind, filling, HOLED]
                    wilds = fillings[kind, filling, WILDS]
                    if (may_lack | may_spare | 1 - hole) < 0:
                        continue
                    if may_lack < HORIZON and may_spare < HORIZON:
                        possible = outcomes[as_index(to), as_index(wilds), as_index(hole)]
                        if not possible & WITHIN[may_lack, may_spare]:
                            continue
                    elif ends and (may_lack != may_spare or not hole):
                        continue
                    left = nodes[node, _LEFT] - fillings[kind, filling, SIZE]
                    strength = fillings[kind, filling, STRENGTH]
                    for main in range(2 if strength else 1):
                        now = contest_after(contest, strength, main, layer < last_jing)
                        times = 1 + main * tables.main_jing_extra
                        hu = fillings[kind, filling, OWN_HU] * times
                        best = nodes[node, BEST] + hu
                        if now < 0 or best + bounds[layer + 1, wilds, now >> 3, may_lack] < needed:
                            continue
                        if strongest:
                            seen_as = now & CHOSEN | min(now & STRONGEST, strongest)
                            block = offsets[kind_of(to, wilds, seen_as, hole)]
                            ceiling = ceilings[block + max(left, 0) // 3 * WIDTH + may_lack]
                            if left < 0 or not ceiling or best + ceiling - NO_HU < needed:
                                continue
                        if node_count == len(nodes) or edge_count == len(edges):
                            return nodes[:0], edges[:0]
                        now = to << 17 | hole << 16 | wilds << 14 | now << 10
                        now |= budget - may_lack << 5 | most_spare - may_spare
                        bucket = (now * 0x9E3779B1 >> 24) & (len(nodes) - 1)
                        found = as_int(buckets[bucket])
                        while found >= last and nodes[found, _KEY] != now:
                            found = nodes[found, _NEXT]
                        if found < last:
                            found, node_count = node_count, node_count + 1
                            nodes[found, _KEY], nodes[found, _NEXT] = now, buckets[bucket]
                            nodes[found, LACKING] = budget - may_lack if ends else -1
                            nodes[found, _LEFT] = left
                            nodes[found, BEST], buckets[bucket] = best, found
                        nodes[found, BEST] = max(nodes[found, BEST], best)
                        edges[edge_count, FROM], edges[edge_count, TO] = node, found
                        edges[edge_count, HU], edges[edge_count, TIMES] = hu, times
                        edges[edge_count, LACKS] = fillings[kind, filling, LACKED]
                        edges[edge_count, SPARES] = fillings[kind, filling, SPARED]
                        edges[edge_count, CARDS] = fillings[kind, filling, PACKED]
                        edge_count += 1
        first = last
    return nodes[:node_count], edges[:edge_count]


@kernel
def best_ahead(nodes: Rows, edges: Rows, most_lacking: int) -> Ints:
    """By node, the most 胡 still to come on a path that lacks at most so many cards."""
    ahead = np.empty(len(nodes), np.int64)
    for node in range(len(nodes)):
        ahead[node] = 0 if 0 <= nodes[node, LACKING] <= most_lacking else NEVER
    for edge in range(len(edges) - 1, -1, -1):
        hu = edges[edge, HU] + ahead[edges[edge, TO]]
        ahead[edges[edge, FROM]] = max(ahead[edges[edge, FROM]], hu)
    return ahead
