"""Which house rules bear on each built-in lesson. All of them teach the traditional rules."""

from typing import Final

from schemas.rules import Rules

_ALL: Final = tuple(Rules.model_fields)
_WHOLE_HAND: Final = ("jing", "main_jing", "zhao_table", "black_dui_bonus", "max_dui")
_WITH_WILDS: Final = (*_WHOLE_HAND, "wilds", "wild_table", "hidden_wild", "regroup_tong")

#: By lesson id: the house rules that would make something in it untrue.
RULES_TAUGHT: Final[dict[str, tuple[str, ...]]] = {
    "first-win": ("seats", "min_hu"),
    "red-cards": (),
    "kan-and-kou": (),
    "first-hu": (),
    "ready": (),
    "number-cards": (),
    "runs": (),
    "dui": ("max_dui", "win_on_discard"),
    "count-jing": ("jing",),
    "black-words": (),
    "whole-hand": (),
    "count-flowers": ("jing",),
    "double": ("jing", "main_jing"),
    "seventeen": ("jing", "main_jing", "min_hu", "points"),
    "count-dui": ("jing", "main_jing", "black_dui_bonus", "max_dui"),
    "zhao": ("jing", "zhao_table"),
    "tong": ("fan_on_discard", "regroup_tong"),
    "count-tong": (*_WHOLE_HAND, "regroup_tong"),
    "wild-card": _WITH_WILDS,
    "checkpoint": _WITH_WILDS,
    "whole-game": _ALL,
    "real-table": ("seats", "wilds", "min_hu"),
    # The earlier course
    "cards": ("seats",),
    "black-cards": ("jing",),
    "numbers": ("jing",),
    "flowers": ("jing", "wilds"),
    "sentences": (),
    "triples": (),
    "round": (),
    "turn": ("seats", "wilds", "max_dui", "hidden_wild", "win_on_discard"),
    "four-and-five": ("seats", "fan_on_discard", "regroup_tong"),
    "hu-in-hand": ("jing",),
    "hu-on-table": ("jing", "zhao_table", "black_dui_bonus", "max_dui"),
    "main-jing": ("jing", "main_jing"),
    "wild": ("jing", "wild_table", "main_jing", "wilds", "hidden_wild", "regroup_tong"),
    "winning": (
        "jing",
        "wilds",
        "zhao_table",
        "min_hu",
        "win_on_discard",
        "regroup_tong",
        "points",
    ),
    "discards": ("jing", "min_hu", "win_on_discard", "max_dui"),
    "first-game": _ALL,
}
