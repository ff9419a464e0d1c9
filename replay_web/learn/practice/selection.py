"""Choosing a user's next exercise."""

from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import Final, NamedTuple

from sqlalchemy.orm import Session

from replay_web.games.review import Mistake, reviewed_mistakes, unreviewed_mistakes
from replay_web.learn.practice.exercises import PUZZLES, exercise_id, is_for
from replay_web.learn.practice.models import PracticeResult as Result
from replay_web.learn.practice.results import missed, results_of
from replay_web.platform.storage.columns import now
from schemas.rules import Rules
from tutorials.practice import bot_puzzle, fresh_seed

MISSED: Final = "missed"
#: Puzzles come from this many of a user's latest reviews, each of one seat in one game.
_MOST_REVIEWS: Final = 300


class GamePuzzle(NamedTuple):
    id: str
    #: Whether the mistake was the user's own.
    own: bool


def next_exercise(
    session: Session, user_id: str, topic: str, level: int, after: str | None, rules: Rules
) -> str | None:
    """The id of a missed exercise that is due, or of a new one. `after` was just set: skip it.

    Only the topic `missed` brings back exercises of other rules.
    """
    due = missed(session, user_id, early=topic == MISSED)
    due = due.where(Result.exercise_id != (after or ""))
    if topic != MISSED:
        due = due.where(Result.topic == topic, Result.level == (0 if topic == PUZZLES else level))
    puzzle = _next_game_puzzle(session, user_id, after) if topic == PUZZLES else None
    if puzzle and puzzle.own:
        # One's own mistakes go even before the bots' puzzles that were missed.
        due = due.where(Result.game_id.is_not(None))
    fitting = (
        row
        for row in session.scalars(due).all()
        if topic == MISSED or is_for(row.exercise_id, rules)
    )
    if result := next(fitting, None):
        # Due from now: a right answer will count, and if it is skipped it goes to the queue's end.
        result.due_at = now()
        return result.exercise_id
    if topic == MISSED:
        return None
    if topic != PUZZLES:
        return exercise_id(topic, level, fresh_seed(topic, level, Random(), rules), rules)
    return puzzle.id if puzzle else exercise_id("bots", *bot_puzzle(Random(), rules), rules)


def game_puzzles(session: Session, user_id: str, more: Sequence[Mistake] = ()) -> list[GamePuzzle]:
    """The untried puzzles of a user's reviewed games, and of `more` mistakes.

    Their own come first, then the other seats', each worst first.
    """
    puzzles = results_of(session, user_id).filter_by(topic=PUZZLES)
    tried = set(session.scalars(puzzles.with_only_columns(Result.exercise_id)))
    mistakes = sorted({*reviewed_mistakes(session, user_id, _MOST_REVIEWS), *more}, reverse=True)
    found = (GamePuzzle(exercise_id("game", m.game_id, m.event), m.own) for m in mistakes)
    return [puzzle for puzzle in found if puzzle.id not in tried]


def _next_game_puzzle(session: Session, user_id: str, after: str | None) -> GamePuzzle | None:
    """If no mistake of the user's own is left, it looks in the games that await their review."""
    puzzle = _following(game_puzzles(session, user_id), after)
    if puzzle and puzzle.own:
        return puzzle
    for more in accumulate(unreviewed_mistakes(session, user_id)):
        puzzle = _following(game_puzzles(session, user_id, more), after)
        if puzzle and puzzle.own:
            break
    return puzzle


def _following(puzzles: list[GamePuzzle], after: str | None) -> GamePuzzle | None:
    """Continues after `after`, or skipping would alternate between the first two."""
    ids = [puzzle.id for puzzle in puzzles]
    return next(iter(puzzles[ids.index(after) + 1 :] if after in ids else puzzles), None)
