"""A record's notes, ready for a page."""

from typing import Any

from replay_web.site.markdown import markdown
from schemas.record import Record


def notes_json(record: Record) -> list[dict[str, Any]]:
    return [note.model_dump(mode="json") | {"html": markdown(note.text)} for note in record.notes]
