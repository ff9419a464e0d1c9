"""The placement check. It is stored as a lesson's progress is, so it belongs to the same learner.

No lesson route opens it, so its answers are not to be had.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, Final

from sqlalchemy.orm import Session

from replay_web.learn.lessons.content_keys import course_keys
from replay_web.learn.lessons.editions import BUILT_IN_VERSION, Edition, course_editions
from replay_web.learn.lessons.step_progress import LearnerStep, start_again
from schemas.errors import HuapaiError, IllegalError
from schemas.lesson_steps import NameCardStep
from schemas.messages import Message
from tutorials.course import placement_check
from tutorials.grading import AnyTask

#: The lesson id under which it is stored.
PLACEMENT_ID: Final = "placement"


@cache
def placement_edition() -> Edition:
    return Edition(
        PLACEMENT_ID,
        BUILT_IN_VERSION,
        placement_check(),
        course_keys(PLACEMENT_ID, placement_check()),
    )


def questions() -> list[AnyTask]:
    edition = placement_edition()
    return list(filter(None, map(edition.task, edition.keys)))


def place(session: Session, user_id: str, answers: Mapping[str, Any]) -> None:
    """Store which questions were answered right, in place of any earlier check."""
    edition = placement_edition()
    right = {name for name, answer in answers.items() if _is_right(name, answer)}
    for task in questions():
        if task.step.id in right and isinstance(task.step, NameCardStep):
            _name_in_course(session, user_id, task.step.card)
    # Last, so that the lessons above do not count as worked on since the check.
    start_again(session, user_id, edition)
    for task in questions():
        LearnerStep(session, user_id, edition, task).visit().done = task.step.id in right


def _is_right(question: str, answer: Any) -> bool:
    task = placement_edition().task(question)
    if task is None:
        raise IllegalError(Message("The check has no question “{id}”.", id=question))
    try:
        return task.grade(answer).right
    except HuapaiError as error:
        placed = Message("Question “{id}”: {problem}", id=question, problem=error.message)
        raise type(error)(placed) from None


def _name_in_course(session: Session, user_id: str, card: str) -> None:
    """Answer the steps that ask for this card's name, so that no lesson asks it again."""
    for edition in course_editions():
        for step in edition.lesson.steps:
            asks = isinstance(step, NameCardStep) and step.card == card
            if asks and (task := edition.task(step.id)):
                LearnerStep(session, user_id, edition, task).answer(card)
