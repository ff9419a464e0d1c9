"""The built-in course: ordinary lesson files, named `NUMBER-ID.json`.

`earlier/` has the lessons of the course before this one. They are off the map, and stay open under
their ids for the links, homework and progress that name them.
"""

from functools import cache
from pathlib import Path
from typing import Final

from schemas.lesson import Lesson
from tutorials.course.outline import PARTS, PRIOR_KNOWLEDGE
from tutorials.course.rules_taught import RULES_TAUGHT
from tutorials.grading import read_lesson

__all__ = [
    "PARTS",
    "PRIOR_KNOWLEDGE",
    "RULES_TAUGHT",
    "built_in_lessons",
    "course",
    "earlier_course",
    "placement_check",
]

_FOLDER: Final = Path(__file__).parent


@cache
def course() -> dict[str, Lesson]:
    """The lessons by id, in teaching order. Progress is stored by id, so never change one."""
    return _read_folder(_FOLDER)


@cache
def earlier_course() -> dict[str, Lesson]:
    return _read_folder(_FOLDER / "earlier")


def built_in_lessons() -> dict[str, Lesson]:
    """The course and then the earlier one, by id."""
    return course() | earlier_course()


@cache
def placement_check() -> Lesson:
    """The questions whose right answers let a learner skip lessons."""
    return read_lesson((_FOLDER / "placement.json").read_bytes())


def _read_folder(folder: Path) -> dict[str, Lesson]:
    files = sorted(folder.glob("[0-9]*.json"))
    return {file.stem.partition("-")[2]: read_lesson(file.read_bytes()) for file in files}
