"""Every winning hand that lacks at most so many cards, as the paths of one graph.

An edge is a move: the cards of one character. A node is all that later layers need to know: the
chain's state, the hole, the 别杠 used, the race for 主精, and the cards lacking and spare so far.
Edges are listed layer by layer, and node 0 is the start. A path wins if it has enough 胡.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from recorder.solver.compiling import kernel, whole
from recorder.solver.layout import FIRST_STATE, FIRST_STEP, LAST_JING, LAYERS, STEPS, Ints
from recorder.solver.moves import (
    CLAIM,
    FILLING,
    HOLED,
    LACK,
    LACKED,
    MOST_MOVES,
    SPARE,
    SPARED,
    WILDS,
    WORTH,
    ceilings,
    list_moves,
)
from recorder.solver.position import NEEDED, SHORT, WHOLE
from recorder.solver.shape import SIGHT, WITHIN

Rows = NDArray[np.int32]

# Columns of an edge. The last three are its move's LACKED, SPARED and FILLING; MAIN is 1 for 主精.
FROM, TO, HU, MAIN, LACKS, SPARES, CARDS = range(7)
# Columns of a node: the most 胡 on the way there; at the end of a path the cards lacking, else -1.
BEST, LACKING, _KEY, _NEXT = range(4)
#: The 胡 of a node that no path reaches.
NEVER: Final = -1000

#: In the race for 主精, the bit that says it is chosen. Below it, the strongest claim so far.
_CHOSEN: Final = 8
_MOST_SENTENCES: Final = int(STEPS[:, 1].max())


@kernel
def _race_after(race: int, claim: int, main: int, layer: int) -> int:
    """The race after a character that is or is not made 主精, or -1 if the rules forbid that."""
    if main and (claim == 0 or claim < race):
        return -1
    if race & _CHOSEN and claim > race - _CHOSEN:
        return -1
    race = claim | _CHOSEN if main else max(race, claim)
    if layer < LAST_JING:
        return race
    return -1 if 0 < race < _CHOSEN else 0


@kernel
def _fill(
    position: Ints, values: Ints, table: Ints, chain: int, budget: int, nodes: Rows, edges: Rows
) -> tuple[int, int]:
    """Write the graph, and say how many nodes and edges it has: -1 if there is no room."""
    base, needed = FIRST_STATE[chain, 0], position[WHOLE, NEEDED]
    most_spare = budget - position[WHOLE, SHORT]
    ceiling = ceilings(position, values, budget)
    # By sentences and 别杠 used: the layer's moves, how many, and which layer they were listed for.
    moves = np.empty((3 * (_MOST_SENTENCES + 1), MOST_MOVES, FILLING + 1), np.int64)
    listed = np.zeros((len(moves), 2), np.int64)
    buckets = np.zeros(len(nodes), np.int32)
    nodes[0, BEST], nodes[0, LACKING], nodes[0, _KEY] = 0, -1, 0
    first, node_count, edge_count = 0, 1, 0
    for layer in range(LAYERS):
        last, ends = node_count, layer == LAYERS - 1
        for node in range(first, last):
            key = nodes[node, _KEY]
            state, holed, used = base + (key >> 17), key >> 16 & 1, key >> 14 & 3
            race, lacking, spare = key >> 10 & 15, key >> 5 & 31, key & 31
            for step in range(FIRST_STEP[state], FIRST_STEP[state + 1]):
                to, sentences = STEPS[step, 0] - base, STEPS[step, 1]
                kind = 3 * sentences + used
                if listed[kind, 1] <= layer:
                    count = list_moves(position, values, layer, sentences, used, moves[kind])
                    listed[kind, 0], listed[kind, 1] = count, layer + 1
                for move in range(listed[kind, 0]):
                    may_lack = budget - lacking - moves[kind, move, LACK]
                    may_spare = most_spare - spare - moves[kind, move, SPARE]
                    hole, wilds = holed + moves[kind, move, HOLED], moves[kind, move, WILDS]
                    if (may_lack | may_spare | 1 - hole) < 0:
                        continue
                    if may_lack < SIGHT and may_spare < SIGHT:
                        if not table[to, wilds, hole] & WITHIN[may_lack, may_spare]:
                            continue
                    elif ends and (may_lack != may_spare or not hole):
                        continue
                    for main in range(2 if moves[kind, move, CLAIM] else 1):
                        now = _race_after(race, moves[kind, move, CLAIM], main, layer)
                        hu = moves[kind, move, WORTH] << main
                        best = nodes[node, BEST] + hu
                        if now < 0 or best + ceiling[layer + 1, wilds, now >> 3, may_lack] < needed:
                            continue
                        if node_count == len(nodes) or edge_count == len(edges):
                            return -1, -1
                        now = to << 17 | hole << 16 | wilds << 14 | now << 10
                        now |= budget - may_lack << 5 | most_spare - may_spare
                        bucket = (now * 0x9E3779B1 >> 24) & (len(nodes) - 1)
                        found = whole(buckets[bucket])
                        while found >= last and nodes[found, _KEY] != now:
                            found = nodes[found, _NEXT]
                        if found < last:
                            found, node_count = node_count, node_count + 1
                            nodes[found, _KEY], nodes[found, _NEXT] = now, buckets[bucket]
                            nodes[found, LACKING] = budget - may_lack if ends else -1
                            nodes[found, BEST], buckets[bucket] = best, found
                        nodes[found, BEST] = max(nodes[found, BEST], best)
                        edges[edge_count, FROM], edges[edge_count, TO] = node, found
                        edges[edge_count, HU], edges[edge_count, MAIN] = hu, main
                        edges[edge_count, LACKS] = moves[kind, move, LACKED]
                        edges[edge_count, SPARES] = moves[kind, move, SPARED]
                        edges[edge_count, CARDS] = moves[kind, move, FILLING]
                        edge_count += 1
        first = last
    return node_count, edge_count


@kernel
def build(position: Ints, values: Ints, table: Ints, chain: int, budget: int) -> tuple[Rows, Rows]:
    """The nodes and edges for hands that lack at most `budget` cards."""
    room = 1024
    while True:
        nodes = np.empty((room, _NEXT + 1), np.int32)
        edges = np.empty((4 * room, CARDS + 1), np.int32)
        node_count, edge_count = _fill(position, values, table, chain, budget, nodes, edges)
        if node_count >= 0:
            return nodes[:node_count], edges[:edge_count]
        room *= 8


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
