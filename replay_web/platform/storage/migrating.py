"""Bringing a database up to this release's tables."""

from pathlib import Path
from typing import Final

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, select

from replay_web.platform.storage.shrinking import make_shrinkable
from schemas.errors import UnreadableError
from schemas.messages import Message

_POSTGRES_LOCK: Final = int.from_bytes(b"huapai")


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def migrate(engine: Engine) -> None:
    """Run the pending migrations in one transaction, under a lock against other processes."""
    known = [
        each.revision for each in ScriptDirectory.from_config(alembic_config()).walk_revisions()
    ]
    with engine.connect() as connection:
        revision = revision_of(connection)
        if revision == known[0]:
            return
        if revision and revision not in known:
            raise UnreadableError(
                Message("This data was written by a newer huapai. Upgrade huapai to open it.")
            )
        if engine.dialect.name == "postgresql":
            connection.execute(select(func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
        else:
            # SQLite alters a table by copying it and dropping the old one, which would cascade.
            connection.detach()
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        command.upgrade(alembic_config(connection), "head")
        connection.commit()
    make_shrinkable(engine)
