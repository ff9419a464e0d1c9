"""Keeping uploaded files until a job has imported them, and reporting on that."""

import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any, Final

from sqlalchemy import Connection, bindparam, delete, func, insert, select
from sqlalchemy.orm import Session

from replay_web.games.library.import_job import IMPORT_JOB, stored_fault
from replay_web.games.library.importing import NamedFile
from replay_web.games.library.models import Import, ImportFile
from replay_web.platform.jobs.queue import enqueue
from replay_web.platform.storage.batches import delete_in_batches, let_others_write
from replay_web.platform.storage.columns import now
from schemas import limits
from schemas.errors import HuapaiError, TooLargeError
from schemas.messages import Message

_NAME_CHARACTERS: Final = 300
#: What is written in one transaction: a few milliseconds' worth.
_BATCH_BYTES: Final = limits.MIB // 4
#: What a file's row takes besides its content, roughly.
_ROW_BYTES: Final = 1000
_KEEP_REPORTS_FOR: Final = timedelta(days=7)
#: An upload that is still being unpacked after this long has lost its request.
_RECEIVE_WITHIN: Final = timedelta(hours=1)
_UNDER_WAY: Final = (
    select(Import.owner_id, func.sum(1 + Import.added + Import.known + Import.refused))
    .where(Import.owner_id.in_(bindparam("owners", expanding=True)), Import.stage != "done")
    .group_by(Import.owner_id)
)
_UNREAD: Final = (
    select(Import)
    .where(Import.owner_id == bindparam("owner_id"), Import.stage != "receiving")
    .order_by(Import.created_at)
)


def queue_import(session: Session, owner_id: str, files: Iterable[NamedFile]) -> None:
    """Store the files in several commits. The job starts with the caller's own commit."""
    waiting = select(func.sum(Import.size)).filter_by(owner_id=owner_id, stage="importing")
    room = limits.WAITING_IMPORT_BYTES - (session.scalar(waiting) or 0)
    upload = Import(owner_id=owner_id, stage="receiving")
    session.add(upload)
    session.commit()
    total = size = 0
    for rows, batch_size in _batches(upload.id, files):
        total, size = total + len(rows), size + batch_size
        if size > room:
            session.delete(upload)
            session.commit()
            raise TooLargeError(
                Message("Too many files are waiting to be imported. Send fewer at a time.")
            )
        session.connection().execute(insert(ImportFile), rows)
        session.commit()
        let_others_write()
    upload.stage, upload.total, upload.size = "importing", total, size
    enqueue(session, IMPORT_JOB.name, upload.id)


def _batches(
    import_id: str, files: Iterable[NamedFile]
) -> Iterator[tuple[list[dict[str, Any]], int]]:
    """Rows of ImportFile, and the bytes that they take."""
    rows: list[dict[str, Any]] = []
    size = 0
    for number, (name, content) in enumerate(files):
        row: dict[str, Any] = {"import_id": import_id, "number": number}
        row["name"] = name[:_NAME_CHARACTERS]
        if isinstance(content, HuapaiError):
            row |= {"content": None, "fault": stored_fault(content)}
        else:
            row |= {"content": zlib.compress(content), "fault": None}
        rows.append(row)
        size += _ROW_BYTES + len(row["content"] or b"")
        if size >= _BATCH_BYTES:
            yield rows, size
            rows, size = [], 0
    if rows:
        yield rows, size


def unread_imports(session: Session, owner_id: str) -> Sequence[Import]:
    """Those that are under way or whose report has not been dismissed, the oldest first."""
    return session.scalars(_UNREAD, {"owner_id": owner_id}).all()


def dismiss_reports(session: Session, owner_id: str) -> None:
    session.execute(delete(Import).filter_by(owner_id=owner_id, stage="done"))


def purge_imports(session: Session) -> None:
    """Delete reports that nobody came back for, and the files of requests that were cut short."""
    for stage, age in (("done", _KEEP_REPORTS_FOR), ("receiving", _RECEIVE_WITHIN)):
        old = (Import.stage == stage, Import.created_at < now() - age)
        delete_in_batches(session, Import, *old, size=1)


def import_versions(connection: Connection, owners: Collection[str]) -> dict[str, int]:
    """For each owner, a number that rises as files are imported, and is 0 once all are."""
    rows = connection.execute(_UNDER_WAY, {"owners": list(owners)})
    return dict.fromkeys(owners, 0) | {owner: int(count) for owner, count in rows}
