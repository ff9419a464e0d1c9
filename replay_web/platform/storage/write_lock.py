"""Waiting for SQLite's one write lock in turn.

SQLite sleeps longer after each failed try, up to a tenth of a second, so on a busy server a writer
that has waited keeps losing to newer ones. Here a process's writers queue, and only the first
tries, at a steady pace.
"""

import sqlite3
import time
from threading import Lock
from typing import Any, Final

from sqlalchemy import Engine, event
from sqlalchemy.engine.default import DefaultExecutionContext

#: How long anything waits for the database.
WAIT_SECONDS: Final = 10
#: Within this, SQLite sleeps for 1 ms and then for 2.
_ROUND_MS: Final = 3


def queue_writers(engine: Engine) -> None:
    """Have each transaction take the lock just before its first write."""
    queue = Lock()

    def before(cursor: sqlite3.Cursor, *arguments: Any) -> None:
        context: DefaultExecutionContext | None = arguments[-1]
        connection = cursor.connection
        autocommits = connection.isolation_level is None
        if context and context.is_crud and not (connection.in_transaction or autocommits):
            ends_at = time.monotonic() + WAIT_SECONDS
            with queue:
                _begin(cursor, ends_at)

    event.listen(engine, "do_execute", before)
    event.listen(engine, "do_executemany", before)


def _begin(cursor: sqlite3.Cursor, ends_at: float) -> None:
    restore = f"PRAGMA busy_timeout = {round(WAIT_SECONDS * 1000)}"
    while True:
        try:
            cursor.executescript(f"PRAGMA busy_timeout = {_ROUND_MS}; BEGIN IMMEDIATE; {restore}")
        except sqlite3.OperationalError as error:
            # The low byte, without the reason for being busy.
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() >= ends_at:
                cursor.execute(restore)
                raise
        else:
            return
