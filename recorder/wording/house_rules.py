"""Labels for the house rules and their values, for forms and summaries."""

from typing import Final, NamedTuple

from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules, preset_of


class HouseRule(NamedTuple):
    label: Message
    #: The words for each value. Empty for a number.
    choices: dict[bool | str, Message]


HOUSE_RULES: Final = {
    "min_hu": HouseRule(Message("Least 胡 to win"), {}),
    "win_on_discard": HouseRule(
        Message("Winning card"),
        {False: Message("Own draw only"), True: Message("A discard too (点炮)")},
    ),
    "fan_on_discard": HouseRule(
        Message("Fifth card of a 统"),
        {False: Message("From the hand only"), True: Message("A discard too")},
    ),
    "main_jing": HouseRule(
        Message("Choice of 主精"),
        {"most_held": Message("The one held most"), "best_score": Message("The one scoring most")},
    ),
    "wild_table": HouseRule(
        Message("Three or four flowers"),
        {"standard": Message("Standard: 8 and 9"), "high": Message("High: 9 and 12")},
    ),
    "zhao_table": HouseRule(
        Message("Worth of a 招"),
        {"twice_dui": Message("Twice a 对"), "as_tong": Message("The same as a 统")},
    ),
}
PRESET_LABELS: Final = {"source": Message("Traditional rules"), "common": Message("Common rules")}


def describe_rules(rules: Rules) -> Message:
    """A preset's name, or each rule that differs from the defaults."""
    if preset := preset_of(rules):
        return PRESET_LABELS[preset]
    changes = (
        Message("{rule}: {value}", rule=rule.label, value=rule.choices.get(value, value))
        for name, rule in HOUSE_RULES.items()
        if (value := getattr(rules, name)) != getattr(DEFAULT_RULES, name)
    )
    return Joined(changes, "clauses")
