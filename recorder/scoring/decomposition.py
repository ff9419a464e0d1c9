"""Every way in which loose characters split wholly into 句, 坎 and one 口.

Counts are packed into one integer, four bits to a character, so that taking a group out is a
subtraction. The top bit of each field is a guard: it is borrowed when a character runs short.

There is no search, only linear algebra modulo 3. As a vector of counts a 坎 is zero and the
sentences are linearly independent, so a hand's counts determine how often each sentence is used
(modulo 3), and the remainder determines which 口 are possible.
"""

from functools import cache
from typing import Final, NamedTuple

from recorder.hands.groups import SENTENCE_KOUS, SENTENCES, Kind

#: Characters of few sentences come first: they leave the fewest choices.
ORDER: Final = "上大人可知礼孔己化千土子乙二三四五六七八九十"
SHIFT: Final = {character: 4 * place for place, character in enumerate(ORDER)}
ONE: Final = {character: 1 << shift for character, shift in SHIFT.items()}
GUARDS: Final = 8 * sum(ONE.values())


class Shape(NamedTuple):
    """A group or 口 as characters alone."""

    kind: Kind
    characters: str


def pack(characters: str) -> int:
    return sum(ONE[character] for character in characters)


@cache
def _place(shape: Shape) -> int:
    return min(map(ORDER.index, shape.characters))


_GROUPS: Final = [Shape("kan", c * 3) for c in ORDER] + [Shape("ju", s) for s in SENTENCES]
_KOUS: Final = [Shape("kou", kou) for kou in (*(c * 2 for c in ORDER), *SENTENCE_KOUS)]
SHAPES: Final = _GROUPS + _KOUS
#: By place in ORDER, the packed groups whose earliest character is there.
GROUPS_FROM: Final = [
    [(pack(group.characters), group) for group in _GROUPS if _place(group) == place]
    for place in range(len(ORDER))
]
_JUS: Final = [Shape("ju", sentence) for sentence in SENTENCES]
#: The parts of a hand's residues: the six named sentences, the runs of numbers in two halves, and
#: the remainder. Each is short, so that a table of all its values is small.
_NAMED, _LOW_RUNS, _HIGH_RUNS, _LEFT_OVER = (
    slice(0, 6),
    slice(6, 10),
    slice(10, 14),
    slice(14, None),
)
_TWICE: Final = {2 * pack(ju.characters): ju for ju in _JUS}
_KAN_AT: Final = [groups[0] for groups in GROUPS_FROM for _ in range(4)]


def _residues(character: str) -> bytes:
    """One card as so many of each sentence, and then what is left of each character, modulo 3."""
    left, times = {other: int(other == character) for other in ORDER}, []
    for at, sentence in enumerate(SENTENCES):
        # Each sentence has a character that is in no later one, and that decides how many it is.
        own = next(c for c in sentence if c not in "".join(SENTENCES[at + 1 :]))
        times.append(left.pop(own))
        left.update({c: (left[c] - times[-1]) % 3 for c in sentence if c != own})
    return bytes((*times, *left.values()))


_COUNT_BITS: Final = 4 * len(ORDER)
_COUNTS: Final = 7 * sum(ONE.values())
_MODULO_3: Final = bytes(n % 3 for n in range(256))
#: A character's count with its residues above it. A hand's code is the sum of its characters'.
CODE: Final = {c: ONE[c] | int.from_bytes(_residues(c)) << _COUNT_BITS for c in ORDER}


def _reduced(code: int) -> tuple[bytes, bytes, bytes, bytes]:
    """How many of each sentence modulo 3, in three parts, and then what is left over."""
    times = (code >> _COUNT_BITS).to_bytes(len(ORDER)).translate(_MODULO_3)
    return times[_NAMED], times[_LOW_RUNS], times[_HIGH_RUNS], times[_LEFT_OVER]


class _Sentences(dict[bytes, tuple[int, tuple[Shape, ...]]]):
    """From one part of a hand's residues to its packed sentences and their shapes, 口 aside."""

    def __init__(self, first: int, in_kou: bytes) -> None:
        self.jus, self.in_kou = _JUS[first:], in_kou

    def __missing__(self, times: bytes) -> tuple[int, tuple[Shape, ...]]:
        counts = zip(self.jus, times, self.in_kou, strict=False)
        jus = sorted((ju for ju, n, less in counts for _ in range((n - less) % 3)), key=_place)
        self[times] = pack("".join(ju.characters for ju in jus)), tuple(jus)
        return self[times]


_Kou = tuple[int, Shape, _Sentences, _Sentences, _Sentences]


def _kous_by_leftover() -> dict[bytes, list[_Kou]]:
    kous: dict[bytes, list[_Kou]] = {}
    shared = cache(_Sentences)
    for kou in _KOUS:
        *parts, left_over = _reduced(sum(CODE[character] for character in kou.characters))
        named_jus, low, high = map(shared, (_NAMED.start, _LOW_RUNS.start, _HIGH_RUNS.start), parts)
        kous.setdefault(left_over, []).append((pack(kou.characters), kou, named_jus, low, high))
    return kous


_KOUS_LEAVING: Final = _kous_by_leftover()


def splits(code: int) -> list[tuple[Shape, ...]]:
    """The arrangements of coded characters as 坎, 句 and one 口, in that order, cap aside."""
    found: list[tuple[Shape, ...]] = []
    named_times, low_times, high_times, left_over = _reduced(code)
    guarded = code & _COUNTS | GUARDS
    for in_kou, kou, named_jus, low_runs, high_runs in _KOUS_LEAVING.get(left_over, ()):
        left = guarded - in_kou
        if left & GUARDS == GUARDS:
            named, low, high = named_jus[named_times], low_runs[low_times], high_runs[high_times]
            left -= named[0] + low[0] + high[0]
            if left & GUARDS == GUARDS:
                _split_threes(left ^ GUARDS, (*named[1], *low[1], *high[1], kou), found)
    return found


def splits_without_kou(code: int) -> list[tuple[Shape, ...]]:
    """As `splits`, for characters that make no 口: one is added, and then taken out again."""
    added = Shape("kou", ORDER[0] * 2)
    return [shapes[:-1] for shapes in splits(code + 2 * CODE[ORDER[0]]) if shapes[-1] == added]


def _split_threes(threes: int, taken: tuple[Shape, ...], found: list[tuple[Shape, ...]]) -> None:
    """Add to `found` each way to group the remaining counts, which are all multiples of three.

    Three of a character are a 坎. Three 坎 that spell a sentence are also three sentences.
    """
    kans, left = [], threes
    while left:
        packed, kan = _KAN_AT[left.bit_length()]
        left -= packed
        kans.append(kan)
    kans.reverse()
    found.append((*kans, *taken))
    if len(kans) >= 3:
        # A count here is 0, 3 or 6, so its bit of value 2 is set unless it is 0.
        for twos in _TWICE:
            if threes & twos == twos:
                jus = sorted((*taken[:-1], *[_TWICE[twos]] * 3), key=_place)
                _split_threes(threes - twos // 2 * 3, (*jus, taken[-1]), found)
