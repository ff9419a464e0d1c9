"""Reaching a table: who may, and how two requests at once come to make one change each."""

from collections.abc import Callable
from typing import Final, TypeVar

from flask import abort
from flask import session as cookie
from sqlalchemy import and_, bindparam, exists, or_, select
from sqlalchemy.orm.exc import StaleDataError

from replay_web.games.table.flow import advance
from replay_web.games.table.models import Seat, Table, Watcher
from replay_web.games.table.sitting import Sitting
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import app_engine, db
from schemas.messages import Message

Result = TypeVar("Result")

_TRIES: Final = 20

_USER: Final = bindparam("user", type_=Seat.user_id.type)
# Built once, since it is all that a poll runs.
_GLANCE: Final = (
    select(Table.revision, Seat.revision, Table.wake_at)
    .outerjoin(Seat, and_(Seat.table_id == Table.id, Seat.user_id == _USER))
    .where(
        Table.id == bindparam("table"),
        or_(
            Seat.number.is_not(None),
            exists().where(Watcher.code == Table.code, Watcher.user_id == _USER),
        ),
    )
    .order_by(Seat.number)
)


def revision(table: Table, seat: Seat | None) -> int:
    """It rises whenever there is something new for that seat to see, and at no other time."""
    return table.revision + (seat.revision if seat else 0)


def is_unchanged(table_id: str, known: int) -> bool:
    """Whether the visitor has seen all there is, with nothing due. It costs one small read."""
    # The cookie's word is enough here: any other answer than "unchanged" checks it in full.
    keys = {"table": table_id, "user": cookie.get("user")}
    with app_engine().connect() as connection:
        row = connection.execute(_GLANCE, keys).first()
    if row is None:
        return False
    shared, own, wake_at = row
    return bool(shared + (own or 0) == known and (wake_at is None or wake_at > now()))


def is_at(table: Table) -> bool:
    """Whether the visitor sits at the table or watches it."""
    return bool(table.seat_of(user_id()) or db().get(Watcher, (table.code, user_id())))


def own_seat(sitting: Sitting) -> Seat:
    return sitting.table.seat_of(user_id()) or abort(404)


def visit(
    table_id: str,
    change: Callable[[Sitting], Result],
    admits: Callable[[Table], bool] = is_at,
) -> tuple[Sitting, Result]:
    """Settle what is due, make a change, play on and commit. The loser of a race starts again.

    A `change` that raises changes nothing.
    """
    session = db()
    for _ in range(_TRIES):
        try:
            # Nothing is written while bots think, for on SQLite that would hold up every table.
            with session.no_autoflush:
                table = session.get(Table, table_id, populate_existing=True)
                if table is None or not admits(table):
                    abort(404)
                sitting = Sitting(session, table)
                advance(sitting)
                result = change(sitting)
                advance(sitting)
                sitting.save()
        except StaleDataError:
            session.rollback()
        else:
            return sitting, result
    raise RefusalError(503, "busy", Message("The table is busy. Try again."))
