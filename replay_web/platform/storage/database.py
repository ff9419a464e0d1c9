"""Opening the database, and the session of a request."""

import json
import sqlite3
from functools import partial
from importlib.util import find_spec
from typing import Any

from flask import current_app, g
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import ORMExecuteState, Session

from replay_web.platform.settings import Settings
from replay_web.platform.storage.columns import Base
from replay_web.platform.storage.faults import explain_storage_fault
from replay_web.platform.storage.migrating import migrate
from schemas.errors import HuapaiError, UnreadableError
from schemas.messages import Message

DATABASE_FILE = "huapai.sqlite3"
_WAIT_SECONDS = 10


def open_database(settings: Settings) -> Engine:
    """Connect, and bring the tables up to date."""
    engine = connect(settings)
    try:
        migrate(engine)
    except BaseException:
        engine.dispose()
        raise
    return engine


def connect(settings: Settings) -> Engine:
    make = partial(
        create_engine,
        pool_size=8,
        max_overflow=16,
        json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
    )
    if settings.database_url:
        url = _postgres_url(settings.database_url)
        return make(url, pool_pre_ping=True, connect_args={"connect_timeout": _WAIT_SECONDS})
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
    engine = make(URL.create("sqlite", database=str(path)), connect_args={"timeout": _WAIT_SECONDS})
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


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


class _RequestSession(Session):
    """It notes in `info` whether its transaction has written anything."""


@event.listens_for(_RequestSession, "do_orm_execute")
def _note_statement(statement: ORMExecuteState) -> None:
    if statement.is_insert or statement.is_update or statement.is_delete:
        statement.session.info["wrote"] = True


event.listen(_RequestSession, "after_flush", lambda session, _: session.info.update(wrote=True))
event.listen(_RequestSession, "after_commit", lambda session: session.info.update(wrote=False))


def has_uncommitted_writes(session: Session) -> bool:
    session.flush()
    return bool(session.info.get("wrote"))


def db() -> Session:
    """This request's session. It is committed when the view returns, and not if the view raises."""
    if "session" not in g:
        g.session = _RequestSession(app_engine(), expire_on_commit=False)
    session: Session = g.session
    return session


def close_db(error: BaseException | None = None) -> None:
    """Roll back whatever this request has not committed."""
    if "session" in g:
        g.pop("session").close()


def insert_new(session: Session, model: type[Base], /, **values: Any) -> bool:
    """INSERT … ON CONFLICT DO NOTHING, on either database. Returns whether the row was new."""
    dialect = postgresql if session.get_bind().dialect.name == "postgresql" else sqlite
    statement = dialect.insert(model).values(values).on_conflict_do_nothing()
    return session.execute(statement.returning(*model.__table__.primary_key)).first() is not None
