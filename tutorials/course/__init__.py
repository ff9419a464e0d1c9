"""The built-in course: ordinary lesson files, named `NUMBER-ID.json`."""

from functools import cache
from pathlib import Path
from typing import Final

from schemas.lesson import Lesson
from schemas.rules import Rules
from tutorials.grading import read_lesson

#: By lesson id: the house rules that would make something in it untrue. All are traditional here.
RULES_TAUGHT: Final[dict[str, tuple[str, ...]]] = {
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
    "first-game": tuple(Rules.model_fields),
}


@cache
def course() -> dict[str, Lesson]:
    """The lessons by id, in teaching order. Progress is stored by id, so never change one."""
    files = sorted(Path(__file__).parent.glob("*.json"))
    return {file.stem.partition("-")[2]: read_lesson(file.read_bytes()) for file in files}


def built_in_lessons() -> dict[str, Lesson]:
    """Every lesson that comes with the program, by id."""
    return course()
