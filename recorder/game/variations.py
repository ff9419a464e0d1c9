"""Variations: other ways that a game could have gone, which are stored in its record's notes."""

from typing import Any

from schemas.events import Event, Part
from schemas.record import Note, Record, Remark, Variation


def variation_record(record: Record, note: Remark, variation: Variation) -> Record:
    """The variation as a whole game from the deal, with its own notes."""
    return record.model_copy(
        update={
            "title": variation.title or record.title,
            "events": (*record.events[: note.event + 1], *variation.events),
            "notes": tuple(Note(**_known_fields(remark)) for remark in variation.notes),
        }
    )


def as_variation(record: Record, branch: Record) -> tuple[int, Variation] | None:
    """The last event that two games share, and the rest of `branch`. None if it never leaves."""
    if branch.rules.stated != record.rules.stated:
        return None
    shared = 0
    for ours, theirs in zip(record.events, branch.events, strict=False):
        if _essentials(ours) != _essentials(theirs):
            break
        shared += 1
    if not 0 < shared < len(branch.events):
        return None
    notes = tuple(
        Remark.model_validate(note.model_dump(exclude={"variations"}))
        for note in branch.notes
        if note.event >= shared
    )
    return shared - 1, Variation(events=branch.events[shared:], notes=notes)


def _essentials(event: Event) -> dict[str, object]:
    """An event without how long it took, who made it for the seat, or the order of its cards."""
    fields = _known_fields(event)
    played = {
        name: fields.get(name) for name in ("type", "seat", "card", "dealer", "hands", "wall")
    }
    return played | {"cards": sorted(fields.get("cards", ()))}


def _known_fields(part: Part) -> dict[str, Any]:
    """A part's declared fields. Its extra ones may clash with the fields of another model."""
    return {name: getattr(part, name) for name in type(part).model_fields}
