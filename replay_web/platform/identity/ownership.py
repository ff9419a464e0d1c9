"""A user's rows in every table, found by following foreign keys so that none is forgotten."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    PrimaryKeyConstraint,
    Table,
    UniqueConstraint,
    delete,
    exists,
    or_,
    select,
    update,
)
from sqlalchemy.orm import Session

from replay_web.platform.features import features
from replay_web.platform.identity.models import User, lock_user
from replay_web.platform.storage.columns import Base


def rows_of(user_id: str) -> dict[Table, ColumnElement[bool]]:
    """By table, the rows that are the user's, or are part of something that is."""
    found: dict[Table, ColumnElement[bool]] = {Base.metadata.tables["users"]: User.id == user_id}
    for table in Base.metadata.sorted_tables:
        keys = [key for key in table.foreign_keys if key.column.table in found]
        # A row that names a user is that user's alone, whoever's class or lesson it is in.
        keys = [key for key in keys if key.column.table.name == "users"] or [
            key for key in keys if key.ondelete == "CASCADE"
        ]
        if keys:
            found[table] = or_(
                *(key.parent.in_(select(key.column).where(found[key.column.table])) for key in keys)
            )
    return found


def merge_user(session: Session, old: User, new: User) -> None:
    """Move every row of `old` to `new`, and delete `old`. Of two with one key, `new`'s is kept."""
    session.flush()
    lock_user(session, old)
    for feature in features():
        if feature.before_merge:
            feature.before_merge(session, old.id, new.id)
    for column in _user_columns():
        table, twin = column.table, column.table.alias()
        clashes = [
            exists().where(
                *(twin.c[each.name] == (new.id if each is column else each) for each in key.columns)
            )
            for key in table.constraints
            if isinstance(key, PrimaryKeyConstraint | UniqueConstraint)
            and key.columns.contains_column(column)
        ]
        movable = update(table).where(column == old.id, *(~clash for clash in clashes))
        session.execute(movable.values({column: new.id}))
    new.name = new.name or old.name
    erase(session, old)


def erase(session: Session, user: User) -> None:
    session.execute(delete(User).filter_by(id=user.id))


def _user_columns() -> Iterator[Column[Any]]:
    for table in Base.metadata.sorted_tables:
        yield from (key.parent for key in table.foreign_keys if key.column.table.name == "users")
