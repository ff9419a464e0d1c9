"""Learners' stored attempts, for other features. The caller checks who may see them."""

from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from sqlalchemy import ColumnElement, SQLColumnExpression, select
from sqlalchemy.orm import Session

from replay_web.learn.lessons.learner import learner_at
from replay_web.learn.lessons.models import Attempt, Progress
from replay_web.learn.lessons.rendering import step_json
from replay_web.learn.lessons.step_api_models import ShownAttempt
from replay_web.learn.lessons.step_progress import state_after_attempt
from replay_web.learn.lessons.store import load


class Learners(NamedTuple):
    """SQL that selects some learners. A learner may be several users, each for a period of time."""

    id: SQLColumnExpression[Any]
    #: Whether what was done as this user, at this time, is the work of the learner `id`.
    did: Callable[[SQLColumnExpression[str], SQLColumnExpression[Any]], ColumnElement[bool]]


class PastAttempt(Protocol):
    """An `Attempt`, read-only. models.py says what each field is."""

    @property
    def id(self) -> str: ...
    @property
    def lesson_id(self) -> str: ...
    @property
    def version(self) -> int: ...
    @property
    def step_id(self) -> str: ...
    @property
    def step_key(self) -> str: ...
    @property
    def answer(self) -> Any: ...
    @property
    def right(self) -> bool: ...
    @property
    def revealed(self) -> bool: ...
    @property
    def hints(self) -> int: ...
    @property
    def created_at(self) -> datetime: ...


class Try(NamedTuple):
    """What marking needs of an `Attempt`."""

    id: str
    version: int
    step_key: str
    right: bool
    revealed: bool
    at: datetime

    @property
    def passes(self) -> bool:
        return self.right or self.revealed


class Finish(NamedTuple):
    """Every step of a lesson was done. `Progress` says when the version is unknown."""

    at: datetime
    version: int | None


def attempts_by(
    session: Session,
    learners: Learners,
    lesson_id: str,
    *,
    wrong_only: bool = False,
    attempt_id: str | None = None,
) -> list[tuple[str, PastAttempt]]:
    """Each attempt at a lesson with its learner's id, oldest first."""
    query = select(learners.id, Attempt).where(_made_by(learners), Attempt.lesson_id == lesson_id)
    if wrong_only:
        query = query.where(~Attempt.right)
    if attempt_id:
        query = query.where(Attempt.id == attempt_id)
    return [
        (who, each) for who, each in session.execute(query.order_by(Attempt.created_at)).unique()
    ]


def tries_by(session: Session, learners: Learners, lesson_id: str) -> dict[str, list[Try]]:
    """By learner, oldest first, in any version of the lesson."""
    columns = (Attempt.id, Attempt.version, Attempt.step_key, Attempt.right, Attempt.revealed)
    query = select(learners.id, *columns, Attempt.created_at).distinct()
    query = query.where(_made_by(learners), Attempt.lesson_id == lesson_id)
    found: dict[str, list[Try]] = defaultdict(list)
    for row in session.execute(query.order_by(Attempt.created_at)):
        found[row[0]].append(Try._make(row[1:]))
    return found


def finishes_by(session: Session, learners: Learners, lesson_id: str) -> dict[str, list[Finish]]:
    """By learner. Editing the lesson undoes none of them."""
    query = select(learners.id, Progress.finished_at, Progress.finished_version).where(
        learners.did(Progress.origin, Progress.finished_at), Progress.lesson_id == lesson_id
    )
    found: dict[str, list[Finish]] = defaultdict(list)
    for who, time, version in session.execute(query):
        if time:
            found[who].append(Finish(time, version))
    return found


def misreadings_by(
    session: Session, learners: Learners, lesson_ids: Collection[str]
) -> list[tuple[str, str, str]]:
    """Each time that a card in these lessons was taken for another: who, the card, the other."""
    query = select(learners.id, Attempt.card, Attempt.taken_for, Attempt.id).where(
        _made_by(learners), Attempt.lesson_id.in_(lesson_ids), Attempt.card.is_not(None)
    )
    rows = session.execute(query.distinct())
    return [(who, card, other) for who, card, other, _ in rows if card and other]


def misreadings_since(session: Session, user_id: str, since: datetime) -> list[tuple[str, str]]:
    """Each time that the person at a user's device took one card for another in a lesson: both."""
    query = select(Attempt.card, Attempt.taken_for).where(
        learner_at(session, user_id).owns(Attempt),
        Attempt.created_at >= since,
        Attempt.card.is_not(None),
    )
    rows = session.execute(query)
    return [(card, other) for card, other in rows if card and other]


def _made_by(learners: Learners) -> ColumnElement[bool]:
    return learners.did(Attempt.origin, Attempt.created_at)


def attempt_json(session: Session, attempt: PastAttempt) -> ShownAttempt | None:
    """The step as this attempt left it. None if that version of the step no longer exists."""
    edition = load(session, attempt.lesson_id, attempt.version)
    task = edition and edition.task(attempt.step_id)
    if not edition or not task or edition.keys[attempt.step_id] != attempt.step_key:
        return None
    stored = session.get_one(Attempt, attempt.id)
    return ShownAttempt(step=step_json(task), saved=state_after_attempt(session, task, stored))
