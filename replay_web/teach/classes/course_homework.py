"""A whole course as homework: one task for each of its lessons, which pages show together."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Final, NamedTuple, TypeVar

from flask import abort, current_app
from flask.sansio.app import App
from sqlalchemy import select

from replay_web.learn.lessons import course_editions, open_to_pupils
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.teach.classes.access import lock, own_class
from replay_web.teach.classes.homework import check_room
from replay_web.teach.classes.models import SchoolClass, Task
from replay_web.teach.classes.progress import TaskProgress
from schemas.errors import IllegalError
from schemas.messages import Message

BUILT_IN_COURSE: Final = "built-in"
_BUILT_IN_TITLE: Final = Message("The built-in course")
_FINDER: Final = "teachers_courses"

Item = TypeVar("Item", Task, TaskProgress)


class CourseOutline(NamedTuple):
    id: str
    title: Message | str
    #: The ids of the lessons that the visitor may take, in order.
    lessons: Sequence[str]


def find_courses_with(app: App, find: Callable[[str | None], Iterable[CourseOutline]]) -> None:
    """`find` gives the visitor's own courses, and the one with the given id whoever's it is."""
    app.extensions[_FINDER] = find


def course_choices(wanted: str | None) -> list[CourseOutline]:
    lessons = [edition.id for edition in course_editions()]
    built_in = CourseOutline(BUILT_IN_COURSE, _BUILT_IN_TITLE, lessons)
    return [built_in, *current_app.extensions[_FINDER](wanted)]


def set_course(school_class: SchoolClass, course_id: str, due_at: datetime | None) -> list[Task]:
    """The task of each of its lessons. One that the class has already keeps its due date."""
    course = next((each for each in course_choices(course_id) if each.id == course_id), None)
    if course is None:
        abort(404)
    if not course.lessons:
        raise IllegalError(Message("This course has no lessons yet."))
    lock(school_class)
    old = db().scalars(select(Task).filter_by(class_id=school_class.id)).all()
    by_lesson = {task.subject: task for task in old if task.kind == "lesson"}
    check_room(len(old) + sum(lesson not in by_lesson for lesson in course.lessons))
    start = min((task.created_at for task in old if task.course_id == course.id), default=now())
    for number, lesson in enumerate(course.lessons, 1):
        open_to_pupils(lesson)
        if lesson not in by_lesson:
            by_lesson[lesson] = Task(
                class_id=school_class.id, kind="lesson", subject=lesson, due_at=due_at
            )
            db().add(by_lesson[lesson])
        task = by_lesson[lesson]
        if task.course_id in (None, course.id):
            task.course_id, task.course_number = course.id, number
            task.course_title = course.title if isinstance(course.title, str) else None
            # Tasks are listed by this time, which the marking of a lesson does not read.
            task.created_at = start + timedelta(microseconds=number - 1)
    db().flush()
    return [by_lesson[lesson] for lesson in course.lessons]


def own_course_tasks(class_id: str, course_id: str) -> list[Task]:
    """The lessons of a course that the visitor has set for a class. 404 if there are none."""
    return [task for task in own_class(class_id).tasks if task.course_id == course_id] or abort(404)


def course_title(task: Task) -> Message | str:
    return task.course_title or _BUILT_IN_TITLE


def by_course(items: Iterable[Item]) -> list[list[Item]]:
    """Each course's lessons together and in order, where its first one stood. The rest alone."""

    def task_of(item: Item) -> Task:
        return item if isinstance(item, Task) else item.task

    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(task_of(item).course_id or task_of(item).id, []).append(item)
    return [sorted(group, key=lambda item: task_of(item).created_at) for group in groups.values()]
