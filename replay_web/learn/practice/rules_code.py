"""House rules as the last part of an exercise's id, such as `m21s2`.

Each rule that is not at its default is a letter and a number. Stored results and shared links
hold these codes, so a letter or a number never changes its meaning.
"""

import re
from typing import Final

from schemas.rules import DEFAULT_RULES, Rules

#: By rule: its letter, and its values in the order of their numbers.
_CODES: Final[dict[str, tuple[str, tuple[object, ...]]]] = {
    "min_hu": ("m", tuple(range(61))),
    "win_on_discard": ("d", (False, True)),
    "fan_on_discard": ("f", (False, True)),
    "main_jing": ("a", ("most_held", "best_score")),
    "wild_table": ("t", ("standard", "high", "highest")),
    "zhao_table": ("z", ("twice_dui", "as_tong")),
    "seats": ("s", (None, None, 2, 3)),
    "wilds": ("w", (0, 1, 2)),
    "jing": ("j", ("three", "five")),
    "max_dui": ("x", tuple(range(9))),
    "black_dui_bonus": ("b", (False, True)),
    "hidden_wild": ("h", (False, True)),
    "regroup_tong": ("r", (False, True)),
    "points": ("p", ("ladder", "per_hu", "round_up", "round_nearest")),
}
_MEANINGS: Final = {
    f"{letter}{number}": (name, value)
    for name, (letter, values) in _CODES.items()
    for number, value in enumerate(values)
    if value is not None
}
_PARTS: Final = {meaning: part for part, meaning in _MEANINGS.items()}


def code_of(rules: Rules) -> str:
    """Empty for the default rules."""
    changed = (name for name in _CODES if getattr(rules, name) != getattr(DEFAULT_RULES, name))
    return "".join(_PARTS[name, getattr(rules, name)] for name in changed)


def rules_of(code: str) -> Rules | None:
    """None unless `code_of` writes this code, so that one exercise has one id."""
    parts = re.findall("[a-z][0-9]+", code)
    rules = Rules.model_validate(dict(_MEANINGS[part] for part in parts if part in _MEANINGS))
    return rules if code_of(rules) == code else None
