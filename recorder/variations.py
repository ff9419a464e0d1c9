"""Other ways that a game could have gone, as its notes hold them."""

from schemas.events import Event
from schemas.record import Note, Record, Remark, Variation


def variation_record(record: Record, note: Remark, variation: Variation) -> Record:
    """The variation as a whole game from the deal, with its own notes."""
    return record.model_copy(
        update={
            "title": variation.title or record.title,
            "events": (*record.events[: note.event + 1], *variation.events),
            "notes": tuple(
                Note.model_construct(None, **dict(remark)) for remark in variation.notes
            ),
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
    fields = event.model_dump(include={"type", "seat", "card", "dealer", "hands", "wall"})
    return fields | {"cards": sorted(getattr(event, "cards", ()))}
