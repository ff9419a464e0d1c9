"""Who may use a table, and how a request changes one under optimistic locking."""

from collections.abc import Callable, Collection
from typing import Final, TypeVar

from flask import abort
from flask import session as cookie
from sqlalchemy import Connection, and_, bindparam, exists, or_, select
from sqlalchemy.orm.exc import StaleDataError

from replay_web.games.table.automatic_play import advance
from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.models import Seat, Table, Watcher
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import app_engine, db
from schemas.messages import Message

Result = TypeVar("Result")

_MAX_ATTEMPTS: Final = 20

_USER: Final = bindparam("user", type_=Seat.user_id.type)
# Built once, because most polls run nothing else.
_POLL_QUERY: Final = (
    select(Table.revision, Seat.revision, Table.wake_at)
    .outerjoin(Seat, and_(Seat.table_id == Table.id, Seat.user_id == _USER))
    .where(
        Table.id == bindparam("table"),
        or_(
            Seat.shelved.is_(False),
            exists().where(Watcher.code == Table.code, Watcher.user_id == _USER),
        ),
    )
    .order_by(Seat.number)
)
_TABLE_QUERY: Final = (
    select(Table).where(Table.id == bindparam("table")).execution_options(populate_existing=True)
)
_REVISIONS_QUERY: Final = (
    select(Table.id, Table.revision, Seat.user_id, Seat.revision)
    .join(Seat)
    .where(Table.id.in_(bindparam("tables", expanding=True)))
    .order_by(Seat.number.desc())
)


def revision(table: Table, seat: Seat | None) -> int:
    """A counter that rises when this seat has something new to see, and at no other time."""
    return table.revision + (seat.revision if seat else 0)


def revisions(
    connection: Connection, keys: Collection[tuple[str, str]]
) -> dict[tuple[str, str], int]:
    """The `revision` of many users at many tables, by the table's id and the user's."""
    rows = connection.execute(_REVISIONS_QUERY, {"tables": list({table for table, _ in keys})})
    shared, own = {}, {}
    for table, table_revision, user, seat_revision in rows:
        shared[table], own[table, user] = table_revision, seat_revision
    return {key: shared[key[0]] + own.get(key, 0) for key in keys if key[0] in shared}


def is_unchanged(table_id: str, known: int) -> bool:
    """Whether the visitor's revision is still `known` and no deadline is due. One small query."""
    # The cookie's user id is not verified here: every answer but "unchanged" verifies it later.
    keys = {"table": table_id, "user": cookie.get("user")}
    with app_engine().connect() as connection:
        row = connection.execute(_POLL_QUERY, keys).first()
    if row is None:
        return False
    shared, own, wake_at = row
    return bool(shared + (own or 0) == known and (wake_at is None or wake_at > now()))


def is_present(table: Table, user: str | None = None) -> bool:
    """Whether the user, by default the visitor, sits at the table or watches it."""
    user = user or user_id()
    seat = table.seat_of(user)
    return not seat.shelved if seat else bool(db().get(Watcher, (table.code, user)))


def own_seat(game: LiveGame) -> Seat:
    return game.table.seat_of(user_id()) or abort(404)


def update_table(
    table_id: str,
    change: Callable[[LiveGame], Result],
    admits: Callable[[Table], bool] = is_present,
) -> tuple[LiveGame, Result]:
    """Load a table, apply `change` and commit, making any automatic moves before and after it.

    If another request wrote the table first, all of this is retried. If `change` raises, nothing
    is saved. A visitor whom `admits` rejects gets 404.
    """
    session = db()
    for _ in range(_MAX_ATTEMPTS):
        try:
            # Nothing is written while bots think, for on SQLite that would hold up every table.
            with session.no_autoflush:
                table = session.scalars(_TABLE_QUERY, {"table": table_id}).unique().one_or_none()
                if table is None or not admits(table):
                    abort(404)
                game = LiveGame(session, table)
                advance(game)
                result = change(game)
                advance(game)
                game.save()
        except StaleDataError:
            session.rollback()
        else:
            return game, result
    raise RefusalError(503, "busy", Message("The table is busy. Try again."))
