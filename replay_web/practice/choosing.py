"""Which exercise comes next."""

from random import Random
from typing import Final

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.library.models import Game
from replay_web.practice.exercises import PUZZLES, exercise_id
from replay_web.practice.models import PracticeResult as Result
from replay_web.practice.results import missed
from replay_web.review.models import SeatSummary
from replay_web.storage.columns import now
from tutorials.practice import bot_puzzle, fresh_seed

MISSED: Final = "missed"
#: Puzzles are mined from this many of a user's latest reviewed games.
_GAMES: Final = 100


def next_exercise(
    session: Session, user_id: str, topic: str, level: int, after: str | None
) -> str | None:
    """One that is due to come back, or else a new one. Never `after`, which was just set."""
    due = missed(user_id, early=topic == MISSED).where(Result.exercise_id != (after or ""))
    if topic != MISSED:
        due = due.where(Result.topic == topic, Result.level == (0 if topic == PUZZLES else level))
    if result := session.scalar(due.limit(1)):
        # Being set again makes it due, and sends it to the back if it is skipped.
        result.due_at = now()
        return result.exercise_id
    if topic == MISSED:
        return None
    if topic != PUZZLES:
        return exercise_id(topic, level, fresh_seed(topic, level, Random()))
    mined = [key for _, key in game_puzzles(session, user_id)]
    # Going on from `after`, so that skipping does not swing between the first two.
    later = mined[mined.index(after) + 1 :] if after in mined else mined
    return later[0] if later else exercise_id("bots", *bot_puzzle(Random()))


def game_puzzles(session: Session, user_id: str) -> list[tuple[bool, str]]:
    """The untried puzzles of a user's own library, each with whether the mistake was theirs.

    Their own come first, then the other seats', each worst first.
    """
    summaries = session.execute(
        select(SeatSummary, Game.seat)
        .join(Game, Game.id == SeatSummary.game_id)
        .where(Game.owner_id == user_id, Game.deleted_at.is_(None))
        .order_by(Game.played_at.desc(), Game.id)
        .limit(3 * _GAMES)
    )
    tried = set(
        session.scalars(select(Result.exercise_id).filter_by(user_id=user_id, topic=PUZZLES))
    )
    found = [
        (
            summary.seat == seat,
            mistake["loss"],
            exercise_id("game", summary.game_id, mistake["event"]),
        )
        for summary, seat in summaries
        for mistake in summary.mistakes
        if mistake["clear"]
    ]
    return [(own, key) for own, _, key in sorted(found, reverse=True) if key not in tried]
