"""Reading and editing a record's notes and variations. An edit returns a new record."""

import re
from collections.abc import Sequence
from typing import TypeVar

from flask import abort

from recorder.game.variations import variation_record
from replay_web.games.viewer.api_models import NoteHighlight, NoteVariation, ShownNote
from replay_web.ui.markdown import markdown
from schemas import limits
from schemas.errors import TooLargeError
from schemas.messages import Message
from schemas.record import Highlight, Note, Record, Remark, Variation

AnyNote = TypeVar("AnyNote", bound=Remark)


def shown_notes(record: Record) -> list[ShownNote]:
    """One note to an event, with its HTML, and its variations by name only."""
    notes = (note_at(record, event) for event in sorted({note.event for note in record.notes}))
    return [
        ShownNote(
            event=note.event,
            text=note.text,
            html=markdown(note.text),
            highlights=[_shown_highlight(each) for each in note.highlights],
            ask=note.ask,
            variations=[
                NoteVariation(id=f"{note.event}.{index}", title=variation.title)
                for index, variation in enumerate(note.variations)
            ],
        )
        for note in notes
    ]


def _shown_highlight(highlight: Highlight) -> NoteHighlight:
    if highlight.seat is None:
        return {"card": highlight.card}
    return {"card": highlight.card, "seat": highlight.seat}


def game_or_variation(record: Record, variation: str | None) -> Record:
    """The game itself, or the named variation as a merged game."""
    return variation_record(record, *find_variation(record, variation)) if variation else record


def note_at(record: Record, event: int) -> Note:
    """A file may have several notes on one event. They are read, and edited, as one."""
    notes = [note for note in record.notes if note.event == event] or [Note(event=event, text="")]
    merged = {
        "text": "\n\n".join(note.text for note in notes if note.text),
        "highlights": tuple(each for note in notes for each in note.highlights),
        "ask": any(note.ask for note in notes),
        "variations": tuple(variation for note in notes for variation in note.variations),
    }
    return notes[0].model_copy(update=merged)


def find_variation(record: Record, name: str) -> tuple[Note, Variation]:
    """A variation and its note, by name: "12.0" is the first that leaves after event 12."""
    note, index = _locate(record, name)
    return note, note.variations[index]


def _locate(record: Record, name: str) -> tuple[Note, int]:
    event, index = map(int, (re.fullmatch(r"(\d{1,9})\.(\d{1,9})", name) or abort(404)).groups())
    note = note_at(record, event)
    return (note, index) if index < len(note.variations) else abort(404)


def with_remark(record: Record, remark: Remark, variation: str | None) -> Record:
    """The record with one event's note replaced, in the game or in a variation."""
    if variation:
        _, line = find_variation(record, variation)
        notes = _rewritten(line.notes, remark, Remark)
        return with_variation(record, variation, line.model_copy(update={"notes": notes}))
    return record.model_copy(update={"notes": _rewritten(record.notes, remark, Note)})


def _rewritten(
    notes: Sequence[AnyNote], remark: Remark, kind: type[AnyNote]
) -> tuple[AnyNote, ...]:
    """Replace an event's text, highlights and `ask`. Variations and unknown fields are kept."""
    blank = {"text": "", "highlights": (), "ask": False}
    old = [note.model_copy(update=blank) for note in notes if note.event == remark.event]
    first, *rest = old or [kind(event=remark.event, text="")]
    new = first.model_copy(update={name: getattr(remark, name) for name in blank})
    return _normalized([*(note for note in notes if note.event != remark.event), new, *rest])


def _normalized(notes: Sequence[AnyNote]) -> tuple[AnyNote, ...]:
    """The notes that are not empty, sorted by event. Too many are refused."""
    kept = [note for note in notes if note.model_dump() != {"event": note.event, "text": ""}]
    if len(kept) > limits.RECORD_NOTES:
        raise TooLargeError(Message("A record has at most {n} notes.", n=limits.RECORD_NOTES))
    return tuple(sorted(kept, key=lambda note: note.event))


def with_variation(record: Record, name: str, variation: Variation | None) -> Record:
    """The record with a variation replaced, or for None removed."""
    owner, index = _locate(record, name)
    notes = list(record.notes)
    for at, note in enumerate(notes):
        if note.event != owner.event:
            continue
        if 0 <= index < len(note.variations):
            lines = list(note.variations)
            lines[index : index + 1] = [variation] if variation else []
            notes[at] = note.model_copy(update={"variations": tuple(lines)})
        index -= len(note.variations)
    return record.model_copy(update={"notes": _normalized(notes)})


def attach_variation(record: Record, event: int, variation: Variation) -> tuple[Record, str]:
    """The record with a variation added after an event, and its name. No duplicate is added."""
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
    notes = _normalized([*(note for note in record.notes if note.event != event), *earlier, last])
    return record.model_copy(update={"notes": notes}), f"{event}.{len(known)}"
