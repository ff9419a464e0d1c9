"""What the projector and each phone are told. Nothing here tells an open question's answer."""

from threading import Lock
from typing import Any, Final

from cachetools import LRUCache, cached
from flask import url_for
from sqlalchemy import bindparam, func, select

from recorder.bots.players import display_names
from replay_web.learn.lessons import SavedStep, ShownStep, StepVerdict
from replay_web.platform.codes import spaced
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.language import language, say
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.teach.classes import own_classes
from replay_web.teach.live import members, questions, rooms, tally
from replay_web.teach.live.access import visitor_remote
from replay_web.teach.live.api_models import (
    LiveActivity,
    LiveClass,
    LiveQuestion,
    LiveQuestionResult,
    PhoneState,
    ProjectorState,
)
from replay_web.teach.live.models import Activity, Member, Question, Response, Room
from replay_web.teach.live.results import has_closed_question, has_results
from replay_web.teach.live.scripts import GameScript, Script, script_of
from replay_web.teach.live.wording import stored_words
from replay_web.ui.cards.pictures import cards_url
from replay_web.ui.markdown import markdown
from tutorials.grading import AnyTask, PlayTask

_SCORE: Final = (
    select(func.count(), func.count().filter(Response.right.is_(True)))
    .outerjoin_from(
        Question,
        Response,
        (Response.question_id == Question.id) & (Response.member_id == bindparam("member")),
    )
    .where(Question.activity_id == bindparam("activity"), Question.stage != "open")
    .where(Question.closes_at >= bindparam("came_at"))
)


def projector_state(room: Room) -> ProjectorState:
    activity = rooms.current(room)
    script = script_of(activity)
    question = questions.question_now(activity) if script else None
    responses = questions.responses_to(question) if question else ()
    rows, worked = [], None
    if script and question:
        task = script.task(question.place)
        if question.stage == "open":
            questions.judge_games(task, responses)
        rows = tally.tally(script, question, responses)
        worked = tally.worked_answer(question, task) if question.stage == "worked" else None
    own, school_class = room.teacher_id == user_id(), members.class_of(room)
    may_choose = own and activity.phase == "lobby" and not has_results(room)
    record = script.record if isinstance(script, GameScript) else None
    is_over = activity.phase == "over" or rooms.is_ended(room)
    return ProjectorState(
        **_screen(room, activity, script, question),
        pulse=room.pulse,
        own=own,
        code=spaced(room.code) if room.code else "",
        class_name=school_class.name if school_class else None,
        classes=[LiveClass(id=c.id, name=c.name) for c in (own_classes() if may_choose else ())],
        seconds=room.seconds,
        members=members.count_members(room),
        answered=sum(each.right is not None for each in responses),
        hands=len(question.hands) if question else 0,
        tally=rows,
        worked=worked,
        leaders=tally.leaders(activity) if room.leaderboard else [],
        summary=_summary(activity) if activity.phase == "over" else [],
        may_set_missed=bool(school_class) and is_over and has_closed_question(room),
        seat=activity.seat,
        seats=list(display_names(record.players)) if record else [],
        noted=sorted({note.event for note in record.notes}) if record else [],
    )


def phone_state(room: Room, member: Member | None) -> PhoneState:
    activity = rooms.current(room)
    script = script_of(activity) if member else None
    question = questions.question_now(activity) if script else None
    saved: SavedStep = {}
    asked = right = 0
    if member:
        whose = {"activity": activity.id, "member": member.id, "came_at": member.created_at}
        asked, right = db().execute(_SCORE, whose).one()
    if member and script and question:
        saved = _saved(question, script.task(question.place), member)
    remote, school_class = visitor_remote(room), None if member else members.class_of(room)
    return PhoneState(
        **_screen(room, activity, script, question),
        name=member.name if member else None,
        known=bool(member or members.known_pupil(room)),
        open_class=school_class.name if school_class and school_class.open else None,
        homework_url=_homework_url(room, member),
        saved=saved,
        right=right,
        asked=asked,
        pairing=remote.code if remote else None,
        leads=room.teacher_id == user_id() or bool(remote and remote.paired),
    )


def _homework_url(room: Room, member: Member | None) -> str | None:
    if member and member.pupil_id and room.class_id:
        return url_for("classes_pupil.homework_page", class_id=room.class_id)
    return None


def _saved(question: Question, task: AnyTask, member: Member) -> SavedStep:
    response = db().get(Response, (question.id, member.id))
    saved: SavedStep = {}
    if question.stage != "open":
        saved["worked"] = tally.worked_answer(question, task)
    if response and isinstance(task, PlayTask):
        # The table has told its player how the game went.
        if question.stage == "open":
            questions.judge_games(task, [response])
        saved["table"] = response.answer
        if response.right is not None:
            words = markdown(say(stored_words(response.words)))
            saved["verdict"] = StepVerdict(right=response.right, html=words, worked=None)
    elif response:
        saved["answer"] = response.answer
        if question.stage != "open":
            saved["verdict"] = tally.verdict_for(question, task, response)
    return saved


def _screen(
    room: Room, activity: Activity, script: Script | None, question: Question | None
) -> dict[str, Any]:
    showing = script if activity.phase == "running" else None
    notes = showing.notes(activity.place) if isinstance(showing, GameScript) else []
    lit = [each for note in notes for each in note.highlights]
    return {
        "id": room.id,
        "version": room.version,
        "ended": rooms.is_ended(room),
        "class_id": room.class_id,
        "leaderboard": room.leaderboard,
        "activity": LiveActivity(
            id=activity.id,
            kind=activity.kind,
            phase=activity.phase,
            title=stored_words(activity.title),
            place=activity.place,
            places=script.places if script else 0,
            upside_down=(activity.kind, activity.subject) == ("drill", "upside-down"),
        ),
        "step": _step(activity, showing, question) if showing else None,
        "question": _question(question) if question else None,
        "note": markdown("\n\n".join(note.text for note in notes)) or None,
        "highlights": [each for each in lit if each.seat in (None, activity.seat)],
    }


def _step_id(activity: Activity, question: Question | None) -> str:
    spot = f"{activity.id}-{activity.place}-{activity.frame}-{activity.seat}"
    return question.id if question else spot


@cached(
    LRUCache(maxsize=128),
    key=lambda activity, _, question: (_step_id(activity, question), language(), cards_url()),
    lock=Lock(),
)
def _step(activity: Activity, script: Script, question: Question | None) -> ShownStep:
    changes = {"id": _step_id(activity, question), "hints": 0, "checkpoint": False}
    return script.shown(activity, question is not None).model_copy(update=changes)


def _question(question: Question) -> LiveQuestion:
    ends = question.closes_at if question.stage == "open" else None
    left = max(0, (ends - now()).total_seconds()) if ends else None
    return LiveQuestion(id=question.id, stage=question.stage, seconds_left=left)


def _summary(activity: Activity) -> list[LiveQuestionResult]:
    found = []
    for question in questions.asked_in(activity):
        marks = [each.right for each in questions.responses_to(question) if each.right is not None]
        if question.hands and (script := script_of(activity)):
            task = script.task(question.place)
            marks += [tally.verdict_on(question, task, each).right for each in question.hands]
        html = markdown(say(stored_words(question.text)))
        found.append(LiveQuestionResult(html=html, right=sum(marks), answered=len(marks)))
    return found
