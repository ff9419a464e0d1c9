"""The values that the library derives from a record, to list it and to spot duplicates."""

import hashlib
import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from recorder.game.replay import check_record
from schemas.events import Win
from schemas.reading import shorten
from schemas.record import Record
from schemas.rules import DEFAULT_RULES, Rules, preset_of

_ID_CHARACTERS = 64
_UNKNOWN_RULES_LISTED = 5


def digest(record: Record) -> str:
    """A hash of the record that does not depend on its file's encoding, spacing or key order."""
    text = json.dumps(record.model_dump(mode="json"), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def summary_columns(record: Record, stored_at: datetime) -> dict[str, Any]:
    """Values for a Game's columns. A wrong deal is refused, since nothing of it could be shown."""
    last, rules, checked = record.events[-1], record.rules, check_record(record)
    fault = checked.fault
    if fault and not fault.event:
        raise fault
    win = last if isinstance(last, Win) and not fault else None
    ending = {"win": "win", "exhausted": "drawn"}.get(last.type, "unfinished")
    parent = record.parent.get("record") if isinstance(record.parent, dict) else None
    return {
        "title": record.title,
        "players": [player.model_dump(include={"name", "bot"}) for player in record.players],
        "played_at": _played_at(record) or stored_at,
        "zoneless": bool(record.played_at and not datetime.fromisoformat(record.played_at).tzinfo),
        "result": "broken" if fault else ending,
        "winner": win.seat if win else None,
        "hu": win.hu if win else 0,
        "points": win.points if win else 0,
        "unchecked": checked.unchecked,
        "rules": rules.model_dump(include=set(Rules.model_fields), exclude_defaults=True),
        "unknown_rules": [shorten(name) for name in rules.unknown[:_UNKNOWN_RULES_LISTED]],
        "preset": preset_of(rules.model_copy(update={"seats": DEFAULT_RULES.seats})),
        "annotated": bool(record.notes),
        "parent_id": parent[:_ID_CHARACTERS] if isinstance(parent, str) else None,
    }


def _played_at(record: Record) -> datetime | None:
    if record.played_at:
        moment = datetime.fromisoformat(record.played_at)
        # The first and last hours of the calendar do not exist in every zone.
        with suppress(OverflowError):
            return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    return None
