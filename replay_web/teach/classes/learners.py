"""Which work in lessons and drills is a pupil's, told from their stays."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, SQLColumnExpression, and_, exists, select
from sqlalchemy.orm import Session

from replay_web.learn.lessons import ALWAYS, LEARNERS_KEPT, PLACEMENT_ID, Learner, Learners, Work
from replay_web.platform.storage.database import run
from replay_web.teach.classes.access import STAYS
from replay_web.teach.classes.models import Pupil, Stay, Task

# Plain rows, since every request of a drill or a lesson reads them.
_STAYS = STAYS.with_only_columns(
    *(Stay.pupil_id, Stay.name, Stay.origin, Stay.since, Stay.until),
    *(Pupil.class_id, Pupil.name.label("present_name")),
).outerjoin_from(Stay, Pupil)


def as_learners(pupils: Sequence[Pupil]) -> Learners:
    """The filter with which lessons and drills report these pupils' work."""
    theirs = Stay.pupil_id.in_([pupil.id for pupil in pupils])

    def did(
        origin: SQLColumnExpression[str], time: SQLColumnExpression[Any]
    ) -> ColumnElement[bool]:
        return theirs & (Stay.origin == origin) & Stay.covers(time)

    return Learners(Stay.pupil_id, did)


def pupil_at(session: Session, user_id: str) -> Learner | None:
    """The work that a user's lessons and drills show. None for a user who was never in a class.

    Homework shows the pupil's work from every device and nothing else, so a step is ticked only
    if it counts, and in each class that has set it. Any other lesson shows what was done as this
    user, less what classmates did, and so does practice.
    Card drills show that too, and what the pupil did on other devices.
    """
    stays = run(session, _STAYS, user_id=user_id).all()
    if not stays:
        return None
    changes = [time for s in stays if s.origin == user_id for time in (s.since, s.until) if time]
    since = max(changes, default=ALWAYS)
    last = {stay.class_id: stay for stay in stays if stay.pupil_id}.values()
    names = {stays[-1].name, stays[-1].present_name} - {None}
    attending = frozenset(stay.pupil_id for stay in last if stay.until is None)
    own = frozenset(s.pupil_id for s in last if s.until is None or names & {s.name, s.present_name})
    classmates = frozenset(s.pupil_id for s in stays if s.pupil_id) - {s.pupil_id for s in last}
    return _learner(user_id, since, attending, own, classmates)


@lru_cache(LEARNERS_KEPT)
def _learner(
    user_id: str,
    since: datetime,
    attending: frozenset[str],
    own: frozenset[str],
    classmates: frozenset[str],
) -> Learner:
    """The sets hold pupils' ids. `own` adds to `attending` this person in classes they left."""

    def did(work: Work) -> ColumnElement[bool]:
        here = work.user_id == user_id
        if classmates:
            latest = (work.origin == user_id) & (work.time >= since)
            here &= latest | _by_any(own, work) | ~_by_any(classmates, work)
        if not attending or work.kind == "practice":
            return here
        devices = work.user_id.in_(select(Stay.user_id).where(Stay.pupil_id.in_(own)))
        if work.kind == "cards":
            return devices & (here | _by_any(attending, work))
        counts = [~_is_set([p], work) | _by_any([p], work) for p in attending]
        if work.kind == "round":
            # Rounds count only from when their drill was set.
            too_early = _is_set(attending, work, Task.created_at > work.time)
            return and_(devices, here | _by_any(attending, work), ~too_early, *counts)
        placement = _by_any(attending, work) & (work.subject == PLACEMENT_ID)
        return and_(devices, here | _is_set(attending, work) | placement, *counts)

    return Learner(user_id, since, did)


def _by_any(pupil_ids: Collection[str], work: Work) -> ColumnElement[bool]:
    return exists().where(
        Stay.pupil_id.in_(pupil_ids), Stay.origin == work.origin, Stay.covers(work.time)
    )


def _is_set(
    pupil_ids: Collection[str], work: Work, *conditions: ColumnElement[bool]
) -> ColumnElement[bool]:
    """Whether its lesson or drill is homework for any of these pupils."""
    return exists().where(
        Task.class_id.in_(select(Pupil.class_id).where(Pupil.id.in_(pupil_ids))),
        Task.kind == ("lesson" if work.kind == "lesson" else "drill"),
        Task.subject == work.subject,
        *conditions,
    )
