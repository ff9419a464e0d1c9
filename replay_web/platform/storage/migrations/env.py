"""Alembic's entry point. `migrating.py` hands it a connection."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import TypeDecorator

from replay_web.platform.http.rate_limits import COUNTS_TABLE
from replay_web.platform.storage.columns import Base


def _plain_type(kind: str, item: Any, _: object) -> str | Literal[False]:
    """A migration names SQLAlchemy's own types, so that it never changes with our code."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    include_name=lambda name, *_: name != COUNTS_TABLE,
    render_as_batch=True,
    render_item=_plain_type,
)
context.run_migrations()
