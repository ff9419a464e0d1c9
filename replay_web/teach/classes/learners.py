"""Which work in lessons and drills is a pupil's, told from their stays."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, SQLColumnExpression, and_, case, exists, literal, select
from sqlalchemy.orm import Session

from replay_web.learn.lessons import ALWAYS, Learner, Learners, Work
from replay_web.platform.storage.columns import UtcTime
from replay_web.teach.classes.access import last_by_class, stays_of
from replay_web.teach.classes.models import Pupil, Stay, Task


def as_learners(pupils: Sequence[Pupil], ends: dict[str, datetime] | None = None) -> Learners:
    """The filter with which lessons and drills report these pupils' work, for some until `ends`."""
    theirs = Stay.pupil_id.in_([pupil.id for pupil in pupils])
    times = {pupil_id: literal(end, UtcTime) for pupil_id, end in (ends or {}).items()}

    def did(
        origin: SQLColumnExpression[str], time: SQLColumnExpression[Any]
    ) -> ColumnElement[bool]:
        done = theirs & (Stay.origin == origin) & Stay.covers(time)
        return done & (case(times, value=Stay.pupil_id, else_=time) >= time) if times else done

    return Learners(Stay.pupil_id, did)


def pupil_at(session: Session, user_id: str) -> Learner | None:
    """The work that a user's lessons show. None for a user who was never in a class.

    Homework shows the pupil's work from every device and nothing else, so a step is ticked only
    if it counts, and in each class that has set it. Any other lesson shows what was done as this
    user, less what classmates did.
    """
    stays = stays_of(session, user_id)
    if not stays:
        return None
    changes = [time for s in stays if s.origin == user_id for time in (s.since, s.until) if time]
    since = max(changes, default=ALWAYS)
    last = last_by_class(stays).values()
    attending = [stay.pupil for stay in last if stay.until is None]
    own = {s.pupil.id for s in last if s.until is None or s.names & stays[-1].names}
    classmates = {s.pupil_id for s in stays if s.pupil_id} - {s.pupil.id for s in last}

    def did(work: Work) -> ColumnElement[bool]:
        here = work.user_id == user_id
        if classmates:
            latest = (work.origin == user_id) & (work.time >= since)
            here &= latest | _by_any(own, work) | ~_by_any(classmates, work)
        if not attending:
            return here
        counts = [~_is_homework([p], work) | _by_any([p.id], work) for p in attending]
        devices = select(Stay.user_id).where(Stay.pupil_id.in_(own))
        return and_(work.user_id.in_(devices), here | _is_homework(attending, work), *counts)

    return Learner(user_id, since, did)


def _by_any(pupil_ids: Collection[str], work: Work) -> ColumnElement[bool]:
    return exists().where(
        Stay.pupil_id.in_(pupil_ids), Stay.origin == work.origin, Stay.covers(work.time)
    )


def _is_homework(pupils: Sequence[Pupil], work: Work) -> ColumnElement[bool]:
    lessons = select(Task.subject).filter_by(kind="lesson")
    return work.lesson_id.in_(lessons.where(Task.class_id.in_([p.class_id for p in pupils])))
