"""Cheap fingerprints of lessons and of users' work in them, by which a report knows it is stale."""

from collections.abc import Collection, Iterator
from typing import Any, Final

from sqlalchemy import Select, Text, bindparam, cast, func, select
from sqlalchemy.orm import Session

from replay_web.games.table import TABLE_WRITES
from replay_web.learn.lessons.models import Attempt, Progress, StepProgress, StoredLesson
from replay_web.platform.storage.database import run

_USERS: Final[Any] = bindparam("users", expanding=True)
_LESSONS: Final[Any] = bindparam("lessons", expanding=True)


def _summary(model: type[Attempt | Progress | StepProgress], number: Any, latest: Any) -> Any:
    keys = (model.user_id, model.lesson_id)
    found = select(*keys, cast(number, Text) + " " + cast(func.max(latest), Text))
    return found.where(model.user_id.in_(_USERS), model.lesson_id.in_(_LESSONS)).group_by(*keys)


# Each has a time, since a count alone can recur after a backup is restored.
_ACTIVITY: Final[tuple[Select[str, str, str], ...]] = (
    _summary(Attempt, func.count(), Attempt.created_at),
    _summary(Progress, func.count(), Progress.finished_at).where(Progress.finished_at.is_not(None)),
    # A play step's game becomes an attempt only when somebody looks.
    _summary(StepProgress, func.sum(TABLE_WRITES.c.writes), TABLE_WRITES.c.asked_at).where(
        TABLE_WRITES.c.id == StepProgress.table_id
    ),
)
_STORED: Final = select(StoredLesson).where(StoredLesson.id.in_(_LESSONS))


def lesson_activity(
    session: Session, user_ids: Collection[str], lesson_ids: Collection[str]
) -> Iterator[tuple[str, str, str]]:
    """Rows of a user, a lesson and some text, which change with any attempt, finish or move."""
    for statement in _ACTIVITY if lesson_ids else ():
        yield from run(session, statement, users=list(user_ids), lessons=list(lesson_ids)).all()


def lesson_states(session: Session, lesson_ids: Collection[str]) -> dict[str, str]:
    """For each stored lesson, text that changes when it is published, shared or withdrawn."""
    stored = session.scalars(_STORED, {"lessons": list(lesson_ids)}).all() if lesson_ids else ()
    # The identity map is weak. Held here, they stay as they were read for the rest of the session.
    session.info.setdefault("lessons", []).extend(stored)
    return {s.id: f"{s.version} {s.updated_at} {s.access} {s.withdrawn_at}" for s in stored}
