"""A hand, the seen cards and the 胡 table as the numbers that the kernels read."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

import numpy as np

from recorder.hands.groups import FULL_SIZE, RED_SENTENCES, Hand
from recorder.scoring.hu_table import (
    BLACK_DUIS_PER_HU,
    is_black_dui,
    score_group,
    set_hu,
    single_hu,
)
from recorder.solver.compiling import kernel
from recorder.solver.layout import IN_DECK, INDEX, LAYERS, NO_FACE, ORDER, Ints
from schemas.cards import CHARACTERS
from schemas.rules import Rules

# Rows of a position. By face: the loose cards, and the most that a winning hand may use.
HELD, LIMIT = 0, 1
# By layer: the cards in its meld, and their 胡.
MELDED, MELD_HU = 2, 3
# The last row has the cards short of a full hand, the 胡 to reach, and the 主精 rule.
WHOLE = 4
SHORT, NEEDED, MOST_HELD = 0, 1, 2

# Columns of the table of values, by layer. The first four are a 坎 by its flowers.
SINGLE, SINGLE_FLOWER, SENTENCE, HOLE = 4, 5, 6, 7

_face: Final = INDEX.__getitem__
_END: Final = 255


def encode(hand: Hand, seen: Iterable[str], rules: Rules | None = None) -> bytes:
    """A position in brief, for `decode`. Without rules, any hand that is 圆 wins."""
    gone = bytes(map(_face, seen))
    melds: list[int] = []
    black_duis = 0
    for meld in hand.melds:
        character, hu = meld.character, 0
        gone += bytes(map(_face, meld.cards))
        if rules:
            flowers = sum([card not in CHARACTERS for card in meld.cards])
            hu = set_hu(meld.kind, character, flowers, rules)
            black_duis += is_black_dui(meld.kind, character)
        melds += (ORDER.index(character), len(meld.cards), hu)
    needed = max(0, rules.min_hu - black_duis // BLACK_DUIS_PER_HU) if rules else 0
    most_held = rules is not None and rules.main_jing == "most_held"
    return bytes((needed, most_held, *melds, _END, *map(_face, hand.cards), _END)) + gone


@kernel
def decode(brief: bytes) -> Ints:
    position = np.zeros((WHOLE + 1, NO_FACE + 1), np.int64)
    position[WHOLE, SHORT] = FULL_SIZE
    position[WHOLE, NEEDED] = brief[0]
    position[WHOLE, MOST_HELD] = brief[1]
    at = 2
    while brief[at] != _END:
        position[MELDED, brief[at]] = brief[at + 1]
        position[MELD_HU, brief[at]] = brief[at + 2]
        position[WHOLE, SHORT] -= 3
        at += 3
    at += 1
    while brief[at] != _END:
        position[HELD, brief[at]] += 1
        position[WHOLE, SHORT] -= 1
        at += 1
    for gone in range(at + 1, len(brief)):
        position[LIMIT, brief[gone]] -= 1
    for face in range(NO_FACE):
        position[LIMIT, face] = max(position[LIMIT, face] + IN_DECK[face], position[HELD, face])
    return position


def hu_table(rules: Rules) -> Ints:
    """What each character is worth in a 坎 and singly, and what its sentences add."""
    return _hu_table(rules.wild_table)


@lru_cache
def _hu_table(wild_table: str) -> Ints:
    rules = Rules.model_validate({"wild_table": wild_table})
    table = np.zeros((LAYERS, HOLE + 1), np.int64)
    for row, character in zip(table, ORDER, strict=True):
        row[:SINGLE] = [set_hu("kan", character, flowers, rules) for flowers in range(SINGLE)]
        row[SINGLE] = single_hu(character, False)
        row[SINGLE_FLOWER] = single_hu(character, True)
    for sentence in RED_SENTENCES:
        hu = score_group("ju", tuple(sentence), sentence, None, rules).hu
        layers = [ORDER.index(character) for character in sentence]
        table[min(layers), SENTENCE] = hu
        table[layers, HOLE] = hu
    return table
