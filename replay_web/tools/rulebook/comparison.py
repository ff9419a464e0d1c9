"""Each house rule side by side: its values, the presets that have each, and what each counts."""

from functools import lru_cache
from typing import Final, NamedTuple

from recorder.hands.notation import parse_hand
from recorder.scoring.hu_table import Group
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import Tally
from recorder.wording.house_rules import HOUSE_RULES
from schemas.rules import PRESETS, Rules

#: For a house rule that changes a count, cards that show it.
_CARDS: Final = {
    "main_jing": "花七十土 花七八九 对:三三三",
    "wild_table": "花五别杠别杠",
    "zhao_table": "招:五五五花五",
    "jing": "九九花九",
    "black_dui_bonus": "对:二二二 对:土土土 对:十十十",
}


class Value(NamedTuple):
    value: bool | int | str
    presets: list[str]
    #: What the example counts when only this rule differs from the traditional ones.
    hu: int | None


class Comparison(NamedTuple):
    #: The example, if the rule has one.
    groups: tuple[Group, ...]
    values: list[Value]


@lru_cache(maxsize=256)
def comparison(name: str, own: bool | int | str) -> Comparison:
    """A rule that is a number lists only the presets' values, and the reader's `own`."""
    of_presets = {key: getattr(preset, name) for key, preset in PRESETS.items()}
    values = [
        Value(
            value,
            [key for key, theirs in of_presets.items() if theirs == value],
            _count(name, value).hu if name in _CARDS else None,
        )
        for value in dict.fromkeys([*of_presets.values(), *HOUSE_RULES[name].choices, own])
    ]
    return Comparison(_count(name, values[0].value).groups if name in _CARDS else (), values)


def _count(name: str, value: object) -> Tally:
    rules = Rules.model_validate({name: value})
    return count_so_far(parse_hand(_CARDS[name], rules=rules), rules).tally
