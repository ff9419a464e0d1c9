"""Starting, saving, publishing and exporting drafts."""

from typing import Final

from flask import Blueprint, Response, abort, render_template
from pydantic import BaseModel

from recorder.bots import BOTS
from recorder.game.engine import dealt_size
from replay_web.games.library import visible_game
from replay_web.games.review import finished_review
from replay_web.learn.lessons import may_copy, own_publication, visible_edition
from replay_web.platform.http.requests import json_body, raw_body
from replay_web.platform.http.responses import download
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.language import language, say
from replay_web.platform.storage.database import db
from replay_web.teach.editor import drafts
from replay_web.teach.editor.games import teachable_record
from replay_web.teach.editor.trials import faults
from schemas import limits
from schemas.errors import IllegalError, UnreadableError
from schemas.events import Count
from schemas.lesson import Lesson
from schemas.messages import Message
from schemas.reading import Json, read_json
from schemas.record import FORMAT as RECORD_FORMAT
from tutorials.drafting.from_game import lesson_from_game
from tutorials.drafting.kinds import KINDS, NO_RECORD, new_step
from tutorials.drafting.parts import copy_of, new_lesson
from tutorials.grading import lesson_from_json, write_lesson

blueprint = Blueprint("editor_draft", __name__)

DRAFT: Final = "/api/v1/drafts/<draft_id>"

_CATALOGUE: Final = {
    "kinds": {
        key: {"name": kind.name, "purpose": kind.purpose, "blank": new_step(key).model_dump()}
        for key, kind in KINDS.items()
    },
    "bots": [(name, bot.label) for name, bot in BOTS.items()],
    "noRecord": NO_RECORD,
    "dealt": {"dealer": dealt_size(0, dealer=0), "other": dealt_size(1, dealer=0)},
    "limits": {
        "title": limits.TITLE_CHARACTERS,
        "text": limits.NOTE_CHARACTERS,
        "items": limits.STEP_ITEMS,
        "steps": limits.LESSON_STEPS,
    },
}


class _Start(BaseModel):
    """With none of these, the draft is blank."""

    game: str | None = None
    #: A published lesson or a draft to copy.
    lesson: str | None = None
    draft: str | None = None
    #: A published lesson of one's own, to go on editing.
    edit: str | None = None


class _Revision(BaseModel):
    revision: Count


class _Save(_Revision):
    lesson: Lesson


@blueprint.get("/teach/drafts/<draft_id>")
def editor(draft_id: str) -> str:
    draft = read_draft(draft_id)
    return render_template("editor/editor.html", draft=draft, catalogue=_CATALOGUE)


@blueprint.get("/api/v1/drafts")
def list_drafts() -> Json:
    own = drafts.own_drafts()
    return {"drafts": [{"id": each.id, "title": each.name, "steps": each.steps} for each in own]}


@blueprint.post("/api/v1/drafts")
@rate_limit(60)
def start_draft() -> tuple[Json, int]:
    start = json_body(_Start)
    if start.edit:
        draft = drafts.draft_of(own_publication(start.edit).id, visible_edition(start.edit).lesson)
        return {"id": draft.id}, 200
    if start.game:
        record = teachable_record(start.game)
        if (review := finished_review(visible_game(start.game))) is None:
            return {"id": None}, 202
        lesson = lesson_from_game(record, review, language())
    elif start.lesson:
        if not may_copy(db(), start.lesson, user_id()):
            abort(404)
        lesson = copy_of(visible_edition(start.lesson).lesson)
    elif start.draft:
        lesson = copy_of(drafts.whole_lesson(drafts.own_draft(start.draft)))
    else:
        lesson = new_lesson()
    return {"id": drafts.create(lesson).id}, 201


@blueprint.post("/api/v1/drafts/import")
@rate_limit(30)
def import_draft() -> tuple[Json, int]:
    data = read_json(raw_body(limits.LESSON_BYTES), limits.LESSON_BYTES)
    if isinstance(data, dict) and data.get("format") == RECORD_FORMAT:
        raise UnreadableError(
            Message("This is a game, not a lesson. Upload it to your library, and start from it.")
        )
    return {"id": drafts.create(lesson_from_json(data)).id}, 201


@blueprint.get(DRAFT)
def read_draft(draft_id: str) -> Json:
    draft = drafts.own_draft(draft_id)
    # Together, so that a save in between cannot pair one's revision with another's text.
    db().refresh(draft, ["revision", "text"])
    return {
        "id": draft.id,
        "revision": draft.revision,
        "lesson": draft.outline.model_dump(mode="json"),
        "published": draft.lesson_id,
    }


@blueprint.put(DRAFT)
def save_draft(draft_id: str) -> Json:
    draft, body = drafts.own_draft(draft_id), json_body(_Save, limits.LESSON_BYTES)
    drafts.save(draft, body.revision, body.lesson)
    return {"revision": draft.revision}


@blueprint.delete(DRAFT)
def delete_draft(draft_id: str) -> tuple[str, int]:
    drafts.remove(drafts.own_draft(draft_id))
    return "", 204


@blueprint.get(f"{DRAFT}/faults")
@rate_limit(240)
def draft_faults(draft_id: str) -> Json:
    return {"faults": faults(drafts.own_draft(draft_id))}


@blueprint.get(f"{DRAFT}/file")
@rate_limit(60)
def export_draft(draft_id: str) -> Response:
    draft = drafts.own_draft(draft_id)
    content = write_lesson(drafts.whole_lesson(draft))
    return download(content, f"{say(draft.name)}.json", "application/json")


@blueprint.post(f"{DRAFT}/publish")
@rate_limit(60)
def publish_draft(draft_id: str) -> Json:
    draft, revision = drafts.own_draft(draft_id), json_body(_Revision).revision
    found = faults(draft)
    for number, step in enumerate(draft.outline.steps, 1):
        if step.id in found:
            fault = Message("Step {n}: {problem}", n=number, problem=found[step.id])
            raise IllegalError(fault)
    return {"id": drafts.publish(draft, revision)}
