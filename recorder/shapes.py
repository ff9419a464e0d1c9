"""Every way in which loose characters split wholly into 句, 坎 and one 口.

Counts are packed into one integer, four bits to a character, so that taking a group out is a
subtraction. The top bit of each field is a guard: it is borrowed when a character runs short.
"""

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
#: By place in ORDER, the packed groups whose earliest character is there.
GROUPS_FROM: Final = [_starting_with(character, _GROUPS) for character in ORDER]
_ALL_FROM: Final = [_starting_with(character, _GROUPS + _KOUS) for character in ORDER]


def splits(packed: int) -> list[tuple[Shape, ...]]:
    """The arrangements of packed characters with exactly one 口. The cap is not applied."""
    found: list[tuple[Shape, ...]] = []
    _split(packed, _ALL_FROM, -1, 0, (), found)
    return found


def _split(
    left: int,
    choices: list[list[tuple[int, Shape]]],
    last_place: int,
    last_choice: int,
    taken: tuple[Shape, ...],
    found: list[tuple[Shape, ...]],
) -> None:
    if not left:
        if choices is GROUPS_FROM:
            found.append(taken)
        return
    place = ((left & -left).bit_length() - 1) >> 2
    guarded = left | GUARDS
    # Groups of one place are taken in their listed order, so no arrangement is found twice.
    first = last_choice if place == last_place else 0
    for choice, (packed, shape) in enumerate(choices[place]):
        if choice >= first and (guarded - packed) & GUARDS == GUARDS:
            rest = GROUPS_FROM if shape[0] == "kou" else choices
            _split(left - packed, rest, place, choice, (*taken, shape), found)
