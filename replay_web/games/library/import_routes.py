"""Uploads from the library's page, which are imported in the background."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from flask import Blueprint, Response, request

from replay_web.games.library import uploads
from replay_web.games.library.api_models import ImportProgress, RecordFault, UploadedRecord
from replay_web.games.library.import_job import FAULTS_LISTED
from replay_web.games.library.importing import NamedFile, unpacked
from replay_web.games.library.models import FaultyFile
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.lanes import heavy
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.streams import EVENT_STREAM, stream
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.language import language
from replay_web.platform.storage.database import db
from schemas.errors import UnreadableError
from schemas.messages import Message

blueprint = Blueprint("library_imports", __name__)

UPLOADS_PER_MINUTE: Final = 600


def sent_files() -> Iterator[NamedFile]:
    """The files of the request's form, with zips unpacked as they are reached."""
    sent = request.files.getlist("files")
    if not sent:
        raise UnreadableError(Message("Send record files or zips in a form field named files."))
    return (each for file in sent for each in unpacked(file.filename or "", file.stream))


@blueprint.app_template_global()
def has_unread_imports() -> bool:
    return bool(uploads.unread_imports(db(), user_id()))


@blueprint.post("/api/v1/imports")
@heavy
@rate_limit(UPLOADS_PER_MINUTE)
@endpoint(takes="multipart/form-data", internal=True)
def start_import() -> None:
    """Queue the records, or zips of records, in a form's `files`."""
    files = sent_files()
    uploads.queue_import(db(), me().id, files)


@blueprint.get("/api/v1/imports")
@endpoint(internal=True)
def read_imports() -> ImportProgress:
    """Your uploads that are under way or whose report is not dismissed, added up."""
    found = uploads.unread_imports(db(), user_id())
    faults = (_listed(file) for each in found for file in each.faults)
    running = any(each.stage != "done" for each in found)
    stopped = next((each.stopped for each in found if each.stopped), None)
    return ImportProgress(
        running=running,
        total=sum(each.total for each in found),
        added=sum(each.added for each in found),
        known=sum(each.known for each in found),
        refused=sum(each.refused for each in found),
        faulty=sum(each.faulty for each in found),
        faults=[] if running else list(islice(faults, FAULTS_LISTED)),
        last_game=found[-1].last_game_id if found else None,
        stopped=stopped["message"][language()] if stopped else None,
    )


@blueprint.get("/api/v1/imports/stream")
@endpoint(gives=EVENT_STREAM, internal=True)
def follow_imports() -> Response:
    """Server-sent events: a number that changes as your uploads are imported."""
    return stream(uploads.import_versions, user_id())


@blueprint.delete("/api/v1/imports")
@endpoint(internal=True)
def dismiss_imports() -> None:
    """Dismiss the report of your uploads that have ended."""
    uploads.dismiss_reports(db(), user_id())


def _listed(file: FaultyFile) -> UploadedRecord:
    fault = file["fault"]
    shown = RecordFault(
        code=fault["code"], message=fault["message"][language()], event=fault["event"]
    )
    return UploadedRecord(file=file["file"], status=file["status"], id=file["id"], fault=shown)
