"""Importing an upload's files, as a background job.

Each game is committed together with the count that says which file is next. So a worker may die
at any moment, and the next one neither repeats a file nor skips one.
"""

import zlib
from typing import Final

from sqlalchemy import delete, exc, func, select
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from replay_web.games.library.importing import import_prepared, read_file
from replay_web.games.library.models import (
    FaultyFile,
    Import,
    ImportFile,
    ImportStatus,
    StoredFault,
)
from replay_web.platform.jobs.kinds import JobKind, Turn
from replay_web.platform.storage.batches import let_others_write
from schemas.errors import HuapaiError
from schemas.messages import LANGUAGES, Message

#: A report lists this many faults, and counts the rest.
FAULTS_LISTED: Final = 200
_FILES_DELETED_AT_ONCE: Final = 200


def stored_fault(error: HuapaiError) -> StoredFault:
    words = {lang: error.message.render(lang) for lang in LANGUAGES}
    return {"code": error.code, "message": words, "event": error.event}


def _import_some(turn: Turn) -> bool:
    session = turn.session
    upload = session.get(Import, turn.subject)
    if upload is None:
        return True
    owner_id = upload.owner_id
    try:
        while upload.done < upload.total and not upload.stopped:
            file = session.get(ImportFile, (upload.id, upload.done))
            if file is None:  # The owner's account has been deleted.
                return True
            _import_next(session, upload, file)
            turn.save()
            if turn.is_over:
                return False
        _delete_files(turn, upload)
        upload.stage = "done"
        session.flush()
    except (exc.IntegrityError, StaleDataError):
        session.rollback()
        if session.scalar(select(Import.owner_id).filter_by(id=turn.subject)) == owner_id:
            raise
        # The owner has signed in to an account, or deleted theirs: the next turn sees which.
        return False
    return True


def _import_next(session: Session, upload: Import, file: ImportFile) -> None:
    if file.content is None:
        _count(upload, file.name, "refused", None, file.fault)
        return
    read = read_file(zlib.decompress(file.content))
    fault = read if isinstance(read, HuapaiError) else read.fault
    words = stored_fault(fault) if fault else None
    try:
        result = import_prepared(session, upload.owner_id, file.name, read)
    except HuapaiError as error:
        session.rollback()
        upload.stopped = stored_fault(error)
    else:
        _count(upload, file.name, result.status, result.id, words)


def _count(
    upload: Import, name: str, status: ImportStatus, game_id: str | None, fault: StoredFault | None
) -> None:
    setattr(upload, status, getattr(upload, status) + 1)
    upload.last_game_id = game_id
    if fault:
        upload.faulty += 1
        if len(upload.faults) < FAULTS_LISTED:
            listed = FaultyFile(file=name, status=status, id=game_id, fault=fault)
            upload.faults = [*upload.faults, listed]


def _delete_files(turn: Turn, upload: Import) -> None:
    lowest = select(func.min(ImportFile.number)).filter_by(import_id=upload.id)
    while (first := turn.session.scalar(lowest)) is not None:
        some = ImportFile.number < first + _FILES_DELETED_AT_ONCE
        turn.session.execute(delete(ImportFile).filter_by(import_id=upload.id).where(some))
        turn.save()
        let_others_write()


def _give_up(session: Session, import_id: str) -> None:
    if upload := session.get(Import, import_id):
        problem = Message(
            "Something went wrong on the server. Upload the files again: "
            "no game will be added twice."
        )
        upload.stage, upload.stopped = "done", stored_fault(HuapaiError(problem))
        session.execute(delete(ImportFile).filter_by(import_id=import_id))


IMPORT_JOB: Final = JobKind("import", _import_some, on_failure=_give_up)
