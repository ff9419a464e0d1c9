"""The mistakes in a user's games that would make good puzzles."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from recorder.review import MISTAKES, review_game
from replay_web.games.library import games_to_join
from replay_web.games.review.job import stored_mistakes
from replay_web.games.review.models import SeatSummary, StoredMistake
from replay_web.games.review.trends import finished_games

#: Grading one seat takes a second or two, and somebody is waiting.
_MOST_UNREVIEWED: Final = 3


class Mistake(NamedTuple):
    #: Whether the library's owner made it, and not another seat.
    own: bool
    #: In standard points.
    loss: float
    game_id: str
    event: int


def reviewed_mistakes(session: Session, user_id: str, most_seats: int) -> list[Mistake]:
    """From the latest `most_seats` seat reviews."""
    games = games_to_join(user_id)
    summaries = select(SeatSummary, games.c.seat).join(games, games.c.id == SeatSummary.game_id)
    latest = summaries.order_by(games.c.played_at.desc(), games.c.id).limit(most_seats)
    return [
        mistake
        for summary, seat in session.execute(latest)
        for mistake in _worth_setting(summary.game_id, summary.mistakes, own=summary.seat == seat)
    ]


def unreviewed_mistakes(session: Session, user_id: str) -> Iterator[list[Mistake]]:
    """A user's own, in each of their latest games that the worker has yet to review.

    Each game is graded here, when it is asked for, and nothing is stored.
    """
    games = [game for game, _, summary in finished_games(session, user_id) if summary is None]
    for game in games[:_MOST_UNREVIEWED]:
        if game.seat is not None:
            for seat in review_game(game.record, [game.seat]).seats:
                yield _worth_setting(game.id, stored_mistakes(seat), own=True)


def _worth_setting(game_id: str, mistakes: list[StoredMistake], own: bool) -> list[Mistake]:
    """Those where one move was clearly best, and all of one's own that cost many points."""
    return [
        Mistake(own, mistake["loss"], game_id, mistake["event"])
        for mistake in mistakes
        if mistake["clear"] or (own and mistake["loss"] > MISTAKES["mistake"])
    ]
