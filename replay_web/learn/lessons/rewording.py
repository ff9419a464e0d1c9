"""Telling an author's mended words from rewritten ones, and following options through an edit."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Final

from schemas.lesson_parts import Option, Text

#: How alike two texts must be, from 0 to 1, for one to pass as the other with a slip mended.
_ALIKE: Final = 0.8
#: Drawn cards, numbers and 不: changing one of these is a small edit, but no slip.
_FACTS: Final = re.compile(r"\[\[.*?\]\]|\d+|[一乙二两三四五六七八九十不没]|\bnot?\b|n[’']t\b")


def same_words(old: Text, new: Text) -> bool:
    """Adding or dropping a translation changes nothing."""
    return all(before == after for before, after in _by_language(old, new))


def only_mended(old: Text, new: Text) -> bool:
    """Whether the words look the same but for a slip. It is a guess, which the teacher may undo."""
    return all(
        _FACTS.findall(before) == _FACTS.findall(after)
        and SequenceMatcher(None, before.casefold(), after.casefold()).ratio() >= _ALIKE
        for before, after in _by_language(old, new)
    )


def _by_language(old: Text, new: Text) -> list[tuple[str, str]]:
    """The words in each language that both have, or else whatever each has."""
    shared = [pair for pair in ((old.zh, new.zh), (old.en, new.en)) if all(map(str.strip, pair))]
    pairs = shared or [(old.render("zh"), new.render("zh"))]
    return [(" ".join(before.split()), " ".join(after.split())) for before, after in pairs]


def option_places(old: Sequence[Option], new: Sequence[Option]) -> dict[int, int]:
    """By an old option's number, its number now. An option that is gone is left out.

    Options are known by their words. A right one that was rewritten is the new right one.
    """
    tests: tuple[Callable[[Option, Option], bool], ...] = (
        lambda a, b: a.right == b.right and same_words(a.text, b.text),
        lambda a, b: same_words(a.text, b.text),
        lambda a, b: a.right == b.right and only_mended(a.text, b.text),
        lambda a, b: a.right and b.right,
    )
    places: dict[int, int] = {}
    for is_same in tests:
        for before, option in enumerate(old):
            free = (at for at in range(len(new)) if at not in places.values())
            found = (at for at in free if is_same(option, new[at]))
            if before not in places and (after := next(found, None)) is not None:
                places[before] = after
    return places
