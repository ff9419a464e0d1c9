"""Other ways that a game could have gone, as its notes hold them."""

from typing import Any

from schemas.events import Event, Part
from schemas.record import Note, Record, Remark, Variation


def variation_record(record: Record, note: Remark, variation: Variation) -> Record:
    """The variation as a whole game from the deal, with its own notes."""
    return record.model_copy(
        update={
            "title": variation.title or record.title,
            "events": (*record.events[: note.event + 1], *variation.events),
            "notes": tuple(Note(**_known(remark)) for remark in variation.notes),
        }
    )


def as_variation(record: Record, branch: Record) -> tuple[int, Variation] | None:
    """The last event that two games share, and the rest of `branch`. None if it never leaves."""
    if branch.rules != record.rules:
        return None
    shared = 0
    for ours, theirs in zip(record.events, branch.events, strict=False):
        if _play(ours) != _play(theirs):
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


def _play(event: Event) -> dict[str, object]:
    """An event without how long it took, who made it for the seat, or the order of its cards."""
    fields = _known(event)
    played = {
        name: fields.get(name) for name in ("type", "seat", "card", "dealer", "hands", "wall")
    }
    return played | {"cards": sorted(fields.get("cards", ()))}


def _known(part: Part) -> dict[str, Any]:
    """Without its unknown fields, which may bear the name of another part's field."""
    return {name: getattr(part, name) for name in type(part).model_fields}
