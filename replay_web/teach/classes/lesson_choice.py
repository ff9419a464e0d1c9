"""Which lessons a teacher can set or print."""

from collections.abc import Iterable, Sequence
from typing import Final

from sqlalchemy import Select, select

from replay_web.learn.lessons import (
    course_editions,
    is_own_lesson,
    lesson_title,
    may_copy,
    may_take,
    own_publications,
)
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from replay_web.teach.classes.access import last_stays, visitor_pupils
from replay_web.teach.classes.models import SchoolClass, Task
from schemas.messages import Message

#: The ids of the lessons that any class has as homework.
ASSIGNED_LESSONS: Final = select(Task.subject).filter_by(kind="lesson")


def lesson_choices(wanted: str | None) -> list[tuple[Message, list[tuple[str, Message]]]]:
    """The groups of a lesson picker, each a heading with its lessons' ids and titles.

    They are `wanted` if the visitor may take it, the visitor's own, and the built-in course.
    """
    own = [lesson.id for lesson in own_publications()]
    course = [lesson.id for lesson in course_editions()]
    other = wanted and wanted not in (*own, *course) and may_take(db(), wanted, user_id())
    groups = (
        (Message("Shared with you"), [wanted] if wanted and other else []),
        (Message("Your own lessons"), own),
        (Message("The course"), course),
    )
    return [(label, [(each, lesson_title(each)) for each in ids]) for label, ids in groups]


def may_have_answers(lesson_id: str) -> bool:
    """Whether the visitor may see the lesson's answer key.

    Anyone who may copy the lesson may, unless another teacher has set it as their homework.
    """
    if is_own_lesson(lesson_id):
        return True
    return may_copy(db(), lesson_id, user_id()) and all(
        group.teacher_id == user_id() for group in _classes_with_lesson(lesson_id, last_stays())
    )


def classes_that_set(lesson_id: str) -> Sequence[SchoolClass]:
    """The classes that the visitor attends and that have this lesson as homework."""
    return _classes_with_lesson(lesson_id, [pupil.class_id for pupil in visitor_pupils()])


def _classes_with_lesson(lesson_id: str, class_ids: Iterable[str]) -> Sequence[SchoolClass]:
    return db().scalars(_setting(lesson_id).where(SchoolClass.id.in_(class_ids))).all()


def classes_with_homework(lesson_id: str) -> list[str]:
    """The names of the visitor's own classes that have this lesson as homework, oldest first."""
    query = _setting(lesson_id).where(SchoolClass.teacher_id == user_id())
    return [group.name for group in db().scalars(query)]


def count_other_classes_with_homework(lesson_id: str) -> int:
    """How many classes of other teachers have it. Their names are not the visitor's to see."""
    return len(db().scalars(_setting(lesson_id).where(SchoolClass.teacher_id != user_id())).all())


def _setting(lesson_id: str) -> Select[SchoolClass]:
    tasks = select(Task.class_id).filter_by(kind="lesson", subject=lesson_id)
    return select(SchoolClass).where(SchoolClass.id.in_(tasks)).order_by(SchoolClass.created_at)
