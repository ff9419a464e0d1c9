"""What a game's notes are about, as far as their places and highlights tell."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from recorder.review import Decision
from schemas.events import Deal, Discard, Exhausted
from schemas.record import Note, Record

#: How many events a walk step shows before the one that it is about.
LEAD_IN: Final = 3


def seat_of(note: Note, record: Record) -> int | None:
    """The seat whose cards a note highlights, or that it asks about, or whose move it follows."""
    lit = Counter(each.seat for each in note.highlights if each.seat in record.rules.setup.seats)
    if lit:
        return lit.most_common(1)[0][0]
    event = record.events[min(note.event + note.ask, len(record.events) - 1)]
    if isinstance(event, Exhausted):
        return None
    return event.dealer if isinstance(event, Deal) else event.seat


def may_praise(notes: Sequence[Note], decision: Decision, record: Record) -> bool:
    """Whether a note speaks of a move once it is made, or of a card that the coach would throw.

    A variation in the move's place shows that the author faults it too.
    """
    near = [note for note in notes if -1 <= note.event - decision.event < LEAD_IN]
    if any(note.variations and note.event == decision.event - 1 for note in near):
        return False
    best = decision.candidates[0].action
    later = (note for note in notes if note.event >= decision.event)
    lit = {each.card for note in later for each in note.highlights if each.seat == decision.seat}
    return (isinstance(best, Discard) and best.card in lit) or any(
        note.text.strip()
        and note.event >= decision.event
        and (note.event == decision.event or seat_of(note, record) == decision.seat)
        for note in near
    )
