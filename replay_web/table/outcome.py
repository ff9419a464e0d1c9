"""How a game against bots stands, for the lesson or homework that set it."""

from typing import Any, NamedTuple

from sqlalchemy.orm import Session

from replay_web.table.models import Table


class Outcome(NamedTuple):
    over: bool
    seat: int
    winner: int | None
    #: The person's seat won, and no bot made any of its moves.
    won: bool
    hu: int | None
    points: int
    record_id: str | None
    help: dict[str, Any]
    stood_in: bool


def outcome(session: Session, table_id: str) -> Outcome | None:
    table = session.get(Table, table_id)
    if table is None:
        return None
    seat = next(seat for seat in table.seats if seat.bot is None)
    return Outcome(
        over=table.ended_at is not None,
        seat=seat.number,
        winner=table.winner,
        won=table.winner == seat.number and not seat.stood_in,
        hu=table.hu,
        points=table.points,
        record_id=seat.record_id,
        help=table.help_used,
        stood_in=seat.stood_in,
    )
