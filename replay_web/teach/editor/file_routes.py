"""A draft's records and pictures."""

from random import Random

from flask import Blueprint, Response, abort
from pydantic import BaseModel, Field

from recorder.bots.players import display_names
from recorder.game.engine import legal_actions
from recorder.game.records import read_record
from recorder.game.replay import states
from recorder.game.state import State
from replay_web.platform.http.requests import json_body, raw_body
from replay_web.platform.http.responses import forever
from replay_web.platform.http.security import rate_limit
from replay_web.platform.language import language
from replay_web.teach.editor import drafts
from replay_web.teach.editor.draft_routes import DRAFT
from replay_web.teach.editor.games import teachable_record
from replay_web.ui.board import frames
from schemas import limits
from schemas.messages import Joined
from schemas.reading import Json
from tutorials.drafting.deals import FixedDeal, fixed_in, record_of_deal
from tutorials.drafting.parts import RECORD_TYPE, Attachment, attach_record
from tutorials.drafting.pictures import attach_picture

blueprint = Blueprint("editor_file", __name__)


class _Source(BaseModel):
    game: str | None = None
    deal: FixedDeal = Field(default_factory=FixedDeal)


def _chooser(state: State) -> int | None:
    """The seat that is to act, if it has more than one way to."""
    return state.actor if len(legal_actions(state)) > 1 else None


def _file(draft_id: str, key: str, kind: str) -> Attachment:
    found = drafts.files(drafts.own_draft(draft_id), [key], kind)
    return found[0] if found else abort(404)


@blueprint.post(f"{DRAFT}/records")
@rate_limit(60)
def add_record(draft_id: str) -> tuple[Json, int]:
    draft, source = drafts.own_draft(draft_id), json_body(_Source)
    if source.game:
        record = teachable_record(source.game)
    else:
        record = record_of_deal(Random(), source.deal, language())
    attachment = attach_record(record)
    drafts.add_file(draft, attachment)
    return {"key": attachment.key}, 201


@blueprint.get(f"{DRAFT}/records/<key>")
@rate_limit(120)
def show_record(draft_id: str, key: str) -> Json:
    record = read_record(_file(draft_id, key, RECORD_TYPE).content)
    names, fixed = display_names(record.players), fixed_in(record)
    boards = zip(frames(record, None, open_hands=True), states(record), strict=True)
    return {
        "title": record.title or Joined(names),
        "names": names,
        "fixed": fixed and fixed.model_dump(),
        "frames": [board | {"actor": _chooser(state)} for board, state in boards],
    }


@blueprint.post(f"{DRAFT}/pictures")
@rate_limit(30)
def add_picture(draft_id: str) -> tuple[Json, int]:
    draft = drafts.own_draft(draft_id)
    attachment = attach_picture(raw_body(limits.PHOTO_BYTES))
    drafts.add_file(draft, attachment)
    return {"key": attachment.key}, 201


@blueprint.get(f"{DRAFT}/pictures/<key>")
def show_picture(draft_id: str, key: str) -> Response:
    picture = _file(draft_id, key, "image/")
    return forever(Response(picture.content, mimetype=picture.mimetype), shared=False)
