"""Labels for the house rules and their values, for forms and summaries."""

from functools import lru_cache
from typing import Any, Final, NamedTuple

from schemas.messages import Joined, Message
from schemas.reading import shorten
from schemas.rules import DEFAULT_RULES, PRESETS, Rules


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
#: Each preset in words that need none of our names for the rules.
PRESET_LINES: Final = {
    "source": Message("You win only on a card that you draw. 17 胡 is 1 point, 22 is 2."),
    "common": Message("You may win on a discard too, and 招 and flowers count for more."),
    "jingzhou": Message("Like the common rules, but two 对 at most, and 别杠 is never shown."),
    "five_jing": Message("乙 and 九 count like 三, 五 and 七, and every 胡 is a point."),
}
# What a summary says of a value. Each stands by itself, without its rule's label.
_PHRASES: Final[dict[str, dict[bool | int | str, Message]]] = {
    "seats": {2: Message("two players"), 3: Message("three players")},
    "win_on_discard": {False: Message("no 点炮"), True: Message("点炮 allowed")},
    "fan_on_discard": {False: Message("no 泛 on a discard"), True: Message("泛 on a discard")},
    "main_jing": {
        "most_held": Message("主精 by most held"),
        "best_score": Message("主精 by best score"),
    },
    "wild_table": {
        "standard": Message("standard 胡 for flowers"),
        "high": Message("high 胡 for flowers"),
        "highest": Message("highest 胡 for flowers"),
    },
    "zhao_table": {"twice_dui": Message("招 twice a 对"), "as_tong": Message("招 counts as 统")},
    "wilds": {0: Message("no 别杠"), 1: Message("one 别杠"), 2: Message("two 别杠")},
    "jing": {"three": Message("乙 and 九 not 精"), "five": Message("乙 and 九 are 精")},
    "max_dui": {0: Message("no 对"), DEFAULT_RULES.max_dui: Message("any number of 对")},
    "black_dui_bonus": {
        False: Message("no bonus for black 对"),
        True: Message("1 胡 for three black 对"),
    },
    "hidden_wild": {False: Message("别杠 may be shown"), True: Message("别杠 never shown")},
    "regroup_tong": {False: Message("no 换统"), True: Message("换统 allowed")},
    "points": {
        "ladder": Message("points by 爬坡"),
        "per_hu": Message("a point for each 胡"),
        "round_up": Message("胡 rounded up to 5"),
        "round_nearest": Message("胡 rounded to the nearest 5"),
    },
}
_UNKNOWN_NAMED: Final = 3


def differences(rules: Rules, base: Rules = DEFAULT_RULES) -> dict[str, Any]:
    """Each rule that is not as in `base`, with its value."""
    return {name: value for name, value in rules.stated.items() if value != getattr(base, name)}


def nearest_preset(rules: Rules) -> str:
    """The preset that differs in the fewest rules. Of two, the one that is listed first."""
    return min(PRESETS, key=lambda name: len(differences(rules, PRESETS[name])))


def name_rule(name: str, value: Any) -> Message:
    """One rule's value as a short phrase."""
    if name == "min_hu":
        return Message("{n} 胡 to win", n=value)
    return _PHRASES[name].get(value) or Message("at most {n} 对", n=value)


@lru_cache(maxsize=256)
def describe_rules(rules: Rules) -> Message:
    """The nearest preset's name, what differs from it, and any rule that is not applied."""
    preset = nearest_preset(rules)
    text = PRESET_LABELS[preset]
    if changed := differences(rules, PRESETS[preset]):
        changes = Joined((name_rule(*change) for change in changed.items()), "clauses")
        text = Message("{preset} ({changes})", preset=text, changes=changes)
    if unknown := rules.unknown:
        names = [*map(shorten, unknown[:_UNKNOWN_NAMED]), *["…"] * (len(unknown) > _UNKNOWN_NAMED)]
        text = Message("{rules}; not applied: {names}", rules=text, names=Joined(names))
    return text
