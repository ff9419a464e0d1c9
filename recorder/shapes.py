"""Every way in which loose characters split wholly into 句, 坎 and one 口.

Counts are packed into one integer, four bits to a character, so that taking a group out is a
subtraction. The top bit of each field is a guard: it is borrowed when a character runs short.

Nothing is searched. Modulo 3 a 坎 is nothing and the sentences are independent, so the counts say
how many times each sentence is used, and what they leave over says which the 口 can be.
"""

from functools import cache
from typing import Final, NamedTuple

from recorder.groups import SENTENCE_KOUS, SENTENCES, Kind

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


def _starting_with(character: str, shapes: list[Shape]) -> list[tuple[int, Shape]]:
    return [
        (pack(shape.characters), shape)
        for shape in shapes
        if min(shape.characters, key=ORDER.index) == character
    ]


_GROUPS: Final = [Shape("kan", c * 3) for c in ORDER] + [Shape("ju", s) for s in SENTENCES]
_KOUS: Final = [Shape("kou", kou) for kou in (*(c * 2 for c in ORDER), *SENTENCE_KOUS)]
SHAPES: Final = _GROUPS + _KOUS
#: By place in ORDER, the packed groups whose earliest character is there.
GROUPS_FROM: Final = [_starting_with(character, _GROUPS) for character in ORDER]
_LISTED: Final = {
    shape: rank
    for rank, shape in enumerate(
        shape for character in ORDER for _, shape in _starting_with(character, SHAPES)
    )
}
_JUS: Final = [Shape("ju", sentence) for sentence in SENTENCES]
#: How many sentences come before the runs of numbers, and how many there are.
_WORDS, _ALL = SENTENCES.index("乙二三"), len(SENTENCES)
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


def _reduced(code: int) -> bytes:
    return (code >> _COUNT_BITS).to_bytes(len(ORDER)).translate(_MODULO_3)


def _kous_by_leftover() -> dict[bytes, list[tuple[int, Shape]]]:
    kous: dict[bytes, list[tuple[int, Shape]]] = {}
    for kou in _KOUS:
        code = sum(CODE[character] for character in kou.characters)
        kous.setdefault(_reduced(code)[_ALL:], []).append((code, kou))
    return kous


_KOUS_LEAVING: Final = _kous_by_leftover()


@cache
def _sentences(first: int, times: bytes) -> tuple[int, tuple[Shape, ...]]:
    """Some of the sentences, each so many times: their packed cards, and their shapes in order."""
    jus = [ju for ju, n in zip(_JUS[first:], times, strict=False) for _ in range(n)]
    return sum(pack(ju.characters) for ju in jus), tuple(sorted(jus, key=_LISTED.__getitem__))


def splits(code: int) -> list[tuple[Shape, ...]]:
    """The arrangements of coded characters as 坎, 句 and one 口, in that order, cap aside."""
    found: list[tuple[Shape, ...]] = []
    guarded = code | GUARDS
    for kou_code, kou in _KOUS_LEAVING.get(_reduced(code)[_ALL:], ()):
        left = guarded - kou_code
        if left & GUARDS == GUARDS:
            times = _reduced(left)
            in_words, words = _sentences(0, times[:_WORDS])
            in_runs, runs = _sentences(_WORDS, times[_WORDS:_ALL])
            left -= in_words + in_runs
            if left & GUARDS == GUARDS:
                _finish(left & _COUNTS, (*words, *runs, kou), found)
    return found


def _finish(threes: int, taken: tuple[Shape, ...], found: list[tuple[Shape, ...]]) -> None:
    """What is left comes in threes: each is a 坎, or three of them are one sentence three times."""
    kans, left = [], threes
    while left:
        packed, kan = _KAN_AT[left.bit_length()]
        left -= packed
        kans.append(kan)
    kans.reverse()
    found.append((*kans, *taken))
    if len(kans) >= 3:
        # Three and six both have the bit of two.
        for twos in _TWICE:
            if threes & twos == twos:
                jus = sorted((*taken[:-1], *[_TWICE[twos]] * 3), key=_LISTED.__getitem__)
                _finish(threes - twos // 2 * 3, (*jus, taken[-1]), found)
