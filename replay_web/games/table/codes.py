"""Finding a table by the code of its invitation."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.games.table.models import Table
from replay_web.platform.codes import look_up, tidy_code


def is_code_of(table: Table, typed: str) -> bool:
    return secrets.compare_digest(table.code, tidy_code(typed))


def table_with_code(session: Session, typed: str) -> Table | None:
    """The latest game that was played under a code."""
    latest = select(Table).filter_by(next_id=None).order_by(Table.created_at.desc())
    return look_up(
        typed, lambda code: session.scalars(latest.filter_by(code=code)).unique().first()
    )
