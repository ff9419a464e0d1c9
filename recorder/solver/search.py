"""The solver's questions, each answered from the DAG of the nearest winning hands."""

from typing import Final

import numpy as np

from recorder.solver.chain import FLOWER, LAYERS, NARROW, NO_FACE, PLAIN, WIDE, WILD_FACE, Ints
from recorder.solver.compiling import as_int, kernel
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
from recorder.solver.position import HELD, LIMIT, NEEDED, TOTALS, decode
from recorder.solver.shape import least_lacking, narrow_below, outcome_sets
from recorder.solver.tables import PlainTables, Tables

#: The distance when no winning hand is possible.
IMPOSSIBLE: Final = 99


@kernel
def nearest_dag(position: Ints, tables: Tables) -> tuple[int, Rows, Rows]:
    """The distance, and a DAG that holds every winning hand so near.

    Iterative deepening: the budget of lacking cards starts at the distance to 圆, and rises until
    some path has enough 胡.
    """
    chain = as_int(NARROW)
    outcomes = outcome_sets(position, tables, chain)
    narrow = narrow_below(position, tables)
    budget = min(least_lacking(position, outcomes), max(narrow, 0))
    while True:
        if chain == NARROW and budget >= narrow:
            chain = as_int(WIDE)
            outcomes = outcome_sets(position, tables, chain)
            budget = max(budget, least_lacking(position, outcomes))
        nodes, edges = build_dag(position, tables, outcomes, chain, budget)
        distance = IMPOSSIBLE
        for node in range(len(nodes)):
            if nodes[node, LACKING] >= 0:
                distance = min(distance, nodes[node, LACKING])
        if distance < IMPOSSIBLE or budget == tables.full_size:
            return distance, nodes, edges
        budget = budget + 1 if budget < 12 else tables.full_size


@kernel
def distance_of(encoded: bytes, plain_tables: PlainTables) -> int:
    tables = Tables(*plain_tables)
    return nearest_dag(decode(encoded, tables), tables)[0]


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
def useful_faces(encoded: bytes, plain_tables: PlainTables) -> tuple[int, Ints]:
    """The distance, and `lacking_faces`."""
    tables = Tables(*plain_tables)
    position = decode(encoded, tables)
    distance, nodes, edges = nearest_dag(position, tables)
    return distance, lacking_faces(position, distance, nodes, edges)


@kernel
def nearest_hands(encoded: bytes, plain_tables: PlainTables) -> Ints:
    """Some of the nearest winning hands, the highest scoring through each edge that lacks a card.

    A row counts a hand's cards by face, and ends with its 胡.
    They count on drawing a 别杠 only if the hand would be further off without one.
    """
    tables = Tables(*plain_tables)
    position = decode(encoded, tables)
    distance, nodes, edges = nearest_dag(position, tables)
    if position[LIMIT, WILD_FACE] > position[HELD, WILD_FACE]:
        position[LIMIT, WILD_FACE] = position[HELD, WILD_FACE]
        without = nearest_dag(position, tables)
        if without[0] == distance:
            distance, nodes, edges = without
    ahead = best_ahead(nodes, edges, distance)
    # By node, the best edge that arrives and the best that leaves.
    links = np.zeros((len(nodes), 2), np.int64)
    for edge in range(len(edges)):
        start, end = edges[edge, FROM], edges[edge, TO]
        if nodes[start, BEST] + edges[edge, HU] == nodes[end, BEST]:
            links[end, 0] = edge
        if ahead[end] + edges[edge, HU] == ahead[start]:
            links[start, 1] = edge
    hands, count = np.zeros((len(edges), NO_FACE + 1), np.int64), 0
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
