"""The state space of the solver's dynamic programming: the 22 characters as a chain of layers.

The solver builds a winning hand one character (one layer) at a time. Only sentences link
characters, so a layer needs to know just one thing about the earlier ones: which later cards the
sentences already begun still need. That is a state. A step leads from a state to one of the next
layer, by beginning some sentences at this character.

A 口 is treated as a ninth group with a hole: a sentence or a 坎 that lacks one card.
"""

from collections.abc import Mapping
from itertools import product
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recorder.hands.groups import SENTENCES
from schemas.cards import FACES, WILD

Ints = NDArray[np.int64]

#: The character of each layer, ordered so that few sentences are open at once.
ORDER: Final = "孔己乙二化千三四五六七土十子八九上大人可知礼"
LAYERS: Final = len(ORDER)
INDEX: Final = {face: index for index, face in enumerate(FACES)}
WILD_FACE: Final = INDEX[WILD]
#: The flowered face of a character that has none. The deck holds no copy of it.
NO_FACE: Final = len(FACES)
#: By layer, the indexes of its two faces.
PLAIN: Final = np.array([INDEX[character] for character in ORDER])
FLOWER: Final = np.array([INDEX.get(f"花{character}", NO_FACE) for character in ORDER])

#: Three of one sentence are also three 坎, which score more, unless the cap forbids them. So the
#: narrow chain has each sentence at most twice, and the wide one has all that the deck allows.
NARROW, WIDE = 0, 1


class Chains(NamedTuple):
    """The states and steps of both chains, as adjacency lists in compressed sparse row form."""

    #: By chain and layer, its first state.
    first_state: Ints
    #: By state, its first step.
    first_step: Ints
    #: By step: the state that it leads to, and how many sentences hold this layer's character.
    step_to: Ints
    step_sentences: Ints


def build_chains(supply: Mapping[str, int]) -> Chains:
    """The chains for a deck in which `supply[character]` cards can count as each character."""
    hole = 1
    most = {character: supply[character] + hole for character in ORDER}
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
                    needed = "".join((*state, *map(str.__mul__, begun, counts)))
                    if all(needed.count(other) <= most[other] for other in set(needed)):
                        after = tuple(sorted(needed.replace(character, "")))
                        to = base + following.setdefault(after, len(following))
                        steps.append((to, needed.count(character)))
            states = list(following)
            first_states[-1].append(base)
        first_steps.append(len(steps))
        first_states[-1].append(len(first_steps))
    step_to, step_sentences = map(np.array, zip(*steps, strict=True))
    return Chains(
        np.array(first_states), np.array([*first_steps, len(steps)]), step_to, step_sentences
    )
