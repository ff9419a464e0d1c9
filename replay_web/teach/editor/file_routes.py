"""A draft's records and pictures."""

from random import Random

from flask import Blueprint, Response, abort

from recorder.bots.players import default_title, display_names, plain_names
from recorder.game.legality import choices
from recorder.game.replay import states
from recorder.game.state import State
from recorder.wording.house_rules import describe_rules
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.lanes import heavy, slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import forever
from replay_web.platform.language import language
from replay_web.teach.editor import drafts
from replay_web.teach.editor.api_models import DraftFileKey, DraftRecord, DraftRecordSource
from replay_web.teach.editor.draft_routes import DRAFT
from replay_web.teach.editor.drafts import OwnDraft
from replay_web.teach.editor.games import teachable_record
from replay_web.teach.editor.models import Draft
from replay_web.teach.editor.plain_faults import in_the_deal_form
from replay_web.ui.board import frames
from schemas import limits
from schemas.errors import HuapaiError
from tutorials.drafting.attachments import RECORD_TYPE, Attachment, attach_record, record_in_lesson
from tutorials.drafting.deals import fixed_in, record_of_deal
from tutorials.drafting.pictures import attach_picture

blueprint = Blueprint("editor_file", __name__)


def _deciding_seat(state: State) -> int | None:
    """The seat that is to act, if it has more than one way to."""
    seat = state.known_actor
    return seat if seat is not None and len(choices(state, seat)) > 1 else None


def _file(draft: Draft, key: str, kind: str) -> Attachment:
    found = drafts.files(draft, [key], kind)
    return found[0] if found else abort(404)


@blueprint.post(f"{DRAFT}/records")
@slow
@rate_limit(60)
@endpoint(201)
def add_record(draft: OwnDraft, body: DraftRecordSource) -> DraftFileKey:
    """Add a record for steps to use: a game from the library, or a deal with some cards set."""
    if body.game:
        record = teachable_record(body.game)
    else:
        rules = body.rules or draft.outline.rules
        try:
            record = record_of_deal(Random(), body.deal, language(), rules)
        except HuapaiError as error:
            raise type(error)(in_the_deal_form(error.message, rules)) from None
    attachment = attach_record(record)
    drafts.add_file(draft, attachment)
    return DraftFileKey(key=attachment.key)


@blueprint.get(f"{DRAFT}/records/<key>")
@rate_limit(120)
@endpoint()
def show_record(draft: OwnDraft, key: str) -> DraftRecord:
    """One of a draft's records, as a board for each event."""
    record = record_in_lesson(_file(draft, key, RECORD_TYPE).content, draft.outline.rules)
    names = display_names(record.players)
    boards = zip(frames(record, None, open_hands=True), states(record), strict=True)
    return DraftRecord(
        title=record.title or default_title(names),
        names=plain_names(record.players),
        fixed=fixed_in(record),
        rules_text=describe_rules(record.rules),
        frames=[{**board, "actor": _deciding_seat(state)} for board, state in boards],
    )


@blueprint.post(f"{DRAFT}/pictures")
@heavy
@rate_limit(30)
@endpoint(201, most_bytes=limits.PHOTO_BYTES, takes="application/octet-stream")
def add_picture(draft: OwnDraft, body: bytes) -> DraftFileKey:
    """Add a picture for steps to use. The body is a JPEG, PNG, WebP or HEIC file."""
    attachment = attach_picture(body)
    drafts.add_file(draft, attachment)
    return DraftFileKey(key=attachment.key)


@blueprint.get(f"{DRAFT}/pictures/<key>")
@endpoint(gives="image/*")
def show_picture(draft: OwnDraft, key: str) -> Response:
    """One of a draft's pictures."""
    picture = _file(draft, key, "image/")
    return forever(Response(picture.content, mimetype=picture.mimetype), shared=False)
