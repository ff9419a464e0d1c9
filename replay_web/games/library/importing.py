"""Importing many files into a library. One bad file does not stop the rest."""

from collections.abc import Iterable, Iterator
from typing import IO, Final, NamedTuple

from sqlalchemy.orm import Session

from recorder.game.records import read_record
from replay_web.games.library.models import ImportStatus
from replay_web.games.library.store import PreparedRecord, prepare_record, store_prepared
from replay_web.games.library.zips import is_zip, zipped_files
from schemas import limits
from schemas.errors import HuapaiError
from schemas.messages import Message

#: Few, since on SQLite every move waits while a batch is written.
_BATCH_FILES: Final = 4

#: A file's name, and its contents or the error that kept them from being read.
NamedFile = tuple[str, bytes | HuapaiError]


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
    """Store the files, committing in batches, so that memory stays flat and others can write.

    If the library can take no more, that file is refused, and is the last one reported.
    """
    for batch in _batches(files):
        results, is_full = [], False
        for name, read in batch:
            try:
                results.append(import_prepared(session, owner_id, name, read))
            except HuapaiError as error:
                stop = Message("{problem} The import stopped at this file.", problem=error.message)
                results.append(Imported(name, "refused", fault=type(error)(stop)))
                is_full = True
                break
        session.commit()
        yield from results
        if is_full:
            return


def read_file(content: bytes | HuapaiError) -> PreparedRecord | HuapaiError:
    """Parse and verify a file, which is most of an import's work and needs no database."""
    if isinstance(content, HuapaiError):
        return _without_traceback(content)
    try:
        prepared = prepare_record(read_record(content))
    except HuapaiError as error:
        return _without_traceback(error)
    return prepared._replace(fault=prepared.fault and _without_traceback(prepared.fault))


def import_prepared(
    session: Session, owner_id: str, name: str, read: PreparedRecord | HuapaiError
) -> Imported:
    """Store what `read_file` gave. It raises only if the library can take no more."""
    if isinstance(read, HuapaiError):
        return Imported(name, "refused", fault=read)
    game, new = store_prepared(session, owner_id, read)
    return Imported(name, "added" if new else "known", game.id, read.fault)


def _batches(
    files: Iterable[NamedFile],
) -> Iterator[list[tuple[str, PreparedRecord | HuapaiError]]]:
    batch, size = [], 0
    for name, content in files:
        batch.append((name, read_file(content)))
        size += len(content) if isinstance(content, bytes) else 0
        if len(batch) == _BATCH_FILES or size > limits.RECORD_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _without_traceback(error: HuapaiError) -> HuapaiError:
    """A copy of the error. Its traceback would keep the whole file in memory."""
    return type(error)(error.message, error.event)
