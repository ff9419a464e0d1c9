"""Gathering lessons into a course, and taking one."""

from collections.abc import Sequence
from typing import Annotated, Final

from flask import Blueprint, abort, render_template
from pydantic import BaseModel, Field, StringConstraints
from sqlalchemy import select

from replay_web.learn.lessons import next_up, open_to_pupils, standings
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.database import db, insert_new
from replay_web.teach.editor.courses import open_editions, own_course
from replay_web.teach.editor.models import Course, CourseLearner
from replay_web.teach.editor.revisions import revise
from schemas import limits
from schemas.events import Count
from schemas.reading import Json

blueprint = Blueprint("editor_course", __name__)

_COURSE: Final = "/api/v1/courses/<course_id>"
_Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.TITLE_CHARACTERS)]


class _Contents(BaseModel):
    title: _Line = Field(min_length=1)
    summary: _Line = ""
    lessons: list[str] = Field([], max_length=limits.COURSE_LESSONS)

    def columns(self, before: Sequence[str] = ()) -> Json:
        """A private lesson of one's own is opened by link when it joins a course."""
        lessons = list(dict.fromkeys(self.lessons))
        for lesson_id in set(lessons) - set(before):
            open_to_pupils(lesson_id)
        return {"title": self.title, "summary": self.summary, "lessons": lessons}


class _Change(_Contents):
    revision: Count


@blueprint.get("/teach/courses/<course_id>")
def edit_course(course_id: str) -> str:
    course = read_course(own_course(course_id).id)
    return render_template("editor/course_form.html", course=course)


@blueprint.get("/learn/courses/<course_id>")
def course_page(course_id: str) -> str:
    course = db().get(Course, course_id) or abort(404)
    lessons = standings(db(), user_id(), open_editions(course))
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
def add_course() -> tuple[Json, int]:
    course = Course(**json_body(_Contents).columns(), owner_id=me().id)
    db().add(course)
    db().flush()
    return {"id": course.id}, 201


@blueprint.get(_COURSE)
def read_course(course_id: str) -> Json:
    course = db().get(Course, course_id) or abort(404)
    lessons = [
        {"id": each.id, "title": each.lesson.title.message, "steps": len(each.lesson.steps)}
        for each in open_editions(course)
    ]
    about = {"id": course.id, "title": course.title, "summary": course.summary}
    return about | {"revision": course.revision, "lessons": lessons}


@blueprint.put(_COURSE)
def change_course(course_id: str) -> Json:
    course, change = own_course(course_id), json_body(_Change)
    revise(course, change.revision, **change.columns(course.lessons))
    return {"revision": course.revision}


@blueprint.delete(_COURSE)
def delete_course(course_id: str) -> tuple[str, int]:
    db().delete(own_course(course_id))
    return "", 204
