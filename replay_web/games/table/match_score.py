"""A match's score by person. A game stores its points by seat, and its seats say whose they are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session, defer

from replay_web.games.table.models import Seat, Table


class _Holder(NamedTuple):
    """Who has a seat, in a form that stays the same from game to game."""

    user_id: str | None
    bot: str | None
    #: A bot's seat, which it never changes. For a person 0, unless signing in gave them a second.
    place: int


class Column(NamedTuple):
    """One player's part of the score sheet."""

    #: The seat that they have now, or the one that they had last.
    seat: Seat
    #: Their points in each finished game, with 0 for one that they were not in.
    points: list[int]


class MatchScore(NamedTuple):
    #: By seat, whoever has it now.
    seated: list[Column]
    #: Those who played a game of the match and have no seat now.
    departed: list[Column]


def match_score(session: Session, table: Table) -> MatchScore:
    """The score as it stands at this game of the match."""
    finished = len(table.payments)
    columns: dict[_Holder, Column] = {}
    for index, seats in enumerate([*_earlier_seats(session, table), table.seats][:finished]):
        for holder, seat in _holders(seats):
            points = columns[holder].points if holder in columns else [0] * finished
            points[index] = table.payments[index][seat.number]
            columns[holder] = Column(seat, points)
    seated = []
    for holder, seat in _holders(table.seats):
        # A free seat is nobody's yet, while in a finished game it is a deleted account's.
        known = None if seat.free and not table.ended_at else columns.pop(holder, None)
        seated.append(Column(seat, known.points if known else [0] * finished))
    return MatchScore(seated, list(columns.values()))


def last_seat_number(session: Session, table: Table, user_id: str) -> int | None:
    """Where the user last sat in an earlier game of this match."""
    earlier = (seat for seats in reversed(_earlier_seats(session, table)) for seat in seats)
    return next((seat.number for seat in earlier if seat.user_id == user_id), None)


def _earlier_seats(session: Session, table: Table) -> list[list[Seat]]:
    """The seats of each game before this one."""
    if table.game == 1:
        return []
    earlier = (
        select(Table)
        .where(Table.code == table.code, Table.match_id == table.match_id, Table.game < table.game)
        .order_by(Table.game)
        .options(defer(Table.payments))
    )
    return [each.seats for each in session.scalars(earlier).unique()]


def _holders(seats: Sequence[Seat]) -> Iterator[tuple[_Holder, Seat]]:
    held = Counter[str]()
    for seat in seats:
        if seat.user_id:
            yield _Holder(seat.user_id, None, held[seat.user_id]), seat
            held[seat.user_id] += 1
        else:
            yield _Holder(None, seat.bot, seat.number), seat
