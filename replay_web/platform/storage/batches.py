"""Changing many rows in short transactions, so that requests can write in between."""

import time
from collections.abc import Iterator
from typing import Final

from sqlalchemy import ColumnElement, delete, select, tuple_
from sqlalchemy.orm import Session

from replay_web.platform.storage.columns import Base

#: SQLite keeps no queue: a writer that has waited a few milliseconds tries again this often.
_PAUSE_SECONDS: Final = 0.025


def let_others_write() -> None:
    time.sleep(_PAUSE_SECONDS)


def batches(
    session: Session, model: type[Base], *conditions: ColumnElement[bool], size: int = 100
) -> Iterator[ColumnElement[bool]]:
    """Yield a condition for each batch of the matching rows, and commit after the loop's body.

    Rows are found by keyset pagination, which takes no lock on SQLite. On PostgreSQL a batch is
    locked first, skipping rows that are in use, since a DELETE that had waited for a row would
    not see a new row that refers to it. On both, what is yielded tests `conditions` again.
    """
    columns = list(model.__table__.primary_key)
    key = tuple_(*columns)
    first = select(*columns).where(*conditions).order_by(*columns).limit(size)
    first = first.with_for_update(skip_locked=True, of=model)
    query = first
    while found := [tuple(row) for row in session.execute(query)]:
        batch: ColumnElement[bool] = key.in_(found)
        for condition in conditions:
            batch &= condition
        yield batch
        session.commit()
        if len(found) < size:
            return
        let_others_write()
        query = first.where(key > found[-1])


def delete_in_batches(
    session: Session, model: type[Base], *conditions: ColumnElement[bool], size: int = 100
) -> None:
    for batch in batches(session, model, *conditions, size=size):
        session.execute(delete(model).where(batch).execution_options(synchronize_session=False))
