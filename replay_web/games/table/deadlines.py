"""Making the moves of bots and of timeouts when they are due, without anyone asking."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from sqlalchemy import Connection, bindparam, select
from werkzeug.exceptions import NotFound

from replay_web.games.table.access import update_table
from replay_web.games.table.models import Table
from replay_web.platform.features import Timer
from replay_web.platform.storage.columns import now

#: At one beat. After downtime many may be due, and requests must still get their turn.
_MOST: Final = 50
_DUE: Final = (
    select(Table.id).where(Table.wake_at <= bindparam("now")).order_by(Table.wake_at).limit(_MOST)
)


def due_tables(connection: Connection) -> Sequence[str]:
    return connection.scalars(_DUE, {"now": now()}).all()


def make_due_moves(table_id: str) -> None:
    with suppress(NotFound):
        update_table(table_id, lambda game: None, admits=lambda table: True)


DEADLINES: Final = Timer(due_tables, make_due_moves)
