"""Labels for the house rules and their values, for forms and summaries."""

from typing import Final, NamedTuple

from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules, preset_of


class HouseRule(NamedTuple):
    label: Message
    #: The words for each value. Empty for a number.
    choices: dict[bool | int | str, Message]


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
        {
            "standard": Message("Standard: 8 and 9"),
            "high": Message("High: 9 and 12"),
            "highest": Message("Highest: 12 also for a flower and two 别杠"),
        },
    ),
    "zhao_table": HouseRule(
        Message("Worth of a 招"),
        {"twice_dui": Message("Twice a 对"), "as_tong": Message("The same as a 统")},
    ),
    "seats": HouseRule(Message("Players in a game"), {3: Message("Three"), 2: Message("Two")}),
    "wilds": HouseRule(
        Message("别杠 in the deck"),
        {2: Message("Two 别杠"), 1: Message("One 别杠"), 0: Message("No 别杠")},
    ),
    "jing": HouseRule(
        Message("Which cards are 精"),
        {"three": Message("三, 五 and 七"), "five": Message("乙 and 九 too (五精)")},
    ),
    "max_dui": HouseRule(Message("Most 对 for one player"), {}),
    "black_dui_bonus": HouseRule(
        Message("Three black 对"), {True: Message("Add 1 胡"), False: Message("Add nothing")}
    ),
    "hidden_wild": HouseRule(
        Message("别杠 face up"), {False: Message("Allowed"), True: Message("Never (别字不下地)")}
    ),
    "regroup_tong": HouseRule(
        Message("Face-down 统 at the win"),
        {False: Message("Stay as they lie"), True: Message("May be laid again (换统)")},
    ),
    "points": HouseRule(
        Message("From 胡 to points"),
        {
            "ladder": Message("One more for every 5 胡 (爬坡)"),
            "per_hu": Message("A point for each 胡 (一胡一分)"),
            "round_up": Message("The 胡, up to a multiple of 5 (逢一就包)"),
            "round_nearest": Message("The 胡, to the nearest 5 and at least 20 (二舍三入)"),
        },
    ),
}
PRESET_LABELS: Final = {
    "source": Message("Traditional rules"),
    "common": Message("Common rules"),
    "jingzhou": Message("荆州 rules"),
    "five_jing": Message("五精 rules"),
}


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
