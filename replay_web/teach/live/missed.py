"""The questions that a room missed, as a lesson of which each pupil gets their own part."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm.exc import StaleDataError

from recorder.game.replay import states
from replay_web.learn.lessons import load, publish_version
from replay_web.platform.storage.database import db
from replay_web.teach.classes import Task, lock_class, missed_tasks, set_missed_steps
from replay_web.teach.live import members, questions, tally
from replay_web.teach.live.models import Activity, Question, Room
from replay_web.teach.live.scripts import script_of
from replay_web.teach.live.wording import in_both_languages, stored_words
from schemas import limits
from schemas.errors import IllegalError
from schemas.lesson import FORMAT, VERSION, Lesson
from schemas.lesson_parts import Title
from schemas.lesson_steps import record_key
from schemas.messages import Message
from schemas.record import Record
from tutorials.grading import AnyTask


class Miss(NamedTuple):
    activity: Activity
    question: Question
    task: AnyTask
    #: The ids of the pupils who got it right.
    spared: set[str]


def set_missed(room: Room, due_at: datetime | None) -> Task:
    """Set what is not homework yet. With nothing new, it gives the task that was set last."""
    school_class = members.class_of(room)
    if school_class is None:
        raise IllegalError(Message("This live class is for no class, so it has no homework."))
    earlier = missed_tasks(school_class, room.id)
    editions = filter(None, (load(db(), task.subject, 1) for task in earlier))
    already = {step for edition in editions for step in edition.keys}
    misses = [each for each in _misses(room) if each.question.id not in already]
    if not misses:
        if earlier:
            return earlier[-1]
        raise IllegalError(Message("No pupil of the class missed a question."))
    misses = misses[: limits.LESSON_STEPS]
    lesson_id = publish_version(None, _lesson(misses), {})
    # Only now, since publishing solves each step, and on SQLite every writer waits for a lock.
    lock_class(school_class)
    if missed_tasks(school_class, room.id) != earlier:
        raise StaleDataError("Another request has set some of these questions.")
    spared = {each.question.id: each.spared for each in misses}
    return set_missed_steps(school_class, room.id, lesson_id, spared, due_at)


def _misses(room: Room) -> Iterator[Miss]:
    """Each closed question that a pupil in the room did not get right, or a raised hand missed."""
    pupils = {each.id: each.pupil_id for each in members.members_of(room) if each.pupil_id}
    activities = select(Activity).filter_by(room_id=room.id).order_by(Activity.number)
    for activity in db().scalars(activities).all():
        closed = [each for each in questions.asked_in(activity) if each.stage != "open"]
        if not (closed and (script := script_of(activity))):
            continue
        for question in sorted(closed, key=lambda each: each.place):
            task = script.task(question.place)
            right = (each.member_id for each in questions.responses_to(question) if each.right)
            spared = {pupils[member] for member in right if member in pupils}
            hands = (tally.verdict_on(question, task, each).right for each in question.hands)
            if len(spared) < len(pupils) or not all(hands):
                yield Miss(activity, question, task, spared)


def _lesson(misses: list[Miss]) -> Lesson:
    """Each step has its question's id, and keeps the rules, record and picture that it had."""
    rules = misses[0].task.lesson.rules
    steps = []
    records: dict[str, Any] = {}
    pictures: dict[str, Any] = {}
    for activity, question, task, _ in misses:
        step, source = task.step, task.lesson
        changes: dict[str, Any] = {"id": question.id}
        if key := record_key(step):
            changes["record"] = name = _key(activity, list(source.records).index(key))
            records[name] = _legal_part(source.records[key])
        elif step.rules is None and source.rules != rules:
            changes["rules"] = source.rules
        if step.picture:
            changes["picture"] = name = _key(activity, list(source.pictures).index(step.picture))
            pictures[name] = source.pictures[step.picture]
        steps.append(step.model_copy(update=changes))
    return Lesson(
        format=FORMAT,
        version=VERSION,
        title=Title(**in_both_languages(_title(misses), limits.TITLE_CHARACTERS)),
        rules=rules,
        steps=tuple(steps),
        records=records,
        pictures=pictures,
    )


def _title(misses: list[Miss]) -> Message:
    """It names only the first activity, so as to fit a column of the grid."""
    first = stored_words(misses[0].activity.title)
    if len({each.activity.subject for each in misses}) > 1:
        return Message("Missed in class: {title}, and more", title=first)
    return Message("Missed in class: {title}", title=first)


def _key(activity: Activity, place: int) -> str:
    return f"a{activity.number}-{place}"


def _legal_part(record: Record) -> Record:
    """A game that breaks a rule can go live up to its fault, but cannot be part of a lesson."""
    length = sum(1 for _ in states(record))
    notes = tuple(note for note in record.notes if note.event < length)
    return record.model_copy(update={"events": record.events[:length], "notes": notes})
