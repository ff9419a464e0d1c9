"""Giving a SQLite file's free pages back to the disk. PostgreSQL's autovacuum reuses its own."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Final, cast

from sqlalchemy import Engine

from replay_web.platform.storage.batches import let_others_write

#: What `PRAGMA auto_vacuum` answers in incremental mode.
_INCREMENTAL: Final = 2
_PAGES_AT_ONCE: Final = 256


def make_shrinkable(engine: Engine) -> None:
    """Turn on incremental vacuum. That rewrites the file once, so do it before serving.

    If the disk has no room for the copy, the file stays as it is, and its free pages are reused.
    """
    if engine.dialect.name != "sqlite":
        return
    with _own_connection(engine) as connection, suppress(sqlite3.OperationalError):
        if _read(connection, "auto_vacuum") != _INCREMENTAL:
            connection.executescript("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")
            _empty_log(connection)


def shrink(engine: Engine) -> None:
    """Cut the free pages off the file, a megabyte to a transaction."""
    if engine.dialect.name != "sqlite":
        return
    with _own_connection(engine) as connection:
        while _read(connection, "auto_vacuum") and _read(connection, "freelist_count"):
            # `execute` would stop after the first page.
            connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
            let_others_write()
        _empty_log(connection)


def _empty_log(connection: sqlite3.Connection) -> None:
    """Checkpoint the write-ahead log and truncate it, unless that would mean waiting."""
    for pragma in ("wal_checkpoint(PASSIVE)", "busy_timeout = 0", "wal_checkpoint(TRUNCATE)"):
        _read(connection, pragma)


def _read(connection: sqlite3.Connection, pragma: str) -> int:
    return int(connection.execute(f"PRAGMA {pragma}").fetchall()[0][0])


@contextmanager
def _own_connection(engine: Engine) -> Iterator[sqlite3.Connection]:
    """One that does not go back to the pool, since its settings are changed."""
    with closing(engine.raw_connection()) as pooled:
        connection = cast(sqlite3.Connection, pooled.driver_connection)
        pooled.detach()
        yield connection
