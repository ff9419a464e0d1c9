"""The teachers' hub, and the page from which a published lesson is handed out."""

from flask import render_template
from sqlalchemy import select

from replay_web.accounts.identity import stored_user, user_id
from replay_web.accounts.models import HOST_ID
from replay_web.editor.courses import own_courses
from replay_web.editor.models import Draft
from replay_web.editor.shelf import shelf
from replay_web.features import feature_blueprint
from replay_web.lessons.access import own_lesson
from replay_web.lessons.editions import built_in
from replay_web.lessons.store import title_of
from replay_web.library.demos import demo_games
from replay_web.library.listing import game_json
from replay_web.storage.database import db
from schemas import limits
from schemas.reading import Json

blueprint = feature_blueprint(__name__)


@blueprint.get("/teach")
def hub() -> str:
    user = stored_user()
    return render_template(
        "editor/hub.html",
        entries=shelf(),
        courses=own_courses(),
        guest=not (user and (user.login or user.id == HOST_ID)),
        built_in=built_in().values(),
        limits=limits,
    )


@blueprint.get("/teach/lessons/<lesson_id>")
def hand_out(lesson_id: str) -> str:
    stored = own_lesson(lesson_id)
    return render_template(
        "editor/hand_out.html", stored=stored, lesson_title=title_of(stored), lesson_id=lesson_id
    )


@blueprint.app_template_global()
def demo_choices() -> list[Json]:
    return [game_json(game) for game in demo_games(db())]


@blueprint.app_template_global()
def unpublished_draft() -> Draft | None:
    """The draft last edited, if pupils have yet to get some of it."""
    own = select(Draft).filter_by(owner_id=user_id()).order_by(Draft.updated_at.desc())
    draft = db().scalar(own.limit(1))
    return draft if draft and draft.revision != draft.published_revision else None
