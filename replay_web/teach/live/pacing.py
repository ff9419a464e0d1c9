"""Moving a room through its activity. The room must be locked."""

from replay_web.teach.live import deals, questions
from replay_web.teach.live.api_models import LiveMove
from replay_web.teach.live.models import Activity, Question, Room
from replay_web.teach.live.rooms import announce
from replay_web.teach.live.scripts import GameScript, Script, Spot, script_of
from schemas.errors import IllegalError
from schemas.messages import Message
from tutorials.grading import PlayTask
from tutorials.grading.task import check_seat


def move(room: Room, activity: Activity, wanted: LiveMove) -> None:
    script = script_of(activity)
    match wanted.move:
        case "next":
            _next(room, activity, script)
        case "skip" if activity.phase == "running":
            _go_on(room, activity, script)
        case "back":
            _back(room, activity, script)
        case "ask":
            ask(room, activity, script)
        case "go" if script:
            if wanted.to >= script.places:
                raise IllegalError(Message("There is no such step."))
            arrive(room, activity, script, Spot(wanted.to))
        case "seat" if isinstance(script, GameScript):
            check_seat(wanted.to, script.record.rules)
            activity.seat = wanted.to
        case "finish":
            _finish(room, activity)
    announce(room)


def _next(room: Room, activity: Activity, script: Script | None) -> None:
    """The one button: start, show the room's answers, show the worked answer, go on."""
    question = questions.question_now(activity) if script else None
    if activity.phase == "lobby":
        _resume(room, activity, script)
    elif question and question.stage == "open":
        questions.close(room, activity, script, question)
    elif question and question.stage == "results" and _is_worked_out(script, question):
        question.stage = "worked"
    elif activity.phase == "running":
        _go_on(room, activity, script)


def _resume(room: Room, activity: Activity, script: Script | None) -> None:
    """From the lobby or the end, at the place where it stood."""
    activity.phase = "running"
    if script:
        arrive(room, activity, script, Spot(activity.place, activity.frame))


def _is_worked_out(script: Script | None, question: Question) -> bool:
    """A game against bots has no one answer to show, but its author may have words on it."""
    task = script.task(question.place) if script else None
    return not isinstance(task, PlayTask) or bool(task.step.explanation)


def _go_on(room: Room, activity: Activity, script: Script | None) -> None:
    if script and (spot := _beside(activity, script, 1)):
        arrive(room, activity, script, spot)
    elif deals.is_being_played(activity):
        activity.place = deals.RESULTS
    else:
        _finish(room, activity)


def _back(room: Room, activity: Activity, script: Script | None) -> None:
    question = questions.question_now(activity) if script else None
    if question and question.stage == "worked":
        question.stage = "results"
    elif activity.phase == "over":
        _resume(room, activity, script)
    elif script and activity.phase == "running" and (spot := _beside(activity, script, -1)):
        arrive(room, activity, script, spot)
    elif activity.kind == "deal" and activity.place == deals.RESULTS:
        activity.place = deals.PLAYING
    else:
        activity.phase = "lobby"


def _beside(activity: Activity, script: Script, by: int) -> Spot | None:
    return script.beside(activity, by, {each.place for each in questions.asked_in(activity)})


def arrive(room: Room, activity: Activity, script: Script, spot: Spot) -> None:
    activity.phase, activity.place, activity.frame = "running", spot.place, spot.frame
    if script.asks(spot.place) or questions.question_now(activity):
        _open(room, activity, script)


def ask(room: Room, activity: Activity, script: Script | None) -> None:
    """Ask the room about a game's next decision."""
    if not isinstance(script, GameScript):
        raise IllegalError(Message("Only in a game can the room be asked unprepared."))
    activity.phase = "running"
    activity.place = script.next_decision(activity.place, activity.seat)
    _open(room, activity, script)


def _open(room: Room, activity: Activity, script: Script) -> None:
    if isinstance(script, GameScript) and (seat := script.decider(activity.place)) is not None:
        activity.seat = seat
    questions.open_question(room, activity, script.task(activity.place))


def _finish(room: Room, activity: Activity) -> None:
    questions.close_all(room, activity)
    activity.phase = "over"


def end(room: Room, activity: Activity) -> None:
    _finish(room, activity)
    room.code = None
    announce(room)
