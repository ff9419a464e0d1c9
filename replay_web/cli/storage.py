"""The database, for commands that use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Engine, exc
from sqlalchemy.orm import Session

from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import new_session, open_database
from replay_web.platform.storage.faults import explain_storage_fault
from schemas.errors import HuapaiError


@contextmanager
def explain_database_errors() -> Iterator[None]:
    """Turn a failing database into a message that says what to do."""
    try:
        yield
    except (exc.DBAPIError, exc.TimeoutError) as error:
        raise HuapaiError(explain_storage_fault(error)) from error


@contextmanager
def opened_database(data: Path | None) -> Iterator[Engine]:
    with explain_database_errors():
        engine = open_database(Settings.from_environment(data))
        try:
            yield engine
        finally:
            engine.dispose()


@contextmanager
def open_session(data: Path | None) -> Iterator[Session]:
    """A session on the host's database, committed at the end."""
    with opened_database(data) as engine, new_session(engine) as session:
        yield session
        session.commit()
