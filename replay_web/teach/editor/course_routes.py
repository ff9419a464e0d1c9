"""Gathering lessons into a course, and taking one."""

from collections.abc import Sequence
from typing import Annotated, Final

from flask import Blueprint, abort, render_template
from sqlalchemy import select

from replay_web.learn.lessons import next_up, open_to_pupils, progress_in_lessons
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.models import Created
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.database import db, insert_new
from replay_web.teach.classes import find_courses_with
from replay_web.teach.editor.api_models import (
    CourseChange,
    CourseLesson,
    CourseState,
    NewCourse,
    SavedRevision,
)
from replay_web.teach.editor.courses import accessible_editions, outlines, own_course
from replay_web.teach.editor.models import Course, CourseLearner
from replay_web.teach.editor.revisions import save_next_revision

blueprint = Blueprint("editor_course", __name__)
blueprint.record_once(lambda state: find_courses_with(state.app, outlines))

_COURSE: Final = "/api/v1/courses/<course_id>"
OwnCourse = Annotated[Course, Lookup(own_course)]


@blueprint.get("/teach/courses/<course_id>")
def edit_course(course_id: str) -> str:
    course = _describe(own_course(course_id))
    return render_template("editor/course_form.html", course=course)


@blueprint.get("/learn/courses/<course_id>")
def course_page(course_id: str) -> str:
    course = db().get(Course, course_id) or abort(404)
    lessons = progress_in_lessons(db(), user_id(), accessible_editions(course))
    if db().get(CourseLearner, (user_id(), course.id)) is None:
        insert_new(db(), CourseLearner, user_id=me().id, course_id=course.id)
    own = course.owner_id == user_id()
    return render_template(
        "editor/course.html", course=course, lessons=lessons, up=next_up(lessons), own=own
    )


@blueprint.app_template_global()
def joined_courses() -> Sequence[Course]:
    joined = select(Course).join(CourseLearner).filter_by(user_id=user_id())
    return db().scalars(joined.order_by(CourseLearner.created_at.desc())).all()


@blueprint.post("/api/v1/courses")
@rate_limit(30)
@endpoint(201)
def add_course(body: NewCourse) -> Created:
    """Put lessons in order behind one link."""
    lessons = _share_added(body.lessons, before=())
    course = Course(title=body.title, summary=body.summary, lessons=lessons, owner_id=me().id)
    db().add(course)
    db().flush()
    return Created(id=course.id)


@blueprint.get(_COURSE)
@endpoint()
def read_course(course_id: str) -> CourseState:
    """A course, for anyone who has its id."""
    return _describe(db().get(Course, course_id) or abort(404))


@blueprint.put(_COURSE)
@endpoint()
def change_course(course: OwnCourse, body: CourseChange) -> SavedRevision:
    """Write your course anew. A stale `revision` answers 409."""
    lessons = _share_added(body.lessons, before=course.lessons)
    save_next_revision(
        course, body.revision, title=body.title, summary=body.summary, lessons=lessons
    )
    return SavedRevision(revision=course.revision)


@blueprint.delete(_COURSE)
@endpoint()
def delete_course(course: OwnCourse) -> None:
    """Delete your course. Its lessons are kept."""
    db().delete(course)


def _share_added(lesson_ids: Sequence[str], before: Sequence[str]) -> list[str]:
    """Open by link each private lesson that joins the course. Returns the ids without repeats."""
    for lesson_id in set(lesson_ids) - set(before):
        open_to_pupils(lesson_id)
    return list(dict.fromkeys(lesson_ids))


def _describe(course: Course) -> CourseState:
    lessons = [
        CourseLesson(id=each.id, title=each.lesson.title.message, steps=len(each.lesson.steps))
        for each in accessible_editions(course)
    ]
    return CourseState(
        id=course.id,
        title=course.title,
        summary=course.summary,
        revision=course.revision,
        lessons=lessons,
    )
