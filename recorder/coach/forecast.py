"""A hand's chance of winning and expected points, by dynamic programming over subsets of cards.

Each winning hand within reach lacks a multiset of cards, called its need. The model is a Markov
decision process whose state is the set of needed cards gained so far. Each unseen card arrives at
its own rate, the game ends at a constant rate, and the player keeps a card only if that raises the
expected points. Backward induction from the complete needs to the empty set gives the forecast.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from recorder.hands.groups import FULL_SIZE
from recorder.scoring.hu_table import HU_PER_POINT
from recorder.solver.chain import FLOWER, LAYERS, NO_FACE, PLAIN, WILD_FACE, Ints
from recorder.solver.compiling import as_int, kernel
from recorder.solver.dag import (
    CARDS,
    FROM,
    HU,
    LACKING,
    LACKS,
    TIMES,
    TO,
    Rows,
    best_ahead,
)
from recorder.solver.fillings import cards_of
from recorder.solver.position import HELD, LIMIT, MELDED, NEEDED, TOTALS
from recorder.solver.search import IMPOSSIBLE, nearest_dag
from recorder.solver.tables import TAKES_WILD, PlainTables, Tables

Floats = NDArray[np.float64]

# Rows of the rates, by face: how often a turn brings each unseen copy, by a draw, as a discard
# that makes a 对, and as a discard that wins; and how readily it comes to enlarge a 坎 or a meld,
# against the average draw. Then comes the share of a win that is lost by having yet to throw it,
# against the average discard. The last row has the rate at which the game ends, and the chance of
# drawing any one card before it does.
DRAWN, CLAIMED, FED, GROWN, BURDEN, GAME = range(6)
ENDING, DRAW_CHANCE = 0, 1

# The figures of a forecast: the chance of winning; the expected points; the expected 胡 above the
# least that wins; the chance of a win with 胡 to spare, which a 对 in the place of a 坎 does not
# spoil; and the rate at which cards worth keeping arrive, which is -1 for a set that has won.
CHANCE, POINTS, EXTRA_HU, AMPLE, PROGRESS = range(5)

# Columns of a set of cards: its cards, two bits for each face; the DAG node that it has reached;
# the next set in its hash bucket; its 胡, or -1 if it is only part of a need; its growth, the 胡
# expected from a later 统 or 泛; the burden of the cards that it must still throw; the faces that
# complete a 坎; and a link in a list, first of the sets at one node and later of its own supersets.
_NEED, _NODE, _IN_BUCKET, _HU, _GROWTH, _BURDEN, _KANS, _NEXT = range(8)
#: Growth is kept as a whole number of these parts of one 胡, and a burden of these parts of a win.
_PARTS, _BURDEN_PARTS = 256, 256 * 25
#: The most sets that one forecast may use. Past it the rest are left out.
_ROOM: Final = 1 << 15
#: Hands at most this far off also get a wide forecast, over the hands that lack one more card.
WIDE_WITHIN: Final = 3

_LAYER: Final = np.array(
    [next((n for n in range(LAYERS) if f in (PLAIN[n], FLOWER[n])), 0) for f in range(NO_FACE)]
)


@kernel
def _find(sets: Ints, buckets: Rows, count: int, need: int, node: int) -> int:
    """Look a set up in the hash table, and give its row. A new set is put in row `count`."""
    bucket = ((need ^ need >> 29) + node * 0x632BE5AB) * 0x2545F4914F6CDD1D >> 40 & len(buckets) - 1
    row = as_int(buckets[bucket])
    while row:
        if sets[row, _NEED] == need and sets[row, _NODE] == node:
            return row
        row = sets[row, _IN_BUCKET]
    sets[count, _NEED], sets[count, _NODE], sets[count, _IN_BUCKET] = need, node, buckets[bucket]
    sets[count, _HU], sets[count, _GROWTH], sets[count, _KANS] = -1, 0, 0
    sets[count, _BURDEN] = 0
    buckets[bucket] = count
    return count


@kernel
def _needs(
    position: Ints,
    by_layer: Ints,
    nodes: Rows,
    edges: Rows,
    reach: int,
    gains: Floats,
    rates: Floats,
) -> tuple[Ints, Rows, int]:
    """The needs of at most `reach` cards, each with its most 胡 and its growth.

    One forward pass over the DAG. Gives the sets, their hash buckets and the next free row.
    Complete needs have node -1.
    """
    ahead, draw_chance = best_ahead(nodes, edges, reach), rates[GAME, DRAW_CHANCE]
    sets, buckets = np.empty((_ROOM, _NEXT + 1), np.int64), np.zeros(_ROOM // 2, np.int32)
    newest = np.zeros(len(nodes), np.int64)
    newest[0] = _find(sets, buckets, as_int(1), as_int(0), as_int(0))
    sets[1, _HU], sets[1, _NEXT], count = 0, 0, 2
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
            more_plain = (position[LIMIT, PLAIN[layer]] - plain) * rates[GROWN, PLAIN[layer]]
            more_flowers = (position[LIMIT, FLOWER[layer]] - flowers) * rates[GROWN, FLOWER[layer]]
            more_wilds = (unseen_wilds - new_wilds) * by_layer[layer, TAKES_WILD]
            more_flowers += more_wilds * rates[GROWN, WILD_FACE]
            in_kan = min(3, flowers + wilds)
            gain = more_plain * gains[layer, in_kan, 0] + more_flowers * gains[layer, in_kan, 1]
            # A 坎 that is completed late has little time to grow.
            late = (new_plain + new_flowers + new_wilds) * kan
            growth = int(gain * draw_chance * _PARTS) * edges[edge, TIMES] >> late
        spare = max(0, position[HELD, PLAIN[layer]] - plain) * rates[BURDEN, PLAIN[layer]]
        spare += max(0, position[HELD, FLOWER[layer]] - flowers) * rates[BURDEN, FLOWER[layer]]
        burden = int(spare * _BURDEN_PARTS)
        node = -1 if nodes[end, LACKING] >= 0 else as_int(end)
        least, row = position[TOTALS, NEEDED] - ahead[end], newest[start]
        # Each layer leaves room for later ones, so that even a full table has complete needs.
        room = _ROOM // 2 * (layer + 1 + LAYERS) // (2 * LAYERS)
        while row and count < room:
            hu = sets[row, _HU] + edges[edge, HU]
            if hu >= least:
                to = _find(sets, buckets, count, sets[row, _NEED] + need, node)
                if to == count:
                    sets[to, _NEXT], newest[end], count = newest[end], to, count + 1
                grown, borne = sets[row, _GROWTH] + growth, sets[row, _BURDEN] + burden
                better = grown - borne > sets[to, _GROWTH] - sets[to, _BURDEN]
                if hu > sets[to, _HU] or (hu == sets[to, _HU] and better):
                    sets[to, _HU], sets[to, _GROWTH], sets[to, _BURDEN] = hu, grown, borne
                sets[to, _KANS] |= sets[row, _KANS] | edges[edge, LACKS] * kan
            row = sets[row, _NEXT]
    return sets, buckets, count


@kernel
def _size(need: int) -> int:
    """How many cards a set has: the sum of its two-bit fields."""
    pairs = (need & 0x3333333333333333) + (need >> 2 & 0x3333333333333333)
    return (pairs + (pairs >> 4) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56


@kernel
def _forecast(
    position: Ints,
    by_layer: Ints,
    worth: Floats,
    per_step: int,
    nodes: Rows,
    edges: Rows,
    reach: int,
    gains: Floats,
    rates: Floats,
    out: Floats,
) -> None:
    """Write into `out` the forecast over the winning hands that lack at most `reach` cards."""
    sets, buckets, count = _needs(position, by_layer, nodes, edges, reach, gains, rates)
    value = np.empty((_ROOM, PROGRESS + 1))
    # A link is a set with one card more, that card, and the next link from the same set.
    links, link_count = np.empty((4 * _ROOM, 3), np.int32), 1
    for row in range(1, count):
        sets[row, _NEXT] = 0
    for size in range(reach, -1, -1):
        for row in range(1, count):
            need = sets[row, _NEED]
            if sets[row, _NODE] >= 0 or _size(need) != size:
                continue
            points = chance = extra = ample = progress = 0.0
            # Which cards are worth keeping depends on the answer, so iterate to a fixed point.
            for _ in range(3 if sets[row, _NEXT] else 0):
                floor, link = points, sets[row, _NEXT]
                points = chance = extra = ample = progress = 0.0
                while link:
                    child, face, link = links[link, 0], links[link, 1], links[link, 2]
                    drawn = need >> 2 * face & 3
                    left = position[LIMIT, face] - position[HELD, face] - drawn
                    rate = rates[DRAWN, face]
                    if value[child, PROGRESS] < 0:
                        rate += (
                            rates[FED, face] * (1 + value[child, AMPLE] / value[child, CHANCE]) / 2
                        )
                    elif sets[child, _KANS] >> face & 1:
                        layer = _LAYER[face]
                        if position[HELD, PLAIN[layer]] + position[HELD, FLOWER[layer]] + drawn > 1:
                            rate += (
                                rates[CLAIMED, face] * value[child, AMPLE] / value[child, CHANCE]
                            )
                    if value[child, POINTS] > floor:
                        rate *= left
                        progress += rate
                        points += rate * value[child, POINTS]
                        chance += rate * value[child, CHANCE]
                        extra += rate * value[child, EXTRA_HU]
                        ample += rate * value[child, AMPLE]
                points /= progress + rates[GAME, ENDING]
            share = 1 / (progress + rates[GAME, ENDING])
            chance, extra, ample = chance * share, extra * share, ample * share
            if sets[row, _HU] >= 0:
                over = sets[row, _HU] - position[TOTALS, NEEDED]
                won = worth[min(over, len(worth) - 1)] + sets[row, _GROWTH] / (_PARTS * per_step)
                safe = np.exp(-sets[row, _BURDEN] / _BURDEN_PARTS)
                if safe * won >= points:
                    points, chance, progress = safe * won, safe, -1.0
                    extra, ample = safe * over, safe * min(over, 1)
            value[row, POINTS], value[row, CHANCE], value[row, PROGRESS] = points, chance, progress
            value[row, EXTRA_HU], value[row, AMPLE] = extra, ample
            if size == 0:
                for column in range(PROGRESS + 1):
                    out[column] = value[row, column]
            # As with the needs, the smaller sets are left room.
            if chance == 0 or count + size * 256 > _ROOM or link_count + size * 2048 > len(links):
                continue
            rest, face = need, 0
            while rest:
                if rest & 3:
                    less = _find(sets, buckets, count, need - (1 << 2 * face), as_int(-1))
                    if less == count:
                        sets[less, _NEXT], count = 0, count + 1
                    sets[less, _KANS] |= sets[row, _KANS]
                    links[link_count, 0], links[link_count, 1] = row, face
                    links[link_count, 2], sets[less, _NEXT] = sets[less, _NEXT], link_count
                    link_count += 1
                rest, face = rest >> 2, face + 1


def forecasts(
    encoded: bytes,
    plain_tables: PlainTables,
    worth: Floats,
    gains: Floats,
    rates: Floats,
    wide: bool,
) -> tuple[int, int, Floats]:
    """The distance, the distance to 圆, and the narrow and the wide forecast.

    The narrow one is over the nearest winning hands. The wide one, all zeros if it was not run, is
    over those that lack one more card too. `worth` has a win's points by its 胡 to spare, counted
    in steps of five 胡.
    """
    distance, shape, position, nodes, edges = nearest_dag(encoded, plain_tables, 0, FULL_SIZE)
    scoring = Tables(*plain_tables).by_layer, worth, HU_PER_POINT
    out = np.zeros((2, PROGRESS + 1))
    if distance < IMPOSSIBLE:
        _forecast(position, *scoring, nodes, edges, distance, gains, rates, out[0])
    if wide and distance <= WIDE_WITHIN:
        nodes, edges = nearest_dag(encoded, plain_tables, distance + 1, FULL_SIZE)[3:]
        _forecast(position, *scoring, nodes, edges, distance + 1, gains, rates, out[1])
    return distance, shape, out


def needs(
    encoded: bytes, plain_tables: PlainTables, gains: Floats, rates: Floats, reach: int
) -> tuple[Ints, Ints, Floats, Ints]:
    """The needs of the nearest winning hands or, unless `reach` is 0, of up to so many cards.

    Gives a row for each: the cards by face, the 胡 to spare, the growth, and by face whether the
    card completes a 坎.
    """
    distance, _, position, nodes, edges = nearest_dag(encoded, plain_tables, reach, FULL_SIZE)
    found = np.empty((0, _NEXT + 1), np.int64)
    if distance < IMPOSSIBLE:
        by_layer = Tables(*plain_tables).by_layer
        sets, _, count = _needs(position, by_layer, nodes, edges, reach or distance, gains, rates)
        found = sets[1:count][sets[1:count, _NODE] < 0]
    faces = np.arange(NO_FACE)
    return (
        found[:, _NEED, None] >> 2 * faces & 3,
        found[:, _HU] - position[TOTALS, NEEDED],
        found[:, _GROWTH] / _PARTS,
        found[:, _KANS, None] >> faces & 1,
    )
