"""The characters as a chain of layers, and every way to lay sentences along it.

Only sentences link characters, so all that a layer needs to know of the earlier ones is how many
cards the sentences already begun still claim from each later character. That is a state.

A 口 is a ninth group with a hole: a sentence or a 坎 that lacks one card.
"""

from itertools import product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from recorder.hands.groups import SENTENCES
from schemas.cards import COPIES, FACES, FLOWERED, JING, WILD

Ints = NDArray[np.int64]

#: Ordered so that few sentences are open at once.
ORDER: Final = "孔己乙二化千三四五六七土十子八九上大人可知礼"
LAYERS: Final = len(ORDER)
INDEX: Final = {face: index for index, face in enumerate(FACES)}
WILD_FACE: Final = INDEX[WILD]
#: The flowered face of a character that has none. The deck holds no copy of it.
NO_FACE: Final = len(FACES)

PLAIN: Final = np.array([INDEX[character] for character in ORDER])
FLOWER: Final = np.array([INDEX.get(f"花{character}", NO_FACE) for character in ORDER])
IN_DECK: Final = np.array([*(COPIES[face] for face in FACES), 0])
IS_JING: Final = np.array([character in JING for character in ORDER])
FIRST_JING: Final = min(map(ORDER.index, JING))
LAST_JING: Final = max(map(ORDER.index, JING))

#: Three of one sentence are also three 坎, which score more, unless the cap forbids them. So the
#: narrow chain has each sentence at most twice, and the wide one has all that the deck allows.
NARROW, WIDE = 0, 1
#: For each 精 of each sentence: its layer, and the layers of the other two characters.
JING_SENTENCES: Final = np.array(
    [
        [ORDER.index(jing), *(ORDER.index(other) for other in sentence if other != jing)]
        for sentence in SENTENCES
        for jing in JING
        if jing in sentence
    ]
)


def _most_in_sentences(character: str) -> int:
    flowers = COPIES[f"花{character}"] if f"花{character}" in FLOWERED else 0
    hole = 1
    return COPIES[character] + flowers + COPIES[WILD] * (character in JING) + hole


def _chains() -> tuple[Ints, Ints, Ints]:
    most = {character: _most_in_sentences(character) for character in ORDER}
    first_states: list[list[int]] = []
    first_steps: list[int] = []
    steps: list[tuple[int, int]] = []
    for repeats in (2, max(most.values())):
        states: list[tuple[str, ...]] = [()]
        first_states.append([len(first_steps)])
        for character in ORDER:
            begun = [s for s in SENTENCES if min(s, key=ORDER.index) == character]
            following: dict[tuple[str, ...], int] = {}
            base = len(first_steps) + len(states)
            for state in states:
                first_steps.append(len(steps))
                for counts in product(range(repeats + 1), repeat=len(begun)):
                    claimed = "".join((*state, *map(str.__mul__, begun, counts)))
                    if all(claimed.count(other) <= most[other] for other in set(claimed)):
                        after = tuple(sorted(claimed.replace(character, "")))
                        to = base + following.setdefault(after, len(following))
                        steps.append((to, claimed.count(character)))
            states = list(following)
            first_states[-1].append(base)
        first_steps.append(len(steps))
        first_states[-1].append(len(first_steps))
    return np.array(first_states), np.array([*first_steps, len(steps)]), np.array(steps)


#: By chain and layer, its first state; by state, its first step; and by step, the next state and
#: how many sentences hold this layer's character.
FIRST_STATE, FIRST_STEP, STEPS = _chains()
