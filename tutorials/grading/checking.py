"""Whether a lesson can be taught: every position is legal, and every exercise has an answer."""

from typing import NamedTuple

from recorder.game.replay import verify
from schemas.errors import HuapaiError
from schemas.lesson import Lesson
from schemas.lesson_steps import Step
from schemas.messages import Message
from tutorials.grading.kinds import task_of


class Fault(NamedTuple):
    """`step` is the id of the step at fault, or None for the lesson as a whole."""

    step: str | None
    message: Message

    @property
    def placed(self) -> Message:
        """The message, with the step that it is about."""
        if self.step is None:
            return self.message
        return Message("Step “{id}”: {problem}", id=self.step, problem=self.message)


def check_step(lesson: Lesson, step: Step) -> Message | None:
    """The step's first fault, if it has one."""
    try:
        task_of(lesson, step).check()
    except HuapaiError as error:
        return error.message
    return None


def check_lesson(lesson: Lesson) -> list[Fault]:
    faults = []
    if not lesson.title:
        faults.append(Fault(None, Message("The lesson needs a title.")))
    if not lesson.steps:
        faults.append(Fault(None, Message("The lesson needs at least one step.")))
    for step in lesson.steps:
        if fault := check_step(lesson, step):
            faults.append(Fault(step.id, fault))
    for key, record in lesson.records.items():
        if error := verify(record):
            problem = Message("Record “{key}”: {problem}", key=key, problem=error.message)
            faults.append(Fault(None, problem))
    return faults
