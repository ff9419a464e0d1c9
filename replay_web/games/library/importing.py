"""Importing many files into a library. One bad file does not stop the rest."""

from collections.abc import Iterable, Iterator
from typing import IO, Final, Literal, NamedTuple

from sqlalchemy.orm import Session

from recorder.game.records import read_record
from recorder.game.replay import verify
from replay_web.games.library.store import store_record
from replay_web.games.library.zips import is_zip, zipped_files
from schemas import limits
from schemas.errors import HuapaiError
from schemas.record import Record

_BATCH_FILES: Final = 20

#: A file's name, and its contents or the error that kept them from being read.
NamedFile = tuple[str, bytes | HuapaiError]
ImportStatus = Literal["added", "known", "refused"]


class Imported(NamedTuple):
    file: str
    status: ImportStatus
    id: str | None = None
    #: Why it was refused, or the rule that a stored record breaks.
    fault: HuapaiError | None = None


def unpacked(name: str, file: IO[bytes]) -> Iterator[NamedFile]:
    """The file itself, or for a zip the files in it."""
    if not is_zip(file):
        yield name, file.read(limits.RECORD_BYTES + 1)
        return
    try:
        for inner, content in zipped_files(file):
            yield f"{name}/{inner}", content
    except HuapaiError as error:
        yield name, error


def import_files(session: Session, owner_id: str, files: Iterable[NamedFile]) -> Iterator[Imported]:
    """Store the files, committing in batches, so that memory stays flat and others can write."""
    for batch in _batches(files):
        results = [_import(session, owner_id, name, record) for name, record in batch]
        session.commit()
        yield from results


def _import(session: Session, owner_id: str, name: str, record: Record | HuapaiError) -> Imported:
    if isinstance(record, HuapaiError):
        return Imported(name, "refused", fault=record)
    try:
        game, new = store_record(session, owner_id, record)
    except HuapaiError as error:
        return Imported(name, "refused", fault=_without_traceback(error))
    fault = verify(record) if game.result == "broken" else None
    return Imported(name, "added" if new else "known", game.id, fault and _without_traceback(fault))


def _batches(files: Iterable[NamedFile]) -> Iterator[list[tuple[str, Record | HuapaiError]]]:
    batch: list[tuple[str, Record | HuapaiError]] = []
    size = 0
    for name, content in files:
        if isinstance(content, HuapaiError):
            batch.append((name, _without_traceback(content)))
        else:
            size += len(content)
            try:
                batch.append((name, read_record(content)))
            except HuapaiError as error:
                batch.append((name, _without_traceback(error)))
        if len(batch) == _BATCH_FILES or size > limits.RECORD_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _without_traceback(error: HuapaiError) -> HuapaiError:
    """A copy of the error. Its traceback would keep the whole file in memory."""
    return type(error)(error.message, error.event)
