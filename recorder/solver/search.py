"""The solver's questions, each answered from the DAG of the nearest winning hands."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from recorder.solver.ceilings import hu_ceilings
from recorder.solver.chain import FLOWER, LAYERS, NARROW, NO_FACE, PLAIN, WIDE, WILD_FACE, Ints
from recorder.solver.compiling import as_int, kernel
from recorder.solver.contest import STRONGEST
from recorder.solver.dag import (
    BEST,
    CARDS,
    FROM,
    HU,
    LACKING,
    LACKS,
    NEVER,
    SPARES,
    TO,
    Rows,
    best_ahead,
    build_dag,
)
from recorder.solver.fillings import cards_of
from recorder.solver.position import LOOSE, MOST_HELD, NEEDED, TOTALS, decode
from recorder.solver.shape import least_lacking, narrow_below, outcome_sets
from recorder.solver.tables import PlainTables, Tables

#: The distance when no winning hand is possible.
IMPOSSIBLE: Final = 99
#: The nodes that a DAG first has room for, and those that all attempts under one bound may take
#: before a tighter bound is the cheaper way.
_FIRST_ROOM, _PATIENCE = 1 << 10, 1 << 13


@kernel
def nearest_dag(
    encoded: bytes, plain_tables: PlainTables, only: int, most: int
) -> tuple[int, int, Ints, Rows, Rows]:
    """The distance, `least_lacking`, the position, and a DAG of every winning hand so near.

    Iterative deepening: the budget of lacking cards starts at the distance to 圆, and rises until
    some path has enough 胡. Past `most`, the distance is IMPOSSIBLE. Whenever the DAGs grow large,
    the bound on the 胡 is tightened. The last bound is exact: it leaves no edge that cannot win.

    Unless it is 0, `only` is the one budget to try, on the narrow chain, and must be small.

    No other kernel calls this one, since each caller would compile all of it again.
    """
    tables = Tables(*plain_tables)
    position = decode(encoded, tables)
    chain, room, strongest, spent = as_int(NARROW), as_int(_FIRST_ROOM), as_int(0), 0
    offsets, ceilings = np.empty(0, np.int32), np.empty(0, np.uint8)
    outcomes = outcome_sets(position, tables, chain)
    shape = least_lacking(position, outcomes)
    narrow = IMPOSSIBLE if only else narrow_below(position, tables)
    budget = only or min(shape, max(narrow, 0))
    while True:
        tighten = spent >= _PATIENCE and not only
        tighten &= strongest < (STRONGEST if position[TOTALS, MOST_HELD] else 1)
        if chain == NARROW and (budget >= narrow or tighten):
            chain = as_int(WIDE)
            outcomes = outcome_sets(position, tables, chain)
            budget = max(budget, least_lacking(position, outcomes))
        if tighten:
            strongest, spent = as_int(STRONGEST if strongest else 1), 0
            offsets, ceilings = hu_ceilings(position, tables, chain, strongest)
        nodes, edges = build_dag(
            position, tables, outcomes, chain, budget, room, strongest, offsets, ceilings
        )
        spent += len(nodes) or room
        if not len(nodes):
            room *= 8 if room < _PATIENCE or spent < _PATIENCE else 2
            continue
        distance = IMPOSSIBLE
        for node in range(len(nodes)):
            if nodes[node, LACKING] >= 0:
                distance = min(distance, nodes[node, LACKING])
        if distance < IMPOSSIBLE or only or budget >= min(most, position[TOTALS, LOOSE]):
            return distance, shape, position, nodes, edges
        budget += 1


@kernel
def shape_distance_of(encoded: bytes, plain_tables: PlainTables) -> int:
    """The distance to 圆, or HORIZON if it is that or more."""
    tables = Tables(*plain_tables)
    position = decode(encoded, tables)
    distance = least_lacking(position, outcome_sets(position, tables, as_int(NARROW)))
    if distance > narrow_below(position, tables):
        return least_lacking(position, outcome_sets(position, tables, as_int(WIDE)))
    return distance


@kernel
def lacking_faces(position: Ints, distance: int, nodes: Rows, edges: Rows) -> Ints:
    """Bitmasks of the faces that the nearest winning hands lack.

    Entry `face` is for the hands that spare that face, and entry NO_FACE for all of them. A forward
    and a backward longest-path pass find the edges that lie on a path with enough 胡.
    """
    lacks = np.zeros(NO_FACE + 1, np.int64)
    behind, ahead = np.empty((len(nodes), 2), np.int64), np.empty((len(nodes), 2), np.int64)
    spared = 1 << NO_FACE
    for edge in range(len(edges)):
        spared |= edges[edge, SPARES]
    for face in range(NO_FACE + 1):
        if not spared >> face & 1:
            continue
        # The second index says whether the path has spared the face by then.
        for node in range(len(nodes)):
            behind[node, 0] = behind[node, 1] = ahead[node, 0] = NEVER
            ahead[node, 1] = 0 if nodes[node, LACKING] == distance else NEVER
        behind[0, as_int(face == NO_FACE)] = nodes[0, BEST]
        for edge in range(len(edges)):
            start, end, spares = edges[edge, FROM], edges[edge, TO], edges[edge, SPARES] >> face & 1
            for had in range(2):
                hu = behind[start, had] + edges[edge, HU]
                behind[end, had | spares] = max(behind[end, had | spares], hu)
        for edge in range(len(edges) - 1, -1, -1):
            start, end, spares = edges[edge, FROM], edges[edge, TO], edges[edge, SPARES] >> face & 1
            for had in range(2):
                hu = ahead[end, had | spares] + edges[edge, HU]
                ahead[start, had] = max(ahead[start, had], hu)
                if behind[start, had] + hu >= position[TOTALS, NEEDED]:
                    lacks[face] |= edges[edge, LACKS]
    return lacks


@kernel
def nearest_hands(position: Ints, distance: int, nodes: Rows, edges: Rows) -> NDArray[np.int16]:
    """Some of the nearest winning hands, the highest scoring through each edge that lacks a card.

    A row counts a hand's cards by face, and ends with its 胡.
    """
    ahead = best_ahead(nodes, edges, distance)
    # By node, the best edge that arrives and the best that leaves.
    links = np.zeros((len(nodes), 2), np.int64)
    for edge in range(len(edges)):
        start, end = edges[edge, FROM], edges[edge, TO]
        if nodes[start, BEST] + edges[edge, HU] == nodes[end, BEST]:
            links[end, 0] = edge
        if ahead[end] + edges[edge, HU] == ahead[start]:
            links[start, 1] = edge
    hands, count = np.zeros((len(edges), NO_FACE + 1), np.int16), 0
    for through in range(len(edges)):
        hu = nodes[edges[through, FROM], BEST] + edges[through, HU] + ahead[edges[through, TO]]
        if not edges[through, LACKS] and (distance or count):
            continue
        if hu < position[TOTALS, NEEDED]:
            continue
        middle, edge = cards_of(edges[through, CARDS])[0], through
        for taken in range(LAYERS):
            layer, plain, flowers, wilds, _ = cards_of(edges[edge, CARDS])
            hands[count, PLAIN[layer]], hands[count, FLOWER[layer]] = plain, flowers
            hands[count, WILD_FACE] += wilds
            if taken < middle:
                edge = links[edges[edge, FROM], 0]
            else:
                edge = links[edges[through if taken == middle else edge, TO], 1]
        hands[count, NO_FACE] = hu
        count += 1
    return hands[:count]
