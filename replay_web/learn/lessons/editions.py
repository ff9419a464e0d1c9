"""One version of a lesson, with the tasks that present and grade its steps."""

from functools import cache
from typing import Final

from flask import url_for

from replay_web.learn.lessons.content_keys import course_keys
from schemas.lesson import Lesson
from tutorials.course import built_in_lessons, course
from tutorials.grading import AnyTask, task_of

BUILT_IN_VERSION: Final = 0


class Edition:
    """One version of a lesson. It is cached between requests, so each step is solved only once."""

    def __init__(self, lesson_id: str, version: int, lesson: Lesson, keys: dict[str, str]) -> None:
        self.id, self.version, self.lesson = lesson_id, version, lesson
        #: By step id, in the lesson's order: the key under which progress and attempts are stored.
        #: A step has the same key in each version in which it is the same exercise.
        self.keys = {step.id: keys[step.id] for step in lesson.steps}
        self._tasks: dict[str, AnyTask] = {}

    @property
    def url(self) -> str:
        return url_for("lessons.lesson_page", lesson_id=self.id)

    def task(self, step_id: str) -> AnyTask | None:
        if step_id not in self._tasks and (step := self.lesson.step(step_id)):
            self._tasks[step_id] = task_of(self.lesson, step)
        return self._tasks.get(step_id)


@cache
def built_in() -> dict[str, Edition]:
    """The course and then the earlier one, by id."""
    return {
        name: Edition(name, BUILT_IN_VERSION, lesson, course_keys(name, lesson))
        for name, lesson in built_in_lessons().items()
    }


def course_editions() -> list[Edition]:
    """The course, in order."""
    return [built_in()[name] for name in course()]
