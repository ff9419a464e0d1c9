"""What a user has got right, and when what they missed comes back."""

from datetime import timedelta
from typing import Final, cast

from sqlalchemy import Select, func, or_, select
from sqlalchemy.orm import Session

from replay_web.games.library import is_visible
from replay_web.learn.lessons import learner_at
from replay_web.learn.practice.api_models import PracticeLevel, Topic
from replay_web.learn.practice.exercises import Exercise
from replay_web.learn.practice.models import PracticeResult as Result
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import insert_new

#: A missed exercise comes back after each of these in turn, and starts over if it is missed again.
RETURNS: Final = (timedelta(minutes=3), timedelta(days=1), timedelta(days=7))
_EXERCISES: Final = func.count(Result.exercise_id.distinct())


def results_of(session: Session, user_id: str) -> Select[Result]:
    """Those of the person who is at this user's device."""
    return select(Result).where(Result.of(learner_at(session, user_id)))


def record_answer(session: Session, user_id: str, exercise: Exercise, right: bool) -> None:
    """Reschedule the exercise. A right answer counts as a recall only if the exercise was due."""
    own = results_of(session, user_id).filter_by(exercise_id=exercise.id).with_for_update()
    if session.scalar(own) is None:
        insert_new(
            session,
            Result,
            user_id=user_id,
            origin=user_id,
            since=learner_at(session, user_id).since,
            exercise_id=exercise.id,
            topic=exercise.topic,
            level=exercise.level,
            game_id=exercise.game.id if exercise.game else None,
            right_at_once=right,
            recalls=0,
        )
    for result in session.scalars(own):
        _reschedule(result, right)


def _reschedule(result: Result, right: bool) -> None:
    if not right:
        result.recalls, result.due_at = 0, now() + RETURNS[0]
    elif result.due_at and result.due_at <= now():
        result.recalls += 1
        result.due_at = now() + RETURNS[result.recalls] if result.recalls < len(RETURNS) else None


def missed(session: Session, user_id: str, early: bool) -> Select[Result]:
    """The exercises that are due, longest overdue first. `early` adds those just missed."""
    may_open = is_visible(Result.game_id, user_id)
    return (
        results_of(session, user_id)
        .where(or_(Result.game_id.is_(None), may_open))
        .where(Result.due_at <= now() + RETURNS[0] * early)
        .order_by(Result.due_at)
    )


def count_missed(session: Session, user_id: str) -> int:
    waiting = missed(session, user_id, early=True).order_by(None)
    return session.execute(waiting.with_only_columns(_EXERCISES)).scalar_one()


def by_level(session: Session, user_id: str) -> list[PracticeLevel]:
    columns = (Result.topic, Result.level, _EXERCISES, _EXERCISES.filter(Result.right_at_once))
    query = results_of(session, user_id).with_only_columns(*columns)
    rows = session.execute(query.group_by(Result.topic, Result.level))
    return [
        PracticeLevel(topic=cast(Topic, topic), level=level, tried=tried, right=right)
        for topic, level, tried, right in rows
    ]
