"""A record's notes: ready for a page, and changed one at a time."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from flask import abort

from replay_web.ui.markdown import markdown
from schemas import limits
from schemas.errors import TooLargeError
from schemas.messages import Message
from schemas.record import Note, Record, Remark, Variation

Kind = TypeVar("Kind", bound=Remark)


def notes_json(record: Record) -> list[dict[str, Any]]:
    """One note to an event, with its HTML, and its variations by name only."""
    notes = (note_at(record, event) for event in sorted({note.event for note in record.notes}))
    return [
        note.model_dump(mode="json", include={"event", "text"})
        | {
            "html": markdown(note.text),
            "highlights": [lit.model_dump(include={"card", "seat"}) for lit in note.highlights],
            "ask": note.ask,
            "variations": [
                {"id": f"{note.event}.{place}", "title": variation.title}
                for place, variation in enumerate(note.variations)
            ],
        }
        for note in notes
    ]


def note_at(record: Record, event: int) -> Note:
    """A file may have several notes on one event. They are read, and edited, as one."""
    notes = [note for note in record.notes if note.event == event] or [Note(event=event, text="")]
    whole = {
        "text": "\n\n".join(note.text for note in notes if note.text),
        "highlights": tuple(lit for note in notes for lit in note.highlights),
        "ask": any(note.ask for note in notes),
        "variations": tuple(variation for note in notes for variation in note.variations),
    }
    return notes[0].model_copy(update=whole)


def find_variation(record: Record, name: str) -> tuple[Note, Variation]:
    """By a name such as "12.0": the first that leaves after event 12."""
    note, place = _place(record, name)
    return note, note.variations[place]


def _place(record: Record, name: str) -> tuple[Note, int]:
    event, place = map(int, (re.fullmatch(r"(\d{1,9})\.(\d{1,9})", name) or abort(404)).groups())
    note = note_at(record, event)
    return (note, place) if place < len(note.variations) else abort(404)


def with_remark(record: Record, remark: Remark, variation: str | None) -> Record:
    """The record with new words on one event, of the game or of a variation."""
    if variation:
        _, line = find_variation(record, variation)
        notes = _rewritten(line.notes, remark, Remark)
        return with_variation(record, variation, line.model_copy(update={"notes": notes}))
    return record.model_copy(update={"notes": _rewritten(record.notes, remark, Note)})


def _rewritten(notes: Sequence[Kind], remark: Remark, kind: type[Kind]) -> tuple[Kind, ...]:
    """The event's old notes lose their words, and keep whatever else they carry."""
    blank = {"text": "", "highlights": (), "ask": False}
    old = [note.model_copy(update=blank) for note in notes if note.event == remark.event]
    first, *rest = old or [kind(event=remark.event, text="")]
    new = first.model_copy(update={name: getattr(remark, name) for name in blank})
    return _tidy([*(note for note in notes if note.event != remark.event), new, *rest])


def _tidy(notes: Sequence[Kind]) -> tuple[Kind, ...]:
    kept = [note for note in notes if note.model_dump() != {"event": note.event, "text": ""}]
    if len(kept) > limits.RECORD_NOTES:
        raise TooLargeError(Message("A record has at most {n} notes.", n=limits.RECORD_NOTES))
    return tuple(sorted(kept, key=lambda note: note.event))


def with_variation(record: Record, name: str, variation: Variation | None) -> Record:
    """The record with a variation replaced, or without it."""
    owner, place = _place(record, name)
    notes = list(record.notes)
    for at, note in enumerate(notes):
        if note.event != owner.event:
            continue
        if 0 <= place < len(note.variations):
            lines = list(note.variations)
            lines[place : place + 1] = [variation] if variation else []
            notes[at] = note.model_copy(update={"variations": tuple(lines)})
        place -= len(note.variations)
    return record.model_copy(update={"notes": _tidy(notes)})


def attach_variation(record: Record, event: int, variation: Variation) -> tuple[Record, str]:
    """The record with a variation after an event, and its name. Attaching it again keeps one."""
    known = [each.events for each in note_at(record, event).variations]
    if variation.events in known:
        return record, f"{event}.{known.index(variation.events)}"
    if len(known) >= limits.NOTE_VARIATIONS:
        raise TooLargeError(
            Message("At most {n} variations leave from one event.", n=limits.NOTE_VARIATIONS)
        )
    *earlier, last = [note for note in record.notes if note.event == event] or [
        Note(event=event, text="")
    ]
    last = last.model_copy(update={"variations": (*last.variations, variation)})
    notes = _tidy([*(note for note in record.notes if note.event != event), *earlier, last])
    return record.model_copy(update={"notes": notes}), f"{event}.{len(known)}"
