"""Finding a table by the code of its invitation."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.games.table.models import Table
from replay_web.platform.codes import tidy_code


def is_code_of(table: Table, typed: str) -> bool:
    return secrets.compare_digest(table.code, tidy_code(typed))


def table_with_code(session: Session, typed: str) -> Table | None:
    """The latest game that was played under a code."""
    latest = select(Table).filter_by(code=tidy_code(typed), next_id=None)
    return session.scalars(latest.order_by(Table.created_at.desc())).unique().first()
