"""A backup is a SQLite file, whichever database it is of. Old ones are migrated like any other."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from sqlalchemy import Connection, Engine, Table, exc, inspect, select

from replay_web.platform.settings import Settings
from replay_web.platform.storage.columns import Base
from replay_web.platform.storage.database import DATABASE_FILE, connect, open_database
from replay_web.platform.storage.migrating import migrate, revision_of
from schemas.errors import UnreadableError
from schemas.messages import Message

#: Wraps the tables as they are copied, to show progress.
Watch = Callable[[list[Table]], Iterable[Table]]

#: Few, since one row may hold a lesson of many megabytes.
_ROWS_AT_ONCE: Final = 50


def save(engine: Engine, path: Path, watch: Watch = iter) -> None:
    """Write a consistent snapshot of the database to a file, without blocking writers."""
    with TemporaryDirectory(dir=path.parent, prefix=".huapai-") as folder:
        copy = open_database(Settings(Path(folder)))
        try:
            with _snapshot(engine) as source, copy.begin() as target:
                _copy(source, target, watch)
        finally:
            copy.dispose()
        Path(folder, DATABASE_FILE).replace(path)


def load(backup: Engine, engine: Engine, watch: Watch = iter, keep_in: Path | None = None) -> None:
    """Replace the database's contents with a backup's, in one transaction.

    What it held is first saved in `keep_in`. Writers wait from before that until the end, so that
    every write that was acknowledged is either in that file or made after the restore.
    """
    with backup.connect() as source, engine.begin() as target:
        _lock_out_writers(target)
        if keep_in:
            save(engine, keep_in, watch)
        for table in reversed(Base.metadata.sorted_tables):
            target.execute(table.delete())
        _copy(source, target, watch)


def _lock_out_writers(connection: Connection) -> None:
    if connection.dialect.name != "postgresql":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    tables = ", ".join(f'"{name}"' for name in Base.metadata.tables)
    # Holding some tables while waiting for others could deadlock with a writer: all or none.
    while True:
        try:
            with connection.begin_nested():
                connection.exec_driver_sql("SET LOCAL lock_timeout = '300ms'")
                connection.exec_driver_sql(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
        except exc.OperationalError as error:
            if getattr(error.orig, "sqlstate", None) not in ("55P03", "40P01"):
                raise
        else:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            return


@contextmanager
def _snapshot(engine: Engine) -> Iterator[Connection]:
    with engine.connect() as connection:
        if engine.dialect.name == "postgresql":
            connection.execution_options(isolation_level="REPEATABLE READ")
        else:
            connection.exec_driver_sql("BEGIN")
        yield connection


@contextmanager
def opened(path: Path) -> Iterator[Engine]:
    """A checked and migrated copy of a backup, so that the file itself never changes."""
    with TemporaryDirectory() as folder:
        shutil.copyfile(path, Path(folder, DATABASE_FILE))
        copy = connect(Settings(Path(folder)))
        try:
            if not _is_sound(copy):
                raise UnreadableError(
                    Message("{place} is not a huapai backup, or it is damaged.", place=path)
                )
            migrate(copy)
            yield copy
        finally:
            copy.dispose()


def _is_sound(engine: Engine) -> bool:
    try:
        with engine.connect() as connection:
            whole = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
            return whole and revision_of(connection) is not None
    except exc.DatabaseError:
        return False


def _copy(source: Connection, target: Connection, watch: Watch) -> None:
    # Whichever side is the backup has our tables and no others.
    in_both = set(inspect(source).get_table_names()) & set(inspect(target).get_table_names())
    if unknown := in_both - {*Base.metadata.tables, "alembic_version"}:
        raise LookupError(f"No model of {sorted(unknown)} is loaded: import replay_web.app first.")
    for table in watch(Base.metadata.sorted_tables):
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for some in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in some])
