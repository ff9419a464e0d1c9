"""A position: a hand, the seen cards and the 胡 to reach, as the array that the kernels read."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Final

import numpy as np

from recorder.hands.groups import Hand
from recorder.scoring.hu_table import BLACK_DUIS_PER_HU, is_black_dui, set_hu
from recorder.solver.chain import INDEX, NO_FACE, ORDER, Ints
from recorder.solver.compiling import kernel
from recorder.solver.tables import Tables
from schemas.cards import CHARACTERS
from schemas.rules import Rules

# Rows of a position. By face: the loose cards, and the most that a winning hand may use.
HELD, LIMIT = 0, 1
# By layer: the cards in its meld, and their 胡.
MELDED, MELD_HU = 2, 3
# The last row has the cards short of a full hand, the 胡 to reach, the 主精 rule, and how many
# loose cards a winning hand has.
TOTALS = 4
SHORT, NEEDED, MOST_HELD, LOOSE = range(4)

_END: Final = 255
_BYTE: Final = INDEX | {"end": _END}


def encode(hand: Hand, seen: Iterable[str], rules: Rules | None = None) -> bytes:
    """A position as bytes, which are quick to build and to pass to a kernel, for `decode`.

    It has three parts, with _END between them: the 胡 to reach, the 主精 rule and the melds; the
    loose cards; and the cards that are out of reach. Without rules, any hand that is 圆 wins.
    """
    gone = tuple(seen)
    melds: list[int] = []
    black_duis = 0
    for meld in hand.melds:
        character, hu = meld.character, 0
        gone += meld.cards
        if rules:
            flowers = sum([card not in CHARACTERS for card in meld.cards])
            hu = set_hu(meld.kind, character, flowers, rules)
            black_duis += is_black_dui(meld.kind, character, rules)
        melds += (ORDER.index(character), len(meld.cards), hu)
    needed = max(0, rules.min_hu - black_duis // BLACK_DUIS_PER_HU) if rules else 0
    most_held = rules is not None and rules.main_jing == "most_held"
    keys = ("end", *hand.cards, "end", *gone)
    return bytes((needed, most_held, *melds, *itemgetter(*keys)(_BYTE)))


@kernel
def decode(encoded: bytes, tables: Tables) -> Ints:
    position = np.zeros((TOTALS + 1, NO_FACE + 1), np.int64)
    position[TOTALS, SHORT] = tables.full_size
    position[TOTALS, NEEDED] = encoded[0]
    position[TOTALS, MOST_HELD] = encoded[1]
    at = 2
    while encoded[at] != _END:
        position[MELDED, encoded[at]] = encoded[at + 1]
        position[MELD_HU, encoded[at]] = encoded[at + 2]
        position[TOTALS, SHORT] -= 3
        at += 3
    position[TOTALS, LOOSE] = position[TOTALS, SHORT]
    at += 1
    while encoded[at] != _END:
        position[HELD, encoded[at]] += 1
        position[TOTALS, SHORT] -= 1
        at += 1
    for gone in range(at + 1, len(encoded)):
        position[LIMIT, encoded[gone]] -= 1
    for face in range(NO_FACE):
        position[LIMIT, face] = max(position[LIMIT, face] + tables.deck[face], position[HELD, face])
    return position
