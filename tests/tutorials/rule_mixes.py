"""Seeded mixes of every house rule."""

from random import Random

from recorder.wording.house_rules import HOUSE_RULES
from schemas.rules import PRESETS, Rules

_NUMBERS = {"min_hu": (0, 11, 17, 17, 21, 30, 45, 60), "max_dui": (0, 1, 2, 3, 8)}


def mixes(count):
    """The presets, and so many random mixes."""
    chance = Random("mixes")
    values = {name: _NUMBERS.get(name) or list(rule.choices) for name, rule in HOUSE_RULES.items()}
    drawn = ({name: chance.choice(each) for name, each in values.items()} for _ in range(count))
    return [*PRESETS.values(), *map(Rules.model_validate, drawn)]
