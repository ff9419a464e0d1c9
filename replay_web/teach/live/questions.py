"""Opening a question, taking its answers, and closing it. The room must be locked for each."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Final

from sqlalchemy import bindparam, select

from replay_web.learn.lessons import StepVerdict, judge_table
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.language import language
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.teach.classes import (
    LiveMarking,
    change_live_mark,
    give_live_marks,
    open_live_column,
)
from replay_web.teach.live.members import members_of
from replay_web.teach.live.models import Activity, Member, Question, Response, Room
from replay_web.teach.live.scripts import Script, script_of
from replay_web.teach.live.wording import GAME_OUTCOMES, in_both_languages, question_words
from schemas.lesson_steps import FindCardStep, NameCardStep
from schemas.messages import Message
from tutorials.grading import AnyTask, PlayTask

NO_LONGER_OPEN: Final = Message("That question is no longer open.")

#: An answer that was sent as the timer ran out still counts.
_GRACE: Final = timedelta(seconds=1.5)

_ASKED: Final = select(Question).filter_by(activity_id=bindparam("activity"))
_AT_PLACE: Final = _ASKED.filter_by(place=bindparam("place"))
_RESPONSES: Final = select(Response).filter_by(question_id=bindparam("question"))


def asked_in(activity: Activity) -> Sequence[Question]:
    """Those that are closed in their order, and then any that are open."""
    query = _ASKED.order_by(Question.number.is_(None), Question.number, Question.place)
    return db().scalars(query, {"activity": activity.id}).all()


def question_now(activity: Activity) -> Question | None:
    if activity.phase != "running":
        return None
    return db().scalar(_AT_PLACE, {"activity": activity.id, "place": activity.place})


def responses_to(question: Question) -> Sequence[Response]:
    return db().scalars(_RESPONSES.order_by(Response.created_at), {"question": question.id}).all()


def open_question(room: Room, activity: Activity, task: AnyTask) -> None:
    """At the activity's place. One that was left open there gets its time afresh."""
    question = question_now(activity)
    if question is None:
        text = in_both_languages(question_words(task))
        question = Question(activity_id=activity.id, place=activity.place, text=text, stage="open")
        db().add(question)
    if not isinstance(task, PlayTask):
        set_timer(question, room.seconds)


def set_timer(question: Question, seconds: int) -> None:
    if question.stage == "open":
        question.closes_at = now() + timedelta(seconds=seconds) if seconds else None


def require_open(activity: Activity, question_id: str, timed: bool = True) -> Question:
    question = question_now(activity)
    if question is None or question.id != question_id or question.stage != "open":
        raise RefusalError(409, "closed", NO_LONGER_OPEN)
    if timed and question.closes_at and now() > question.closes_at + _GRACE:
        raise RefusalError(409, "closed", Message("Time is up."))
    return question


def has_answered_since(question: Question, member: Member, time: datetime) -> bool:
    """A later answer may have been graded sooner, by another worker."""
    response = db().get(Response, (question.id, member.id))
    return response is not None and response.created_at > time


def respond(
    question: Question,
    member: Member,
    answer: Any,
    verdict: StepVerdict | None,
    words: Message | str,
    came_at: datetime,
) -> Response:
    """In place of the member's earlier answer. A game that has just begun has no verdict."""
    given = {
        "answer": answer,
        "right": verdict.right if verdict else None,
        "words": in_both_languages(words),
        "verdicts": {language(): _stored(verdict)} if verdict else {},
        "created_at": came_at,
    }
    return db().merge(Response(question_id=question.id, member_id=member.id, **given))


def _stored(verdict: StepVerdict) -> dict[str, Any]:
    """Without the worked answer, which is the same for everyone."""
    return verdict.model_dump(mode="json", exclude={"worked"}, context={"lang": language()})


def judge_games(task: AnyTask, responses: Sequence[Response]) -> None:
    """Mark the games of a play step that have been decided since."""
    if not isinstance(task, PlayTask):
        return
    for response in responses:
        if response.right is None and (verdict := judge_table(db(), task, response.answer)):
            response.right = verdict.right
            response.words = in_both_languages(GAME_OUTCOMES[verdict.right])


def close(room: Room, activity: Activity, script: Script | None, question: Question) -> None:
    """It is never opened again. Only an answer that is still being graded changes its marks."""
    responses = responses_to(question)
    task = script.task(question.place) if script else None
    if task:
        judge_games(task, responses)
    number = 1 + sum(each.stage != "open" for each in asked_in(activity))
    question.stage, question.number, question.closes_at = "results", number, now()
    given = {each.member_id: each for each in responses}
    marks = [
        _marking(member.pupil_id, task, given.get(member.id))
        for member in members_of(room)
        if member.pupil_id
    ]
    if marks and room.class_id:
        activity.task_id = activity.task_id or open_live_column(room.class_id, activity.title)
        give_live_marks(activity.task_id, number, question.text, marks)


def mark_again(
    activity: Activity, task: AnyTask, question: Question, member: Member, response: Response
) -> None:
    """For an answer that was still being graded when its question was closed."""
    if activity.task_id and question.number and member.pupil_id:
        marking = _marking(member.pupil_id, task, response)
        change_live_mark(activity.task_id, question.number, marking)


def _marking(pupil_id: str, task: AnyTask | None, response: Response | None) -> LiveMarking:
    if response is None:
        return LiveMarking(pupil_id)
    confused = None
    # Other kinds confuse no cards, and may be slow to grade again.
    if task and isinstance(task.step, NameCardStep | FindCardStep):
        confused = task.grade(response.answer).confused
    return LiveMarking(pupil_id, response.words, response.right, confused)


def close_all(room: Room, activity: Activity) -> None:
    """A question that was passed over without any answer was never really asked."""
    for question in asked_in(activity):
        if question.stage == "open" and (question.hands or responses_to(question)):
            close(room, activity, script_of(activity), question)
        elif question.stage == "open":
            db().delete(question)
    db().flush()
