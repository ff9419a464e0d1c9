"""Opening the database, and the session of a request."""

import json
import sqlite3
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

from flask import current_app, g
from sqlalchemy import (
    URL,
    Connection,
    CursorResult,
    Engine,
    Executable,
    create_engine,
    event,
    make_url,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.default import DefaultExecutionContext
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import Session

from replay_web.platform.settings import Settings
from replay_web.platform.storage.columns import Base
from replay_web.platform.storage.faults import explain_storage_fault
from replay_web.platform.storage.migrating import migrate
from replay_web.platform.storage.write_lock import WAIT_SECONDS, queue_writers
from schemas.errors import HuapaiError, UnreadableError
from schemas.messages import Message

DATABASE_FILE = "huapai.sqlite3"
#: The first with RETURNING.
_OLDEST_SQLITE = (3, 35)


def open_database(settings: Settings) -> Engine:
    """Connect, and bring the tables up to date."""
    engine = connect(settings)
    try:
        migrate(engine)
    except BaseException:
        engine.dispose()
        raise
    _note_writes(engine)
    return engine


def connect(settings: Settings) -> Engine:
    make = partial(
        create_engine,
        pool_size=8,
        max_overflow=16,
        # For quota.py, which also works where there is no app: in jobs and commands.
        execution_options={"storage_quota": settings.quota},
        json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
    )
    if settings.database_url:
        url = _postgres_url(settings.database_url)
        return make(url, pool_pre_ping=True, connect_args={"connect_timeout": WAIT_SECONDS})
    _require_recent_sqlite()
    path = settings.data / DATABASE_FILE
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        problem = explain_storage_fault(error)
        raise HuapaiError(
            Message("{place}: {problem}", place=settings.data, problem=problem)
        ) from None
    engine = make(URL.create("sqlite", database=str(path)), connect_args={"timeout": WAIT_SECONDS})
    event.listen(engine, "connect", _prepare_sqlite)
    queue_writers(engine)
    return engine


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise HuapaiError(
            Message(
                "This Python has SQLite {found}, and huapai needs {oldest} or later. "
                "Upgrade SQLite, or install a Python that comes with a newer one.",
                found=sqlite3.sqlite_version,
                oldest=".".join(map(str, _OLDEST_SQLITE)),
            )
        )


def _postgres_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise UnreadableError(
            Message("HUAPAI_DATABASE_URL should look like postgresql://user:password@host/name.")
        )
    if find_spec("psycopg") is None:
        raise HuapaiError(Message('PostgreSQL needs a driver: pip install "psycopg[binary]"'))
    return url.set(drivername="postgresql+psycopg")


def _prepare_sqlite(connection: sqlite3.Connection, record: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def new_session(engine: Engine) -> Session:
    return Session(engine, expire_on_commit=False)


def app_engine() -> Engine:
    engine: Engine = current_app.extensions["database"]
    return engine


def _note_writes(engine: Engine) -> None:
    """Have each connection note whether it has written, for `has_uncommitted_writes`."""

    def note(*arguments: Any) -> None:
        context: DefaultExecutionContext | None = arguments[-1]
        if context and context.is_crud:
            connection = context.root_connection
            connection.info["wrote in"] = connection.get_transaction()

    # The dialect's events, since listening to any of the connection's slows every statement.
    event.listen(engine, "do_execute", note)
    event.listen(engine, "do_executemany", note)


def has_uncommitted_writes(session: Session) -> bool:
    connection = _flushed(session)
    return connection.info.get("wrote in") is connection.get_transaction()


def db() -> Session:
    """This request's session. It is committed when the view returns, and not if the view raises."""
    if "session" not in g:
        g.session = new_session(app_engine())
    session: Session = g.session
    return session


def close_db(error: BaseException | None = None) -> None:
    """Roll back whatever this request has not committed."""
    if "session" in g:
        g.pop("session").close()


def run(
    session: Session, statement: Executable, /, **values: Any
) -> CursorResult[*tuple[Any, ...]]:
    """Execute a statement without the ORM: it gives plain rows, and updates no loaded object.

    For the commonest requests. Build the statement once, at import, with `bindparam` for `values`:
    building one costs several times what running it does.
    """
    return _flushed(session).execute(statement, values)


def _flushed(session: Session) -> Connection:
    if session.autoflush:
        session.flush()
    return session.connection()


def insert_new(session: Session, model: type[Base], /, **values: Any) -> bool:
    """INSERT … ON CONFLICT DO NOTHING, on either database. Returns whether the row was new."""
    statement = _insert_new(session.get_bind().dialect.name, model)
    return run(session, statement, **values).first() is not None


@cache
def _insert_new(database: str, model: type[Base]) -> Executable:
    dialect = postgresql if database == "postgresql" else sqlite
    statement: Executable = (
        dialect.insert(model).on_conflict_do_nothing().returning(*model.__table__.primary_key)
    )
    return statement
