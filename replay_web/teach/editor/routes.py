"""The teachers' hub, and the page from which a published lesson is handed out."""

from flask import Blueprint, render_template
from sqlalchemy import bindparam, select

from replay_web.games.library import listed_demos
from replay_web.learn.lessons import course_editions, own_publication
from replay_web.platform.http.api import endpoint
from replay_web.platform.identity.models import HOST_ID
from replay_web.platform.identity.visitor import stored_user, user_id
from replay_web.platform.storage.database import db
from replay_web.teach.classes import (
    classes_with_homework,
    count_other_classes_with_homework,
    own_classes,
)
from replay_web.teach.editor.api_models import LessonAsHomework
from replay_web.teach.editor.courses import own_courses
from replay_web.teach.editor.lesson_list import teacher_lessons
from replay_web.teach.editor.models import Draft

blueprint = Blueprint("editor", __name__)
blueprint.add_app_template_global(listed_demos, "demo_choices")


@blueprint.get("/teach")
def hub() -> str:
    user = stored_user()
    return render_template(
        "editor/hub.html",
        entries=teacher_lessons(),
        courses=own_courses(),
        guest=not (user and (user.login or user.id == HOST_ID)),
        built_in=course_editions(),
    )


@blueprint.get("/teach/lessons/<lesson_id>")
def hand_out(lesson_id: str) -> str:
    stored = own_publication(lesson_id)
    return render_template(
        "editor/hand_out.html", stored=stored, lesson_title=stored.title, lesson_id=lesson_id
    )


@blueprint.get("/api/v1/lessons/<lesson_id>/homework")
@endpoint(internal=True)
def lesson_as_homework(lesson_id: str) -> LessonAsHomework:
    """Which classes have your lesson as homework, and so would lose it if you closed it."""
    own = own_publication(lesson_id).id
    return LessonAsHomework(
        classes=classes_with_homework(own), other_classes=count_other_classes_with_homework(own)
    )


_LAST_DRAFT = (
    select(Draft)
    .filter_by(owner_id=bindparam("owner_id"))
    .order_by(Draft.updated_at.desc())
    .limit(1)
)


@blueprint.app_template_global()
def unpublished_draft() -> Draft | None:
    """The draft that the visitor edited last, if it has unpublished changes."""
    draft = db().scalar(_LAST_DRAFT, {"owner_id": user_id()})
    return draft if draft and draft.revision != draft.published_revision else None


@blueprint.app_template_global()
def visitor_teaches() -> bool:
    """Whether they have begun a lesson or have a class."""
    return bool(db().scalar(_LAST_DRAFT, {"owner_id": user_id()}) or own_classes())
