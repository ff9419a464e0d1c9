"""A user's own data as one zip."""

import base64
import json
from collections.abc import Iterator
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO, Final
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.platform.features import features
from replay_web.platform.identity.ownership import rows_of
from replay_web.platform.storage.columns import NOT_EXPORTED
from schemas.limits import MIB

_DERIVED_TABLES: Final = ("game_terms", "receipts", "ended_sessions", "storage_use")


def export_zip(session: Session, user_id: str) -> Iterator[bytes]:
    """Each feature's files, which another server can import, and then every row."""
    file = TemporaryFile()  # noqa: SIM115 - `_chunks` closes it.
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for feature in features():
            for name, text in feature.export(session, user_id) if feature.export else ():
                archive.writestr(name, text)
        for table, theirs in rows_of(user_id).items():
            if table.name in _DERIVED_TABLES:
                continue
            columns = [column for column in table.columns if column.info != NOT_EXPORTED]
            rows = session.execute(select(*columns).where(theirs).execution_options(yield_per=50))
            with archive.open(f"data/{table.name}.jsonl", "w", force_zip64=True) as lines:
                for row in rows.mappings():
                    line = json.dumps(dict(row), ensure_ascii=False, default=_as_text)
                    lines.write(f"{line}\n".encode())
    return _chunks(file)


def _as_text(value: datetime | bytes) -> str:
    return value.isoformat() if isinstance(value, datetime) else base64.b64encode(value).decode()


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(MIB):
            yield chunk
