"""Tight bounds on the 胡, for hard positions: backward dynamic programming along the chain.

`fillings.hu_bounds` is quick because it ignores shape: it keeps every card held and adds the best
ones. Where many 胡 are needed that cuts almost nothing, and the DAG grows to millions of edges. A
ceiling counts only real ways to finish the hand, and takes a table whose size the deck fixes.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from recorder.hands.groups import FULL_SIZE
from recorder.solver.chain import LAYERS, WILD_FACE, Ints
from recorder.solver.compiling import as_index, as_int, kernel
from recorder.solver.contest import CHOSEN, contest_after
from recorder.solver.fillings import (
    HOLED,
    LACK,
    MOST_FILLINGS,
    MOST_SENTENCES,
    OWN_HU,
    PACKED,
    SIZE,
    STRENGTH,
    WILDS,
    list_fillings,
)
from recorder.solver.position import LIMIT
from recorder.solver.tables import MOST_WILDS, Tables

Bytes = NDArray[np.uint8]
Offsets = NDArray[np.int32]

#: A block has a row for every three cards still to place, and a column for the cards that those
#: lack. Its rows lie end to end, so that adding a filling to a whole block is one shift.
WIDTH: Final = FULL_SIZE + 1
_BLOCK: Final = (FULL_SIZE // 3 + 1) * WIDTH
#: What a state has beside the chain's: the 别杠 used, the contest, and whether the 口 is made.
_KINDS: Final = (MOST_WILDS + 1) * 2 * CHOSEN * 2
#: The entry for no 胡 to come. There can be less: a hole takes back the 胡 of its red sentence.
NO_HU: Final = 8
#: The greatest entry, far above any `min_hu`. Two of it fit in a byte.
_TOP: Final = 127


@kernel
def kind_of(state: int, used: int, contest: int, holed: int) -> int:
    """Where `hu_ceilings` lists a state's block."""
    return state * _KINDS + (used * 2 * CHOSEN + contest) * 2 + holed


@kernel
def hu_ceilings(
    position: Ints, tables: Tables, chain: int, strongest: int
) -> tuple[Offsets, Bytes]:
    """By `kind_of`, where a state's block begins; and the blocks, of which the first is all zeros.

    An entry is NO_HU plus the most 胡 to come, or 0 if the hand cannot be finished so. Strengths
    above `strongest` count as equal in the contest for 主精: with 1 the table is small and may be
    too high, and with STRONGEST it is exact.
    """
    by_layer, cap, last_jing = tables.by_layer, tables.cap, tables.last_jing
    first_state, first_step = tables.first_state, tables.first_step
    step_to, step_sentences = tables.step_to, tables.step_sentences
    base = first_state[chain, 0]
    states = first_state[chain, LAYERS + 1] - base
    contested = first_state[chain, last_jing + 1] - first_state[chain, tables.first_jing + 1]
    most_blocks = 1 + 2 * states + contested * (MOST_WILDS + 1) * (2 * strongest + 1) * 2
    offsets, blocks = np.zeros(states * _KINDS, np.int32), np.empty(most_blocks * _BLOCK, np.uint8)
    # By block, the fewest cards that finish its hands. The others have threes more.
    fewest = np.zeros(most_blocks, np.int64)
    for at in range(2 * _BLOCK):
        blocks[at] = NO_HU * (at == _BLOCK)
    offsets[kind_of(states - 1, as_int(0), as_int(0), as_int(1))], free = _BLOCK, 2 * _BLOCK
    fillings = np.empty((MOST_FILLINGS, PACKED + 1), np.int64)
    for layer in range(LAYERS - 1, -1, -1):
        within = tables.first_jing < layer <= last_jing
        for job in range((position[LIMIT, WILD_FACE] * within + 1) * (MOST_SENTENCES + 1)):
            used, sentences = job // (MOST_SENTENCES + 1), job % (MOST_SENTENCES + 1)
            count = list_fillings(
                position, by_layer, cap, last_jing, layer, sentences, used, fillings
            )
            for state in range(first_state[chain, layer], first_state[chain, layer + 1]):
                for step in range(first_step[state], first_step[state + 1]):
                    for filling in range(count if step_sentences[step] == sentences else 0):
                        strength = min(fillings[filling, STRENGTH], strongest)
                        size, hole = fillings[filling, SIZE], fillings[filling, HOLED]
                        for way in range(4 * (2 * strongest + 1 if within else 1)):
                            holed, main, contest = way & 1, way >> 1 & 1, way >> 2
                            contest += (CHOSEN - strongest) * (contest > strongest)
                            now = contest_after(contest, strength, main, layer < last_jing)
                            if now < 0 or holed + hole > 1:
                                continue
                            wilds = fillings[filling, WILDS]
                            then = offsets[kind_of(step_to[step] - base, wilds, now, holed + hole)]
                            cards = fewest[then // _BLOCK] + size
                            if not then or cards > FULL_SIZE:
                                continue
                            kind = kind_of(state - base, used, contest, holed)
                            if not offsets[kind]:
                                offsets[kind], fewest[free // _BLOCK] = free, cards
                                for at in range(as_index(free), as_index(free + _BLOCK)):
                                    blocks[at] = 0
                                free += _BLOCK
                            block = offsets[kind]
                            fewest[block // _BLOCK] = min(fewest[block // _BLOCK], cards)
                            hu = fillings[filling, OWN_HU] * (1 + main * tables.main_jing_extra)
                            to = cards // 3 * WIDTH + fillings[filling, LACK]
                            _raise(
                                blocks[block + to : block + _BLOCK],
                                blocks[then + (cards - size) // 3 * WIDTH :],
                                min(hu, _TOP),
                            )
    return offsets, blocks


@kernel
def _raise(entries: Bytes, later: Bytes, hu: int) -> None:
    """Raise each entry to the later one plus `hu`.

    All is in bytes, so that it is vectorized. A negative `hu` wraps round twice, and so subtracts.
    """
    gain, top, none = np.uint8(hu), np.uint8(_TOP), np.uint8(0)
    for at in range(len(entries)):
        reached = min(np.uint8(later[at] + gain), top) if later[at] else none
        entries[at] = max(entries[at], reached)
