"""Beginning a lesson, a drill or a game in the visitor's room."""

from random import SystemRandom
from typing import Final

from flask import abort

from replay_web.games.library import shown_record, shown_title, visible_game
from replay_web.games.viewer import game_or_variation
from replay_web.learn.lessons import visible_edition
from replay_web.platform.http.errors import RefusalError
from replay_web.teach.classes import may_have_answers
from replay_web.teach.live import pacing, rooms, scripts
from replay_web.teach.live.api_models import GoLive
from replay_web.teach.live.drill_steps import drill_steps
from replay_web.teach.live.members import count_members
from replay_web.teach.live.models import Room
from schemas.messages import Message
from tutorials.grading.task import check_seat
from tutorials.trainer.drills import DRILLS

_SPRINT_SECONDS: Final = 10


def begin_wanted(wanted: GoLive) -> Room:
    return {"lesson": _lesson, "drill": _drill, "game": _game}[wanted.kind](wanted)


def _lesson(wanted: GoLive) -> Room:
    edition = visible_edition(wanted.subject)
    # A reveal would show a pupil the answers to their homework.
    if not may_have_answers(edition.id):
        raise RefusalError(403, "forbidden", Message("Only its teacher can take this live."))
    content, room = scripts.lesson_content(edition), rooms.go_live(wanted.class_id)
    rooms.begin(room, "lesson", edition.id, edition.lesson.title.message, content)
    return room


def _drill(wanted: GoLive) -> Room:
    drill = DRILLS.get(wanted.subject) or abort(404)
    steps, room = drill_steps(drill, SystemRandom()), rooms.go_live(wanted.class_id)
    rooms.begin(room, "drill", drill.id, drill.title, {"steps": steps})
    if drill.seconds:
        room.seconds = _SPRINT_SECONDS
    return room


def _game(wanted: GoLive) -> Room:
    game = visible_game(wanted.subject)
    record = game_or_variation(shown_record(game), wanted.variation)
    content, script = scripts.game_content(record), scripts.GameScript(record)
    seat = (game.seat or 0) if wanted.seat is None else wanted.seat
    check_seat(seat, record.rules)
    place = min(wanted.event, script.places - 1)
    room = rooms.go_live(wanted.class_id)
    rooms.lock(room)
    activity = rooms.latest(room)
    # Several questions about one game are one column of the grid.
    if activity and activity.kind == "game" and activity.content == content:
        activity.seat = seat
        pacing.arrive(room, activity, script, scripts.Spot(place))
        rooms.announce(room)
    else:
        activity = rooms.begin(room, "game", game.id, shown_title(game), content, place, seat)
    if wanted.ask:
        pacing.ask(room, activity, script)
    if not count_members(room):
        activity.phase = "lobby"
    return room
