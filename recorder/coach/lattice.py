"""A hand's race to win, solved over the sets of cards that would complete it.

Every winning hand within reach lacks some cards: its need. The hand moves from the empty set to a
need one card at a time, while the game may end at a steady rate. Going back from the needs gives
the chance of winning and the points to expect, when only cards that raise the points are kept.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from recorder.scoring.hu_table import HU_PER_POINT
from recorder.solver.compiling import kernel, whole
from recorder.solver.graph import CARDS, FROM, HU, LACKING, LACKS, MAIN, TO, Rows, best_ahead, build
from recorder.solver.layout import FLOWER, IS_JING, LAYERS, NARROW, NO_FACE, PLAIN, WILD_FACE, Ints
from recorder.solver.moves import cards_of
from recorder.solver.position import HELD, LIMIT, MELDED, NEEDED, WHOLE, decode
from recorder.solver.search import IMPOSSIBLE, nearest_graph
from recorder.solver.shape import least_lacking, outcomes

Floats = NDArray[np.float64]

# Rows of the pace, by face: how often a turn brings each unseen copy, by a draw, as a discard
# that makes a 对, and as a discard that wins. The last row has the rate at which the game ends,
# and the chance of drawing any one card before it does.
DRAWN, CLAIMED, FED, GAME = range(4)
ENDING, LUCK = 0, 1

# What a race comes to. All but the first two are sums over its wins, weighted by their chance.
# AMPLE counts the wins with 胡 to spare, which a 对 in the place of a 坎 does not spoil.
CHANCE, POINTS, EXTRA_HU, AMPLE, WIDTH = range(5)

# Columns of a set of cards. _NEED has two bits for each face; _KANS are faces that complete a 坎.
_NEED, _NODE, _CHAIN, _HU, _GROWTH, _KANS, _SIBLING = range(7)
#: Growth is kept as a whole number of these parts of one 胡.
_PARTS: Final = 256
#: The most sets that one race may use. Past it the rest are left out.
_ROOM: Final = 1 << 15
#: Hands at most this far off are also raced over those that lack one more card.
WIDE_WITHIN: Final = 3

_LAYER: Final = np.array(
    [next((n for n in range(LAYERS) if f in (PLAIN[n], FLOWER[n])), 0) for f in range(NO_FACE)]
)


@kernel
def _find(sets: Ints, buckets: Rows, count: int, need: int, node: int) -> int:
    """The row of this set. If it is new that is `count`, and the row is begun."""
    bucket = ((need ^ need >> 29) + node * 0x632BE5AB) * 0x2545F4914F6CDD1D >> 40 & len(buckets) - 1
    row = whole(buckets[bucket])
    while row:
        if sets[row, _NEED] == need and sets[row, _NODE] == node:
            return row
        row = sets[row, _CHAIN]
    sets[count, _NEED], sets[count, _NODE], sets[count, _CHAIN] = need, node, buckets[bucket]
    sets[count, _HU], sets[count, _GROWTH], sets[count, _KANS] = -1, 0, 0
    buckets[bucket] = count
    return count


@kernel
def _needs(
    position: Ints, nodes: Rows, edges: Rows, reach: int, gains: Floats, luck: float
) -> tuple[Ints, Rows, int]:
    """Each need once, with its most 胡, and what a later 统 or 泛 may add. Needs have node -1."""
    ahead = best_ahead(nodes, edges, reach)
    sets, buckets = np.empty((_ROOM, _SIBLING + 1), np.int64), np.zeros(_ROOM // 2, np.int32)
    newest = np.zeros(len(nodes), np.int64)
    newest[0] = _find(sets, buckets, whole(1), whole(0), whole(0))
    sets[1, _HU], sets[1, _SIBLING], count = 0, 0, 2
    unseen_wilds = position[LIMIT, WILD_FACE] - position[HELD, WILD_FACE]
    wilds_used = np.zeros(len(nodes), np.int64)
    for edge in range(len(edges)):
        start, end = edges[edge, FROM], edges[edge, TO]
        layer, plain, flowers, wilds, kan = cards_of(edges[edge, CARDS])
        wilds_used[end] = wilds_used[start] + wilds
        if not newest[start] or ahead[end] < -50:
            continue
        new_plain = max(0, plain - position[HELD, PLAIN[layer]])
        new_flowers = max(0, flowers - position[HELD, FLOWER[layer]])
        new_wilds = 0
        if edges[edge, LACKS] >> WILD_FACE:
            new_wilds = min(wilds, wilds_used[end] - position[HELD, WILD_FACE])
        if new_plain > 3:
            continue
        need = new_plain << 2 * PLAIN[layer] | new_flowers << 2 * FLOWER[layer]
        need |= new_wilds << 2 * WILD_FACE
        growth = 0
        if kan or position[MELDED, layer]:
            more_flowers = position[LIMIT, FLOWER[layer]] - flowers
            more_flowers += (unseen_wilds - new_wilds) * IS_JING[layer]
            in_kan = min(3, flowers + wilds)
            gain = (position[LIMIT, PLAIN[layer]] - plain) * gains[layer, in_kan, 0]
            gain += more_flowers * gains[layer, in_kan, 1]
            # A 坎 that is completed late has little time to grow.
            late = (new_plain + new_flowers + new_wilds) * kan
            growth = int(gain * luck * _PARTS) << edges[edge, MAIN] >> late
        node = -1 if nodes[end, LACKING] >= 0 else whole(end)
        least, row = position[WHOLE, NEEDED] - ahead[end], newest[start]
        # Each layer leaves room for the later ones, so that a crowded race still has needs.
        room = _ROOM // 2 * (layer + 1 + LAYERS) // (2 * LAYERS)
        while row and count < room:
            hu = sets[row, _HU] + edges[edge, HU]
            if hu >= least:
                to = _find(sets, buckets, count, sets[row, _NEED] + need, node)
                if to == count:
                    sets[to, _SIBLING], newest[end], count = newest[end], to, count + 1
                grown = sets[row, _GROWTH] + growth
                if hu > sets[to, _HU] or (hu == sets[to, _HU] and grown > sets[to, _GROWTH]):
                    sets[to, _HU], sets[to, _GROWTH] = hu, grown
                sets[to, _KANS] |= sets[row, _KANS] | edges[edge, LACKS] * kan
            row = sets[row, _SIBLING]
    return sets, buckets, count


@kernel
def _size(need: int) -> int:
    pairs = (need & 0x3333333333333333) + (need >> 2 & 0x3333333333333333)
    return (pairs + (pairs >> 4) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56


@kernel
def _race(
    position: Ints, nodes: Rows, edges: Rows, reach: int, gains: Floats, pace: Floats, out: Floats
) -> None:
    sets, buckets, count = _needs(position, nodes, edges, reach, gains, pace[GAME, LUCK])
    worth = np.empty((_ROOM, WIDTH + 1))
    # A link is a set with one card more, that card, and the next link from the same set.
    links, link_count = np.empty((4 * _ROOM, 3), np.int32), 1
    for row in range(1, count):
        sets[row, _SIBLING] = 0
    for size in range(reach, -1, -1):
        for row in range(1, count):
            need = sets[row, _NEED]
            if sets[row, _NODE] >= 0 or _size(need) != size:
                continue
            points = chance = extra = ample = width = 0.0
            # Which cards are worth keeping depends on the answer, so it is found in a few rounds.
            for _ in range(3 if sets[row, _SIBLING] else 0):
                floor, link = points, sets[row, _SIBLING]
                points = chance = extra = ample = width = 0.0
                while link:
                    child, face, link = links[link, 0], links[link, 1], links[link, 2]
                    drawn = need >> 2 * face & 3
                    left = position[LIMIT, face] - position[HELD, face] - drawn
                    rate = pace[DRAWN, face]
                    if worth[child, WIDTH] < 0:
                        rate += pace[FED, face] * (1 + worth[child, AMPLE]) / 2
                    elif sets[child, _KANS] >> face & 1:
                        layer = _LAYER[face]
                        if position[HELD, PLAIN[layer]] + position[HELD, FLOWER[layer]] + drawn > 1:
                            rate += pace[CLAIMED, face] * worth[child, AMPLE] / worth[child, CHANCE]
                    if worth[child, POINTS] > floor:
                        rate *= left
                        width += rate
                        points += rate * worth[child, POINTS]
                        chance += rate * worth[child, CHANCE]
                        extra += rate * worth[child, EXTRA_HU]
                        ample += rate * worth[child, AMPLE]
                points /= width + pace[GAME, ENDING]
            share = 1 / (width + pace[GAME, ENDING])
            chance, extra, ample = chance * share, extra * share, ample * share
            if sets[row, _HU] >= 0:
                over = sets[row, _HU] - position[WHOLE, NEEDED]
                won = 1 + over // HU_PER_POINT + sets[row, _GROWTH] / (_PARTS * HU_PER_POINT)
                if won >= points:
                    points, chance, extra, ample, width = won, 1.0, over, min(over, 1), -1.0
            worth[row, POINTS], worth[row, CHANCE], worth[row, WIDTH] = points, chance, width
            worth[row, EXTRA_HU], worth[row, AMPLE] = extra, ample
            if size == 0:
                for column in range(WIDTH + 1):
                    out[column] = worth[row, column]
            # As with the needs, the smaller sets are left room.
            if chance == 0 or count + size * 256 > _ROOM or link_count + size * 2048 > len(links):
                continue
            rest, face = need, 0
            while rest:
                if rest & 3:
                    less = _find(sets, buckets, count, need - (1 << 2 * face), whole(-1))
                    if less == count:
                        sets[less, _SIBLING], count = 0, count + 1
                    sets[less, _KANS] |= sets[row, _KANS]
                    links[link_count, 0], links[link_count, 1] = row, face
                    links[link_count, 2], sets[less, _SIBLING] = sets[less, _SIBLING], link_count
                    link_count += 1
                rest, face = rest >> 2, face + 1


@kernel
def races(
    brief: bytes, values: Ints, gains: Floats, pace: Floats, wide: bool
) -> tuple[int, int, Floats]:
    """The distance, the distance to 圆, and two races: over the nearest hands, and one wider."""
    position = decode(brief)
    distance, nodes, edges = nearest_graph(position, values)
    table = outcomes(position, whole(NARROW))
    out = np.zeros((2, WIDTH + 1))
    if distance < IMPOSSIBLE:
        _race(position, nodes, edges, distance, gains, pace, out[0])
    if wide and distance <= WIDE_WITHIN:
        nodes, edges = build(position, values, table, whole(NARROW), distance + 1)
        _race(position, nodes, edges, distance + 1, gains, pace, out[1])
    return distance, least_lacking(position, table), out
