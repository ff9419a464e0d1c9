"""Setting homework, and reading the title, progress and mistakes of any kind of task."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from random import SystemRandom
from typing import Final

from flask import abort
from sqlalchemy import func, select

from recorder.bots import check_bot
from recorder.game.noted import require_complete
from recorder.game.replay import state_at
from replay_web.games.library import visible_game
from replay_web.learn.lessons import lesson_title, open_to_pupils
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.teach.classes.access import lock
from replay_web.teach.classes.api_models import NewTask, TaskSummary
from replay_web.teach.classes.deal_homework import SetDeal, deal_progress
from replay_web.teach.classes.drill_homework import drill_mistakes, drill_progress
from replay_web.teach.classes.lesson_attempts import lesson_mistakes
from replay_web.teach.classes.lesson_homework import lesson_progress
from replay_web.teach.classes.live_marks import live_mistakes, live_progress, live_title
from replay_web.teach.classes.models import Pupil, SchoolClass, Task
from replay_web.teach.classes.progress import TaskProgress
from schemas import limits
from schemas.errors import IllegalError, TooLargeError, UnreadableError
from schemas.events import Deal
from schemas.match import NOBODY_PAYS
from schemas.messages import Joined, Message
from schemas.reading import shorten
from tutorials.drafting.deals import fix_deal
from tutorials.trainer.drills import DRILLS

KIND_LABELS: Final = {
    "lesson": Message("A lesson"),
    "drill": Message("A card drill"),
    "deal": Message("A set deal"),
}
LIVE_LABEL: Final = Message("In a live class")
_PROGRESS_BY_KIND: Final = {
    "lesson": lesson_progress,
    "drill": drill_progress,
    "deal": deal_progress,
    "live": live_progress,
}
#: The very same drill or deal, set again within this time, is one request that came twice.
_AT_ONCE: Final = timedelta(seconds=2)


def set_task(school_class: SchoolClass, new: NewTask, key: str = "") -> Task:
    """`key` is the request's idempotency key: two with different keys are never one request."""
    arrived = now()
    request = hashlib.sha256(f"{key} {new.model_dump_json()}".encode()).hexdigest()[:32]
    lock(school_class)
    tasks = db().scalars(select(Task).filter_by(class_id=school_class.id)).all()
    for old in tasks:
        if old.kind != "lesson" and old.request == request and old.created_at > arrived - _AT_ONCE:
            return old
    check_room(len(tasks) + 1)
    task = Task(class_id=school_class.id, kind=new.kind, due_at=new.due_at, request=request)
    if new.kind == "lesson":
        open_to_pupils(new.lesson)
        task.subject = new.lesson
        if any(old.kind == "lesson" and old.subject == task.subject for old in tasks):
            raise IllegalError(Message("This class has that lesson as homework already."))
    elif new.kind == "drill":
        task.subject, task.rounds = _checked_drill(new.drill), new.rounds
    else:
        task.subject, task.deal = new.title.strip(), make_deal(new).model_dump(mode="json")
    db().add(task)
    db().flush()
    return task


def check_room_for_task(school_class: SchoolClass) -> None:
    count = select(func.count()).where(Task.class_id == school_class.id)
    check_room(db().execute(count).scalar_one() + 1)


def add_deal_task(class_id: str, title: str, deal: SetDeal) -> str:
    """The id of a new task for a deal that the class is playing live."""
    task = Task(class_id=class_id, kind="deal", subject=title, deal=deal.model_dump(mode="json"))
    db().add(task)
    db().flush()
    return task.id


def check_room(tasks: int) -> None:
    if tasks > limits.CLASS_TASKS:
        raise TooLargeError(
            Message("A class has at most {n} tasks. Remove an old one.", n=limits.CLASS_TASKS)
        )


def _checked_drill(name: str) -> str:
    if name not in DRILLS:
        raise UnreadableError(
            Message(
                "There is no drill “{name}”. The drills are {names}.",
                name=shorten(name),
                names=Joined(DRILLS),
            )
        )
    return name


def make_deal(new: NewTask) -> SetDeal:
    check_bot(new.bots)
    paying = NOBODY_PAYS
    if new.record is None:
        hands = [new.hand if seat == new.place else "" for seat in new.rules.setup.seats]
        deal, rules = fix_deal(SystemRandom(), 0, hands, new.top, rules=new.rules), new.rules
    else:
        record = visible_game(new.record).record
        rules, paying = record.rules, record.paying
        # Through the engine, so that a faulty deal is refused now and not at a pupil's table.
        first = require_complete(state_at(record, 0)).events[0]
        assert isinstance(first, Deal)
        deal = first
    if new.place not in rules.setup.seats:
        raise IllegalError(Message("This deal is for two, so the pupil cannot be 末家."))
    seat = rules.setup.next_seat(deal.dealer, new.place)
    return SetDeal(deal=deal, rules=rules, seat=seat, bots=new.bots, help=new.help, paying=paying)


def title_of(task: Task) -> Message | str:
    if task.kind == "lesson":
        return lesson_title(task.subject)
    if task.kind == "live":
        return live_title(task)
    return (
        DRILLS[task.subject].title if task.kind == "drill" else task.subject or KIND_LABELS["deal"]
    )


def progress_on(task: Task, pupils: Sequence[Pupil]) -> list[TaskProgress]:
    """Each pupil's progress on the task, in the order of `pupils`."""
    return _PROGRESS_BY_KIND[task.kind](task, pupils)


def mistakes_in(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[Message]]:
    """By pupil id: each mistake as a sentence. A deal has none: its review is in the viewer."""
    if task.kind == "deal":
        return {}
    if task.kind == "live":
        return live_mistakes(task, pupils)
    return (lesson_mistakes if task.kind == "lesson" else drill_mistakes)(task, pupils)


def task_summary(task: Task) -> TaskSummary:
    """A live task is no homework, so the API has none."""
    if task.kind == "live":
        abort(404)
    return TaskSummary(
        id=task.id, kind=task.kind, title=title_of(task), due_at=task.due_at, course=task.course_id
    )
