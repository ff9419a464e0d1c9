"""Choosing a user's next exercise."""

from random import Random
from typing import Final

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.games.review import clear_mistakes
from replay_web.learn.practice.exercises import PUZZLES, exercise_id
from replay_web.learn.practice.models import PracticeResult as Result
from replay_web.learn.practice.results import missed
from replay_web.platform.storage.columns import now
from tutorials.practice import bot_puzzle, fresh_seed

MISSED: Final = "missed"
#: Puzzles come from this many of a user's latest reviews, each of one seat in one game.
_MOST_REVIEWS: Final = 300


def next_exercise(
    session: Session, user_id: str, topic: str, level: int, after: str | None
) -> str | None:
    """The id of a missed exercise that is due, or of a new one. `after` was just set: skip it."""
    due = missed(user_id, early=topic == MISSED).where(Result.exercise_id != (after or ""))
    if topic != MISSED:
        due = due.where(Result.topic == topic, Result.level == (0 if topic == PUZZLES else level))
    if result := session.scalar(due.limit(1)):
        # Due from now: a right answer will count, and if it is skipped it goes to the queue's end.
        result.due_at = now()
        return result.exercise_id
    if topic == MISSED:
        return None
    if topic != PUZZLES:
        return exercise_id(topic, level, fresh_seed(topic, level, Random()))
    mined = [key for _, key in game_puzzles(session, user_id)]
    # Continue after `after`, or skipping would alternate between the first two puzzles.
    later = mined[mined.index(after) + 1 :] if after in mined else mined
    return later[0] if later else exercise_id("bots", *bot_puzzle(Random()))


def game_puzzles(session: Session, user_id: str) -> list[tuple[bool, str]]:
    """The untried puzzles of a user's own library, each with whether the mistake was theirs.

    Their own come first, then the other seats', each worst first.
    """
    tried = set(
        session.scalars(select(Result.exercise_id).filter_by(user_id=user_id, topic=PUZZLES))
    )
    found = [
        (mistake.own, mistake.loss, exercise_id("game", mistake.game_id, mistake.event))
        for mistake in clear_mistakes(session, user_id, _MOST_REVIEWS)
    ]
    return [(own, key) for own, _, key in sorted(found, reverse=True) if key not in tried]
