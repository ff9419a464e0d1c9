"""Optimistic locking: a row is changed only if it is still at the revision that the writer read."""

from typing import Any

from sqlalchemy import update

from replay_web.platform.http.errors import RefusalError
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.teach.editor.models import Course, Draft
from schemas.messages import Message


def save_next_revision(row: Draft | Course, revision: int, **values: Any) -> None:
    """Write the values and raise the revision by one. 409 unless the row is at `revision`."""
    update_at_revision(
        row, revision, {"revision": type(row).revision + 1, "updated_at": now(), **values}
    )


def update_at_revision(row: Draft | Course, revision: int, values: dict[str, Any]) -> None:
    """Answers 409 unless the row is at `revision`. The row stays locked until the request ends."""
    model = type(row)
    change = update(model).filter_by(id=row.id, revision=revision).values(values)
    if db().execute(change.returning(model.id)).first() is None:
        message = Message("This was changed in another tab or on another device. Try again.")
        raise RefusalError(409, "stale", message)
    db().refresh(row)
