"""Coming into a room, following it, and answering."""

import secrets
from typing import Final

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from replay_web.games.table import move_seat
from replay_web.learn.lessons import open_game
from replay_web.platform.codes import look_up, tidy_code
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.models import Created
from replay_web.platform.http.rate_limits import check_wrong_codes, rate_limit
from replay_web.platform.http.requests import is_write
from replay_web.platform.http.streams import EVENT_STREAM, stream
from replay_web.platform.identity.visitor import me
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.teach.live import members, models, questions, rooms, tally
from replay_web.teach.live.access import AnyRoom, Seated, any_room, leads, visitor_remote
from replay_web.teach.live.api_models import LiveNewcomer, LiveReply, PhoneState
from replay_web.teach.live.held_back import hold_back_from_visitor, named_in_request
from replay_web.teach.live.screens import phone_state
from replay_web.teach.live.scripts import script_of
from replay_web.teach.live.wording import GAME_OUTCOMES, answer_words
from schemas import limits
from schemas.messages import Message

blueprint = Blueprint("live_phone", __name__)
blueprint.add_app_template_global(rooms.room_of_class, "live_room_of_class")

_ROOM: Final = "/api/v1/live/<room_id>"
_PAIRING_DIGITS: Final = 6
_NO_SUCH_ROOM: Final = Message("No live class has this code. Check it on the projector.")


@blueprint.get("/live")
def code_page() -> ResponseReturnValue:
    code = request.args.get("code", "")[: limits.NAME_CHARACTERS]
    if room := look_up(code, rooms.room_with_code):
        return redirect(url_for(".phone_page", room_id=room.id))
    return render_template("live/code.html", code=code, problem=_NO_SUCH_ROOM if code else None)


@blueprint.get("/live/<room_id>")
def phone_page(room_id: str) -> ResponseReturnValue:
    room = any_room(room_id)
    if leads(room):
        return redirect(url_for("live.projector_page", room_id=room.id))
    return render_template("live/phone.html", room=room)


@blueprint.before_app_request
def take_live_code_at_join() -> ResponseReturnValue | None:
    """The page for joining a class takes a live class's code too. It counts any wrong one."""
    if request.endpoint not in ("classes_pupil.join_page", "classes_pupil.join"):
        return None
    typed = named_in_request(["code"])
    if not (
        typed and (room := rooms.room_with_code(tidy_code(typed[0][: limits.NAME_CHARACTERS])))
    ):
        return None
    check_wrong_codes()
    if is_write():
        raise RefusalError(409, "live_code", Message("This is the code of a live class."))
    return redirect(url_for("live_phone.phone_page", room_id=room.id))


@blueprint.get(_ROOM)
@endpoint(internal=True)
def read_room(room: AnyRoom) -> PhoneState:
    """What your phone shows."""
    hold_back_from_visitor(room)
    return phone_state(room, members.visitor_member(room))


@blueprint.get(f"{_ROOM}/stream")
@endpoint(gives=EVENT_STREAM, internal=True)
def room_stream(room: AnyRoom) -> Response:
    """The room's `version`, whenever it changes."""
    return stream(rooms.versions, room.id)


@blueprint.post(f"{_ROOM}/members")
@rate_limit(20)
@endpoint(internal=True)
def come_in(room: AnyRoom, body: LiveNewcomer) -> PhoneState:
    """Come in as the pupil that you are, or under a name."""
    rooms.lock(room)
    member = members.join(room, body.name, body.enrol)
    rooms.nudge(room)
    hold_back_from_visitor(room)
    return phone_state(room, member)


@blueprint.post(f"{_ROOM}/answer")
@rate_limit(120)
@endpoint(most_bytes=limits.ANSWER_BYTES, internal=True)
def answer_room(seat: Seated, body: LiveReply) -> None:
    """Give or change your answer. Whether it is right is told only at the reveal."""
    came_at, activity = now(), rooms.current(seat.room)
    question = questions.require_open(activity, body.question)
    task = (script_of(activity) or abort(404)).task(question.place)
    # Before the lock, since the coach may take a while. The reveal then has both ready.
    tally.worked_answer(question, task)
    verdict = tally.verdict_on(question, task, body.answer)
    words = answer_words(task, body.answer)
    question = rooms.lock_after_grading(seat.room, activity, question)
    if questions.has_answered_since(question, seat.member, came_at):
        return
    response = questions.respond(question, seat.member, body.answer, verdict, words, came_at)
    if question.stage == "open":
        rooms.nudge(seat.room)
    else:
        questions.mark_again(activity, task, question, seat.member, response)
        rooms.update_screens(seat.room)


@blueprint.post(f"{_ROOM}/table")
@rate_limit(20)
@endpoint(internal=True)
def play_in_room(seat: Seated, body: LiveReply) -> Created:
    """Your table at a play step. The one game that you play there is your answer."""
    room, member = seat
    rooms.lock(room)
    activity = rooms.current(room)
    question = questions.require_open(activity, body.question)
    if response := db().get(models.Response, (question.id, member.id)):
        move_seat(db(), response.answer, me().id)
        return Created(id=response.answer)
    task = (script_of(activity) or abort(404)).task(question.place)
    table_id = open_game(db(), me().id, task, url_for(".phone_page", room_id=room.id))
    questions.respond(question, member, table_id, None, GAME_OUTCOMES[None], now())
    return Created(id=table_id)


@blueprint.post(f"{_ROOM}/pairing")
@rate_limit(20)
@endpoint(internal=True)
def ask_to_lead(room: AnyRoom) -> PhoneState:
    """Get a code for this phone. It is worth nothing until the teacher types it on the laptop."""
    rooms.lock(room)
    if visitor_remote(room) is None:
        code = f"{secrets.randbelow(10**_PAIRING_DIGITS):0{_PAIRING_DIGITS}}"
        db().add(models.Remote(room_id=room.id, user_id=me().id, code=code))
        db().flush()
    return phone_state(room, members.visitor_member(room))
