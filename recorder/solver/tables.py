"""The deck, the 精 and the 胡 table as arrays, which every kernel takes as an argument."""

from typing import Any, Final, NamedTuple

import numpy as np

from recorder.hands.groups import CAP, FULL_SIZE, RED_SENTENCES, SENTENCES, characters_of
from recorder.scoring.hu_table import (
    HU_PER_POINT,
    main_jing_extra,
    per_hu_table,
    plain_hu,
    set_hu,
    single_hu,
)
from recorder.solver.chain import LAYERS, ORDER, Ints, build_chains
from schemas.cards import FACES, WILD
from schemas.rules import Rules

# Columns of `Tables.by_layer`. Columns 0 to 3 are the 胡 of a 坎 with so many flowers. Then come
# the 胡 of a plain and of a flowered card, what a sentence that begins here adds, what a hole here
# takes off that, whether the character is a 精, whether 别杠 can stand for it, and the 胡 of a 坎
# of one flowered card and two 别杠.
SINGLE, SINGLE_FLOWER, SENTENCE, HOLE, IS_JING, TAKES_WILD, WILD_KAN = range(4, 11)

#: The kernels' arrays and bit fields have room for so many 别杠, and so many cards of a character.
MOST_WILDS: Final = 2
MOST_OF_A_CHARACTER: Final = 7


class Tables(NamedTuple):
    """All that the kernels know of the rules, but for what `position.encode` puts in a position."""

    #: By face, its copies in the deck.
    deck: Ints
    by_layer: Ints
    #: For each 精 of each sentence: its layer, and the layers of the other two characters.
    jing_sentences: Ints
    #: The first and the last layer that is a 精 or takes a 别杠.
    first_jing: int
    last_jing: int
    #: What each 胡 of the 主精's cards adds besides itself.
    main_jing_extra: int
    hu_per_point: int
    cap: int
    full_size: int
    # The fields of `chain.Chains`.
    first_state: Ints
    first_step: Ints
    step_to: Ints
    step_sentences: Ints


#: `Tables` as a plain tuple, which crosses from Python into a kernel several times faster.
PlainTables = tuple[Any, ...]


@per_hu_table
def tables_for(rules: Rules) -> PlainTables:
    setup = rules.setup
    supply = {
        character: sum(character in characters_of(card, rules) for card in setup.deck)
        for character in ORDER
    }
    if setup.copies[WILD] > MOST_WILDS or max(supply.values()) > MOST_OF_A_CHARACTER:
        raise ValueError("This deck has more 别杠 or more of a character than the solver can hold.")
    jing_layers = [ORDER.index(each) for each in (*setup.jing, *characters_of(WILD, rules))]
    jing_sentences = [
        [ORDER.index(jing), *(ORDER.index(other) for other in sentence if other != jing)]
        for sentence in SENTENCES
        for jing in setup.jing
        if jing in sentence
    ]
    tables = Tables(
        deck=np.array([setup.copies[face] for face in FACES]),
        by_layer=_by_layer(rules),
        jing_sentences=np.array(jing_sentences),
        first_jing=min(jing_layers),
        last_jing=max(jing_layers),
        main_jing_extra=main_jing_extra(1),
        hu_per_point=HU_PER_POINT,
        cap=CAP,
        full_size=FULL_SIZE,
        **build_chains(supply)._asdict(),
    )
    return tuple(tables)


def _by_layer(rules: Rules) -> Ints:
    table = np.zeros((LAYERS, WILD_KAN + 1), np.int64)
    for row, character in zip(table, ORDER, strict=True):
        row[:SINGLE] = [set_hu("kan", character, flowers, rules) for flowers in range(SINGLE)]
        row[SINGLE] = single_hu(character, False, rules)
        row[SINGLE_FLOWER] = single_hu(character, True, rules)
        row[IS_JING] = character in rules.setup.jing
        row[TAKES_WILD] = character in characters_of(WILD, rules)
        row[WILD_KAN] = set_hu("kan", character, 3, rules, wilds=2)
    for sentence in RED_SENTENCES:
        hu = plain_hu("ju", sentence, rules)
        layers = [ORDER.index(character) for character in sentence]
        table[min(layers), SENTENCE] = hu
        table[layers, HOLE] = hu
    return table
