"""The short code of an invitation."""

import secrets
import unicodedata
from typing import Final

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.storage.columns import new_id
from replay_web.table.models import Table

# 40 bits: at the rate that one address may try, one code takes decades to guess.
_LENGTH: Final = 8


def new_code() -> str:
    return new_id()[:_LENGTH].upper()


def tidy_code(typed: str) -> str:
    """A code as it is stored, from any case, width and spacing."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    # A code has neither 1 nor L, so both are a misread I.
    plain = plain.replace("1", "I").replace("L", "I")
    return "".join(letter for letter in plain if letter.isascii() and letter.isalnum())


def is_code_of(table: Table, typed: str) -> bool:
    return secrets.compare_digest(table.code, tidy_code(typed))


def table_with_code(session: Session, typed: str) -> Table | None:
    """The latest game that was played under a code."""
    latest = select(Table).filter_by(code=tidy_code(typed), next_id=None)
    return session.scalars(latest.order_by(Table.created_at.desc())).unique().first()
