"""Keeping a member's browser from the answers that the rest of the site would give it.

The lesson or game that the room is doing is refused for as long as it lasts, and the calculator
while a question is open. A cookie names the room, so nobody else's requests cost a statement.
"""

from collections.abc import Sequence
from typing import Final

from flask import Blueprint, request, session

from replay_web.platform.http.errors import RefusalError
from replay_web.platform.storage.database import db
from replay_web.teach.live import rooms
from replay_web.teach.live.access import leads
from replay_web.teach.live.models import Room
from replay_web.teach.live.questions import question_now
from schemas import limits
from schemas.messages import Message

blueprint = Blueprint("live_held_back", __name__)

_COOKIE_KEY: Final = "live"
#: The parts of a path, a query or a body by which routes name a lesson or a game.
_NAMING: Final = ("lesson_id", "game_id", "lesson", "game", "record", "subject")


def hold_back_from_visitor(room: Room) -> None:
    if rooms.is_under_way(room) and session.get(_COOKIE_KEY) != room.id:
        session[_COOKIE_KEY] = room.id


@blueprint.before_app_request
def refuse_what_is_held_back() -> None:
    if _COOKIE_KEY not in session:
        return
    named, calculates = named_in_request(_NAMING), request.blueprint == "calculator"
    if not (named or calculates):
        return
    room = db().get(Room, session[_COOKIE_KEY])
    if room is None or not rooms.is_under_way(room) or leads(room):
        del session[_COOKIE_KEY]
        return
    activity = rooms.current(room)
    question = question_now(activity) if calculates else None
    is_subject = activity.subject in named and activity.phase != "over"
    if is_subject or (question and question.stage == "open"):
        message = Message("This would give away the answers of your live class, so it has to wait.")
        raise RefusalError(409, "held_back", message)


def named_in_request(names: Sequence[str]) -> list[str]:
    """The texts that the path, the query or a JSON body gives under these names."""
    is_small = (request.content_length or 0) <= limits.JSON_BODY_BYTES
    body = request.get_json(silent=True) if is_small else None
    sources = (request.view_args or {}, request.args, body if isinstance(body, dict) else {})
    found = (source.get(name) for source in sources for name in names)
    return [each for each in found if each and isinstance(each, str)]
