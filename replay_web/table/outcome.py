"""How a game against bots stands, for the homework that set it."""

from typing import Any, NamedTuple

from replay_web.table.models import Table


class Outcome(NamedTuple):
    over: bool
    winner: int | None
    #: The person's seat won, and no bot made any of its moves.
    won: bool
    hu: int | None
    help: dict[str, Any]
    stood_in: bool


def outcome(table: Table) -> Outcome:
    seat = next(seat for seat in table.seats if seat.bot is None)
    return Outcome(
        over=table.ended_at is not None,
        winner=table.winner,
        won=table.winner == seat.number and not seat.stood_in,
        hu=table.hu,
        help=table.help_used,
        stood_in=seat.stood_in,
    )
