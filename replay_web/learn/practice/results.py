"""What a user has got right, and when what they missed comes back."""

from datetime import timedelta
from typing import Any, Final

from sqlalchemy import Select, func, or_, select
from sqlalchemy.orm import Session

from replay_web.games.library import is_visible
from replay_web.learn.practice.exercises import Exercise
from replay_web.learn.practice.models import PracticeResult as Result
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import insert_new

#: A missed exercise comes back after each of these in turn, and starts over if it is missed again.
RETURNS: Final = (timedelta(minutes=3), timedelta(days=1), timedelta(days=7))


def note(session: Session, user_id: str, exercise: Exercise, right: bool) -> None:
    """A right answer counts only if it is the first since the exercise was set."""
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
    """Those that are due, longest first; with `early`, also those that were only just missed."""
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


def progress(session: Session, user_id: str) -> dict[str, Any]:
    right = func.count().filter(Result.right_at_once)
    by_level = select(Result.topic, Result.level, func.count(), right).filter_by(user_id=user_id)
    rows = session.execute(by_level.group_by(Result.topic, Result.level))
    return {
        "missed": count_missed(session, user_id),
        "levels": [dict(zip(("topic", "level", "tried", "right"), r, strict=True)) for r in rows],
    }
