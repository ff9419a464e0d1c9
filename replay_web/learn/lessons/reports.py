"""Learners' stored attempts, for other features. The caller checks who may see them."""

from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from sqlalchemy import ColumnElement, SQLColumnExpression, case, distinct, func, select
from sqlalchemy.orm import Session

from replay_web.learn.lessons.models import Attempt, Progress
from replay_web.learn.lessons.rendering import step_json
from replay_web.learn.lessons.step_api_models import ShownAttempt
from replay_web.learn.lessons.step_progress import state_after_attempt
from replay_web.learn.lessons.store import load


class Learners(NamedTuple):
    """SQL that selects some learners. A learner may be several users, each for a period of time."""

    id: SQLColumnExpression[str]
    #: Whether what this user did at this time is the work of the learner `id`.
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


class Tries(NamedTuple):
    """How one learner did at one step. A right answer passes it, and so does revealing one."""

    mistakes: int
    passed_at: datetime | None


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


def tries_by(session: Session, learners: Learners, lesson_id: str) -> dict[str, dict[str, Tries]]:
    """By learner, then by `Edition.keys`, in any version of the lesson."""
    mistakes = func.count(distinct(case((~Attempt.right, Attempt.id))))
    passed_at = func.min(case((Attempt.right | Attempt.revealed, Attempt.created_at)))
    query = (
        select(learners.id, Attempt.step_key, mistakes, passed_at)
        .where(_made_by(learners), Attempt.lesson_id == lesson_id)
        .group_by(learners.id, Attempt.step_key)
    )
    found: dict[str, dict[str, Tries]] = defaultdict(dict)
    for who, key, wrong, time in session.execute(query):
        found[who][key] = Tries(wrong, time)
    return found


def finishes_by(session: Session, learners: Learners, lesson_id: str) -> dict[str, datetime]:
    """When each learner first did every step as one user. Editing the lesson does not undo it."""
    query = (
        select(learners.id, func.min(Progress.finished_at))
        .where(learners.did(Progress.user_id, Progress.finished_at))
        .where(Progress.lesson_id == lesson_id, Progress.finished_at.is_not(None))
        .group_by(learners.id)
    )
    return {who: time for who, time in session.execute(query) if time}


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
    """Each time that one user took a card in any lesson for another: the card, and the other."""
    query = select(Attempt.card, Attempt.taken_for).where(
        Attempt.user_id == user_id, Attempt.created_at >= since, Attempt.card.is_not(None)
    )
    return [(card, other) for card, other in session.execute(query) if card and other]


def _made_by(learners: Learners) -> ColumnElement[bool]:
    return learners.did(Attempt.user_id, Attempt.created_at)


def attempt_json(session: Session, attempt: PastAttempt) -> ShownAttempt | None:
    """The step as this attempt left it. None if that version of the step no longer exists."""
    edition = load(session, attempt.lesson_id, attempt.version)
    task = edition and edition.task(attempt.step_id)
    if not edition or not task or edition.keys[attempt.step_id] != attempt.step_key:
        return None
    stored = session.get_one(Attempt, attempt.id)
    return ShownAttempt(step=step_json(task), saved=state_after_attempt(session, task, stored))
