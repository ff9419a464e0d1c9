"""Whose work a user sees and adds to.

By default it is all that the user has done. But a pupil may use several devices, and several
pupils one, so the classes say more exactly through `find_learners_with`.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from flask import current_app
from flask.sansio.app import App
from sqlalchemy import ColumnElement, SQLColumnExpression, select
from sqlalchemy.orm import Session

from replay_web.learn.lessons.models import Attempt, Progress, StepProgress

#: The `since` of a user whose device has never changed hands.
ALWAYS: Final = datetime(1970, 1, 1, tzinfo=UTC)
#: For how many learners a statement is kept once it is built: enough for several classes at once.
LEARNERS_KEPT: Final = 256
_FINDER: Final = "lessons.find_learner"


class Work(NamedTuple):
    """The columns that tell whose a row is, and what kind of work it holds."""

    user_id: SQLColumnExpression[str]
    origin: SQLColumnExpression[str]
    time: SQLColumnExpression[datetime]
    #: cards: anything that drills have shown. round: a drill's round that is to be gone on with.
    kind: Literal["lesson", "cards", "round", "practice"]
    #: The id of the lesson, or of the round's drill.
    subject: SQLColumnExpression[str] | None = None


class Learner(NamedTuple):
    """The person who is now at one user's device. They compare equal until it changes hands."""

    user_id: str
    #: When the device last changed hands. New progress is stored under it.
    since: datetime
    #: It must hold for the rows that are stored under `user_id` and `since`.
    did: Callable[[Work], ColumnElement[bool]]

    def owns(self, table: type[Progress | StepProgress | Attempt]) -> ColumnElement[bool]:
        time = table.created_at if issubclass(table, Attempt) else table.since
        return self.did(Work(table.user_id, table.origin, time, "lesson", table.lesson_id))


def origins_of(session: Session, user_id: str) -> set[str]:
    """The user's own id, and that of each guest whose lessons they took over by signing in."""
    return {user_id, *session.scalars(select(Progress.origin).filter_by(user_id=user_id))}


def find_learners_with(app: App, find: Callable[[Session, str], Learner | None]) -> None:
    """`find` takes a user's id, and gives None if the default holds for that user."""
    app.extensions[_FINDER] = find


def learner_at(session: Session, user_id: str) -> Learner:
    """It is looked up once in a session."""
    known: dict[str, Learner] = session.info.setdefault(_FINDER, {})
    if user_id not in known:
        find = current_app.extensions.get(_FINDER)
        known[user_id] = (find and find(session, user_id)) or _only_learner(user_id)
    return known[user_id]


@lru_cache(LEARNERS_KEPT)
def _only_learner(user_id: str) -> Learner:
    return Learner(user_id, ALWAYS, lambda work: work.user_id == user_id)
