"""Teachers' courses: whose they are, and which of their lessons can be taken."""

from collections.abc import Sequence

from flask import abort
from sqlalchemy import select

from replay_web.learn.lessons import Edition, load, may_take
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from replay_web.teach.classes import CourseOutline
from replay_web.teach.editor.models import Course


def own_course(course_id: str) -> Course:
    course = db().get(Course, course_id)
    return course if course and course.owner_id == user_id() else abort(404)


def own_courses() -> Sequence[Course]:
    own = select(Course).filter_by(owner_id=user_id())
    return db().scalars(own.order_by(Course.updated_at.desc())).all()


def accessible_editions(course: Course) -> list[Edition]:
    """Its lessons in order, without those that are now withdrawn or closed to this visitor."""
    return [edition for each in _accessible_ids(course) if (edition := load(db(), each))]


def outlines(wanted: str | None) -> list[CourseOutline]:
    """The courses that the visitor can set as homework: their own, and one whose id they have."""
    courses = list(own_courses())
    if wanted and (other := db().get(Course, wanted)) and other not in courses:
        courses.append(other)
    return [CourseOutline(each.id, each.title, _accessible_ids(each)) for each in courses]


def _accessible_ids(course: Course) -> list[str]:
    return [each for each in course.lessons if may_take(db(), each, user_id())]
