"""The mistakes in a user's reviewed games that would make good puzzles."""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.games.library import games_to_join
from replay_web.games.review.models import SeatSummary


class Mistake(NamedTuple):
    #: Whether the library's owner made it, and not another seat.
    own: bool
    loss: float
    game_id: str
    event: int


def clear_mistakes(session: Session, user_id: str, most_seats: int) -> list[Mistake]:
    """The mistakes where one move was clearly best, from the latest `most_seats` seat reviews."""
    games = games_to_join(user_id)
    summaries = select(SeatSummary, games.c.seat).join(games, games.c.id == SeatSummary.game_id)
    latest = summaries.order_by(games.c.played_at.desc(), games.c.id).limit(most_seats)
    return [
        Mistake(summary.seat == seat, mistake["loss"], summary.game_id, mistake["event"])
        for summary, seat in session.execute(latest)
        for mistake in summary.mistakes
        if mistake["clear"]
    ]
