"""The course map, the lesson page, and lessons as files."""

from flask import Blueprint, Response, jsonify, render_template
from pydantic import BaseModel

from replay_web.learn.lessons import store
from replay_web.learn.lessons.access import own_lesson, visible_edition
from replay_web.learn.lessons.editions import Edition, built_in
from replay_web.learn.lessons.models import Access
from replay_web.learn.lessons.standing import (
    Standing,
    course_standings,
    next_up,
    other_standings,
    standings,
)
from replay_web.platform.http.requests import json_body, raw_body
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.database import db
from schemas import limits
from schemas.reading import Json
from tutorials.grading import read_lesson, write_lesson

blueprint = Blueprint("lessons", __name__)


class _Sharing(BaseModel):
    access: Access


@blueprint.get("/learn")
def course_map() -> str:
    course = course_standings(db(), user_id())
    others = other_standings(db(), user_id())
    return render_template("lessons/map.html", course=course, up=next_up(course), others=others)


@blueprint.app_template_global()
def lessons_to_resume() -> list[Standing]:
    """The course if it is begun, and the teacher's lesson that was last left unfinished."""
    course = course_standings(db(), user_id())
    up = next_up(course) if any(each.updated_at for each in course) else None
    left = [each for each in other_standings(db(), user_id()) if not each.finished]
    return [*filter(None, [up]), *left[:1]]


@blueprint.get("/learn/lessons/<lesson_id>")
def lesson_page(lesson_id: str) -> str:
    edition, ids = visible_edition(lesson_id), list(built_in())
    later = ids[ids.index(lesson_id) + 1 :] if lesson_id in ids else []
    return render_template(
        "lessons/lesson.html",
        outline=_outline(edition),
        lesson_id=lesson_id,
        in_course=lesson_id in ids,
        following=built_in()[later[0]] if later else None,
        copyable=store.may_copy(db(), lesson_id, user_id()),
    )


@blueprint.get("/api/v1/lessons")
def list_lessons() -> Json:
    course = [
        {"id": name, "title": each.lesson.title.message, "steps": len(each.keys), "built_in": True}
        for name, each in built_in().items()
    ]
    own = [
        {"id": each.id, "title": store.title_of(each), "steps": each.steps, "built_in": False}
        | {"access": each.access, "version": each.version}
        for each in store.own_lessons(db(), user_id())
    ]
    return {"lessons": course + own}


@blueprint.post("/api/v1/lessons")
@rate_limit(60)
def add_lesson() -> tuple[Json, int]:
    lesson = read_lesson(raw_body(limits.LESSON_BYTES))
    return {"id": store.publish(db(), me().id, lesson).id}, 201


@blueprint.get("/api/v1/lessons/<lesson_id>")
def lesson_file(lesson_id: str) -> Response:
    edition = visible_edition(lesson_id)
    if store.may_copy(db(), lesson_id, user_id()):
        return Response(write_lesson(edition.lesson), mimetype="application/json")
    return jsonify(_outline(edition))


@blueprint.patch("/api/v1/lessons/<lesson_id>")
def share_lesson(lesson_id: str) -> Json:
    stored = own_lesson(lesson_id)
    stored.access = json_body(_Sharing).access
    return {"access": stored.access}


@blueprint.delete("/api/v1/lessons/<lesson_id>")
def withdraw_lesson(lesson_id: str) -> tuple[str, int]:
    store.withdraw(own_lesson(lesson_id))
    return "", 204


@blueprint.get("/api/v1/lessons/<lesson_id>/progress")
def lesson_progress(lesson_id: str) -> Json:
    return _outline(visible_edition(lesson_id))


def _outline(edition: Edition) -> Json:
    (standing,) = standings(db(), user_id(), [edition])
    steps = [
        {"id": step.id, "kind": step.kind, "text": step.text.message}
        | {"done": step.id in standing.done}
        for step in edition.lesson.steps
    ]
    return {
        "id": edition.id,
        "version": edition.version,
        "title": standing.title,
        "steps": steps,
        "step": standing.step,
        "finished": standing.finished,
    }
