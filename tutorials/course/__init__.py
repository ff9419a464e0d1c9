"""The built-in course: ordinary lesson files, named `NUMBER-ID.json`."""

from functools import cache
from pathlib import Path

from schemas.lesson import Lesson
from tutorials.grading import read_lesson


@cache
def course() -> dict[str, Lesson]:
    """The lessons by id, in teaching order. Progress is stored by id, so never change one."""
    files = sorted(Path(__file__).parent.glob("*.json"))
    return {file.stem.partition("-")[2]: read_lesson(file.read_bytes()) for file in files}
