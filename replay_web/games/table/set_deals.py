"""What lessons and homework may read and change of the tables that they opened with a set deal."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from recorder.game.records import new_record
from replay_web.games.library import shelve_games
from replay_web.games.table.event_log import read_events
from replay_web.games.table.models import Seat, Table
from schemas.record import Player, Record
from schemas.rules import Rules


class Outcome(NamedTuple):
    """How one person's game against bots stands."""

    table_id: str
    created_at: datetime
    last_move_at: datetime
    #: How many events it has.
    length: int
    #: None while it is being played.
    ended_at: datetime | None
    winner: int | None
    #: The person's seat won, and no bot made any of its moves.
    won: bool
    hu: int | None
    #: How often each kind of help was given.
    help: dict[str, int]
    stood_in: bool


def outcomes(session: Session, table_ids: Collection[str]) -> dict[str, Outcome]:
    """The outcome of each of these tables, by its id."""
    tables = session.scalars(select(Table).where(Table.id.in_(table_ids))).unique()
    return {table.id: _outcome(table) for table in tables}


def _outcome(table: Table) -> Outcome:
    seat = _human_seat(table)
    return Outcome(
        table_id=table.id,
        created_at=table.created_at,
        last_move_at=table.asked_at,
        length=table.length,
        ended_at=table.ended_at,
        winner=table.winner,
        won=table.winner == seat.number and not seat.stood_in,
        hu=table.hu,
        help=table.help_used,
        stood_in=seat.stood_in,
    )


def record_so_far(
    session: Session, table_id: str, name: str, title: str
) -> tuple[Record, int] | None:
    """The record so far, hidden cards included, and the seat of its person, called `name`."""
    table = session.get(Table, table_id)
    if table is None:
        return None
    record = new_record(
        (seat.player if seat.bot else Player(name=name) for seat in table.seats),
        Rules.model_validate(table.rules),
        read_events(session, table.id),
        title=title,
        played_at=table.created_at.isoformat(timespec="seconds"),
    )
    return record, _human_seat(table).number


def shelve_all_but(session: Session, user_id: str, table_ids: Collection[str]) -> None:
    """Of the user's set deals, only these open or are listed, until this is called again."""
    is_set = select(Table.id).where(Table.id == Seat.table_id, Table.back.is_not(None)).exists()
    seats = update(Seat).where(Seat.user_id == user_id, is_set)
    session.execute(seats.values(shelved=Seat.table_id.not_in(table_ids)))


def shelve_records(session: Session, user_id: str, table_ids: Collection[str] | None) -> None:
    """Take the records of these set deals, or with None of all, out of the user's library.

    They show the hidden cards. Those that an earlier call took out are put back.
    """
    records = select(Seat.record_id).filter_by(user_id=user_id).join(Table)
    records = records.where(Table.back.is_not(None))
    if table_ids is not None:
        records = records.where(Table.id.in_(table_ids))
    shelve_games(session, user_id, set(filter(None, session.scalars(records))))


def move_seat(session: Session, table_id: str, user_id: str) -> None:
    """The person at this set deal goes on as this user."""
    table = session.get_one(Table, table_id)
    seat = _human_seat(table)
    if seat.user_id != user_id:
        # News for the device that is left, whose version no longer counts the seat's.
        news = {"revision": Table.revision + seat.revision + 1, "writes": Table.writes + 1}
        session.execute(update(Table).filter_by(id=table_id).values(news))
    seat.user_id, seat.shelved = user_id, False


def _human_seat(table: Table) -> Seat:
    return next(seat for seat in table.seats if seat.bot is None)
