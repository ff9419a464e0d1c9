"""Going live, and leading a room from the projector or a paired phone."""

import unicodedata
from typing import Final

from flask import Blueprint, Response, abort, render_template, request
from sqlalchemy import delete, select

from replay_web.games.library import last_added, listed_demos, shown_title
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.models import Created
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import spreadsheet
from replay_web.platform.http.streams import EVENT_STREAM, stream
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.language import say
from replay_web.platform.storage.database import db
from replay_web.teach.classes import (
    check_room_for_task,
    lesson_choices,
    own_class,
)
from replay_web.teach.live import deals, members, pacing, questions, results, rooms, scripts, tally
from replay_web.teach.live.access import LedRoom, OwnRoom, led_room, own_room
from replay_web.teach.live.api_models import (
    GoLive,
    LiveMove,
    LivePairing,
    LiveReply,
    LiveSettings,
    ProjectorState,
)
from replay_web.teach.live.going_live import begin_wanted
from replay_web.teach.live.models import Member, Remote, Room
from replay_web.teach.live.screens import projector_state
from replay_web.teach.live.wording import stored_words
from schemas import limits
from schemas.errors import IllegalError, TooLargeError
from schemas.messages import Message
from tutorials.trainer.drills import DRILLS

blueprint = Blueprint("live", __name__)
blueprint.add_app_template_filter(stored_words, "live_words")

_ROOM: Final = "/api/v1/live/<room_id>"
_RECENT_GAMES: Final = 12
_RECENT_ROOMS: Final = 8


@blueprint.app_template_global()
def own_live_rooms() -> list[tuple[Room, Message, bool]]:
    """The latest, each with its title and whether it is under way."""
    return [
        (room, stored_words(rooms.current(room).title), rooms.is_under_way(room))
        for room in rooms.own_rooms()[:_RECENT_ROOMS]
    ]


@blueprint.get("/teach/live")
def choose_page() -> str:
    """With `?class=ID`, for that class."""
    class_id = request.args.get("class")
    return render_template(
        "live/choose.html",
        group=own_class(class_id) if class_id else None,
        lessons=lesson_choices(request.args.get("lesson")),
        drills=[(drill.id, drill.title) for drill in DRILLS.values()],
        games=[(game.id, shown_title(game)) for game in last_added(db(), user_id(), _RECENT_GAMES)],
        demo_games=[(game.id, game.title) for game in listed_demos()],
    )


@blueprint.get("/teach/live/<room_id>")
def projector_page(room_id: str) -> str:
    room = led_room(room_id)
    return render_template("live/projector.html", room=room, own=room.teacher_id == user_id())


@blueprint.get("/teach/live/<room_id>/results")
def results_page(room_id: str) -> str:
    room = own_room(room_id)
    return render_template(
        "live/results.html",
        room=room,
        group=members.class_of(room),
        results=results.results_of(room),
        deals=deals.deal_results(room),
    )


@blueprint.post("/api/v1/live")
@rate_limit(30)
@endpoint(201, internal=True)
def go_live(body: GoLive) -> Created:
    """Begin a lesson, a drill or a game in your room, which is opened if none is under way."""
    return Created(id=begin_wanted(body).id)


@blueprint.get(f"{_ROOM}/projector")
@endpoint(internal=True)
def read_projector(room: LedRoom) -> ProjectorState:
    """What the projector shows."""
    return projector_state(room)


@blueprint.get(f"{_ROOM}/projector/stream")
@endpoint(gives=EVENT_STREAM, internal=True)
def projector_stream(room: LedRoom) -> Response:
    """The room's `pulse`, whenever it changes."""
    return stream(rooms.pulses, room.id)


@blueprint.post(f"{_ROOM}/moves")
@endpoint(internal=True)
def move_room(room: LedRoom, body: LiveMove) -> ProjectorState:
    """Set the pace."""
    _solve_first(room)
    rooms.lock(room)
    if body.version == room.version:
        pacing.move(room, rooms.current(room), body)
    # What is slow to show must not keep the phones waiting. The version guards against a repeat.
    db().commit()
    return projector_state(room)


def _solve_first(room: Room) -> None:
    """Make the script before the room is locked, since on SQLite every writer waits for that."""
    activity = rooms.current(room)
    scripts.script_of(activity)
    db().expire(activity)


@blueprint.patch(_ROOM)
@endpoint(internal=True)
def change_room(room: LedRoom, body: LiveSettings) -> ProjectorState:
    """Set the timer, the leaderboard or, until a question is closed, the class."""
    rooms.lock(room)
    if "class_id" in body.model_fields_set and body.class_id != room.class_id:
        own_room(room.id)
        if results.has_results(room):
            raise IllegalError(Message("The room has answered already, so its class stays."))
        if body.class_id is not None:
            check_room_for_task(own_class(body.class_id))
        members.change_class(room, body.class_id)
    if body.leaderboard is not None:
        room.leaderboard = body.leaderboard
    if body.seconds is not None:
        room.seconds = body.seconds
        if question := questions.question_now(rooms.current(room)):
            questions.set_timer(question, body.seconds)
    rooms.announce(room)
    return projector_state(room)


@blueprint.delete(_ROOM)
@endpoint(internal=True)
def end_room(room: LedRoom) -> ProjectorState:
    """End the live class. Its code stops working, and its results stay."""
    if not rooms.is_ended(room):
        rooms.lock(room)
        pacing.end(room, rooms.current(room))
    return projector_state(room)


@blueprint.post(f"{_ROOM}/hands")
@endpoint(most_bytes=limits.ANSWER_BYTES, internal=True)
def count_hand(room: LedRoom, body: LiveReply) -> ProjectorState:
    """Count one raised hand for an answer."""
    activity = rooms.current(room)
    question = questions.require_open(activity, body.question, timed=False)
    script = scripts.script_of(activity) or abort(404)
    if body.answer is not None:
        tally.verdict_on(question, script.task(question.place), body.answer)
    question = rooms.lock_after_grading(room, activity, question)
    if body.answer is not None and len(question.hands) >= limits.CLASS_PUPILS:
        raise TooLargeError(Message("A class holds at most {n} pupils.", n=limits.CLASS_PUPILS))
    question.hands = question.hands[:-1] if body.answer is None else [*question.hands, body.answer]
    rooms.nudge(room)
    return projector_state(room)


@blueprint.post(f"{_ROOM}/remotes")
@rate_limit(20)
@endpoint(internal=True)
def pair_remote(room: OwnRoom, body: LivePairing) -> None:
    """Let the phone that shows this code lead the room, in place of any other."""
    rooms.lock(room)
    code = "".join(unicodedata.normalize("NFKC", body.code).split())
    remote = db().scalar(select(Remote).filter_by(room_id=room.id, code=code))
    if remote is None:
        raise RefusalError(404, "not_found", Message("No phone in this room shows that number."))
    others = delete(Remote).filter_by(room_id=room.id, paired=True)
    db().execute(others.where(Remote.user_id != remote.user_id))
    remote.paired = True
    # The teacher is not one of those whose answers the room waits for.
    as_guest = delete(Member).filter_by(room_id=room.id, user_id=remote.user_id, pupil_id=None)
    db().execute(as_guest)
    rooms.announce(room)


@blueprint.get(f"{_ROOM}/results.csv")
@rate_limit(20)
@endpoint(gives="text/csv", internal=True)
def room_spreadsheet(room: OwnRoom) -> Response:
    """A row for each member and question."""
    name = say(stored_words(rooms.current(room).title))
    return spreadsheet(results.spreadsheet_rows(room), f"{name}.csv")
