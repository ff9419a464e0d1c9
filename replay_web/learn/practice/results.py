"""What a user has got right, and when what they missed comes back."""

from datetime import timedelta
from typing import Final, cast

from sqlalchemy import Select, func, or_, select
from sqlalchemy.orm import Session

from replay_web.games.library import is_visible
from replay_web.learn.practice.api_models import PracticeLevel, Topic
from replay_web.learn.practice.exercises import Exercise
from replay_web.learn.practice.models import PracticeResult as Result
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import insert_new

#: A missed exercise comes back after each of these in turn, and starts over if it is missed again.
RETURNS: Final = (timedelta(minutes=3), timedelta(days=1), timedelta(days=7))


def record_answer(session: Session, user_id: str, exercise: Exercise, right: bool) -> None:
    """Reschedule the exercise. A right answer counts as a recall only if the exercise was due."""
    key = {"user_id": user_id, "exercise_id": exercise.id}
    insert_new(
        session,
        Result,
        **key,
        topic=exercise.topic,
        level=exercise.level,
        game_id=exercise.game.id if exercise.game else None,
        right_at_once=right,
        recalls=0,
    )
    result = session.get_one(Result, key, with_for_update=True)
    if not right:
        result.recalls, result.due_at = 0, now() + RETURNS[0]
    elif result.due_at and result.due_at <= now():
        result.recalls += 1
        result.due_at = now() + RETURNS[result.recalls] if result.recalls < len(RETURNS) else None


def missed(user_id: str, early: bool) -> Select[Result]:
    """The exercises that are due, longest overdue first. `early` adds those just missed."""
    may_open = is_visible(Result.game_id, user_id)
    return (
        select(Result)
        .where(Result.user_id == user_id, or_(Result.game_id.is_(None), may_open))
        .where(Result.due_at <= now() + RETURNS[0] * early)
        .order_by(Result.due_at)
    )


def count_missed(session: Session, user_id: str) -> int:
    waiting = missed(user_id, early=True).subquery()
    return session.execute(select(func.count()).select_from(waiting)).scalar_one()


def by_level(session: Session, user_id: str) -> list[PracticeLevel]:
    at_once = func.count().filter(Result.right_at_once)
    query = select(Result.topic, Result.level, func.count(), at_once).filter_by(user_id=user_id)
    rows = session.execute(query.group_by(Result.topic, Result.level))
    return [
        PracticeLevel(topic=cast(Topic, topic), level=level, tried=tried, right=right)
        for topic, level, tried, right in rows
    ]
