"""One version of a lesson, with the tasks that present and grade its steps."""

import hashlib
import json
from functools import cache, cached_property
from typing import Final

from flask import url_for

from schemas.lesson import Lesson
from schemas.lesson_steps import ChoiceStep, Step
from tutorials.course import course
from tutorials.drafting.attachments import record_key
from tutorials.grading import AnyTask, task_of

BUILT_IN_VERSION: Final = 0
# The fields that an author may change without resetting learners' progress in the step.
_NOT_IN_KEY: Final = set("text picture hints explanation accept replies captions show_hu".split())


class Edition:
    """One version of a lesson. It is cached between requests, so each step is solved only once."""

    def __init__(self, lesson_id: str, version: int, lesson: Lesson) -> None:
        self.id, self.version, self.lesson = lesson_id, version, lesson
        self._tasks: dict[str, AnyTask] = {}

    @property
    def url(self) -> str:
        return url_for("lessons.lesson_page", lesson_id=self.id)

    def task(self, step_id: str) -> AnyTask | None:
        if step_id not in self._tasks and (step := self.lesson.step(step_id)):
            self._tasks[step_id] = task_of(self.lesson, step)
        return self._tasks.get(step_id)

    @cached_property
    def keys(self) -> dict[str, str]:
        """By step id, the key under which progress and attempts are stored.

        A key stays the same when its step is reworded or moved. It changes with the cards or the
        answer, so that a new exercise is never counted as done, nor shown with an old answer.
        """
        return {step.id: f"{step.id}:{self._digest(step)}" for step in self.lesson.steps}

    def _digest(self, step: Step) -> str:
        asked = step.model_dump(mode="json", exclude=_NOT_IN_KEY, exclude_defaults=True)
        asked["rules"] = (step.rules or self.lesson.rules).model_dump(exclude_defaults=True)
        if isinstance(step, ChoiceStep):
            asked["options"] = [option.right for option in step.options]
        if record := self.lesson.records.get(record_key(step) or ""):
            asked["record"] = record.model_dump(mode="json", include={"rules", "events"})
        return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:12]


@cache
def built_in() -> dict[str, Edition]:
    """The course, by id and in order."""
    return {name: Edition(name, BUILT_IN_VERSION, lesson) for name, lesson in course().items()}
