"""A match's score by person. A game stores its points by seat, and its seats say whose they are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final, NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from replay_web.games.table.models import Seat, Table, seat_name
from replay_web.platform.identity.models import User
from replay_web.platform.storage.database import run
from schemas.messages import Message

_EARLIER_SEATS: Final = (
    select(Table.game, Seat.number, Seat.chair, Seat.user_id, Seat.bot, User.name)
    .select_from(Table)
    .join(Seat)
    .outerjoin(User)
    .where(
        Table.code == bindparam("code"),
        Table.match_id == bindparam("match"),
        Table.game < bindparam("game"),
    )
    .order_by(Table.game, Seat.number)
)


class _PastSeat(NamedTuple):
    """As much of an earlier game's `Seat` as the score needs. Every view of a table reads them."""

    number: int
    chair: int
    user_id: str | None
    bot: str | None
    user_name: str | None

    @property
    def name(self) -> Message | str:
        return seat_name(self.chair, self.bot, self.user_name)


class _Holder(NamedTuple):
    """Who has a seat, in a form that stays the same from game to game."""

    user_id: str | None
    bot: str | None
    #: A bot's chair, which it never changes. For a person 0, unless signing in gave them a second.
    place: int


class Column(NamedTuple):
    """One player's part of the score sheet."""

    #: The seat that they have now, or the one that they had last.
    seat: Seat | _PastSeat
    #: Their points in each finished game, with 0 for one that they missed and None for a rest.
    points: list[int | None]

    @property
    def total(self) -> int:
        return sum(filter(None, self.points))


class MatchScore(NamedTuple):
    #: By seat, whoever has it now.
    seated: list[Column]
    #: Those who played a game of the match and have no seat now.
    departed: list[Column]


def match_score(session: Session, table: Table) -> MatchScore:
    """The score as it stands at this game of the match."""
    finished = len(table.payments)
    missed: list[int | None] = [0] * finished
    columns: dict[_Holder, Column] = {}
    games: list[Sequence[Seat | _PastSeat]] = [*_earlier_seats(session, table), table.seats]
    for index, seats in enumerate(games[:finished]):
        for holder, seat in zip(_holders(seats), seats, strict=True):
            points = columns[holder].points if holder in columns else [*missed]
            points[index] = table.payments[index][seat.number]
            columns[holder] = Column(seat, points)
    seated = []
    for holder, seat in zip(_holders(table.seats), table.seats, strict=True):
        # A free seat is nobody's yet, while in a finished game it is a deleted account's.
        known = None if seat.free and not table.ended_at else columns.pop(holder, None)
        seated.append(Column(seat, known.points if known else missed))
    return MatchScore(seated, list(columns.values()))


def last_chair(session: Session, table: Table, user_id: str) -> int | None:
    """Where the user last sat in an earlier game of this match."""
    earlier = (seat for seats in reversed(_earlier_seats(session, table)) for seat in seats)
    return next((seat.chair for seat in earlier if seat.user_id == user_id), None)


def _earlier_seats(session: Session, table: Table) -> list[list[_PastSeat]]:
    """The seats of each game before this one."""
    if table.game == 1:
        return []
    rows = run(session, _EARLIER_SEATS, code=table.code, match=table.match_id, game=table.game)
    games = groupby(rows.all(), lambda row: row[0])
    return [[_PastSeat(*row[1:]) for row in seats] for _, seats in games]


def _holders(seats: Sequence[Seat | _PastSeat]) -> Iterator[_Holder]:
    held = Counter[str]()
    for seat in seats:
        if seat.user_id:
            yield _Holder(seat.user_id, None, held[seat.user_id])
            held[seat.user_id] += 1
        else:
            yield _Holder(None, seat.bot, seat.chair)
