"""Applying an edit to a note that may have been changed elsewhere since the edit began."""

from collections.abc import Sequence

from replay_web.games.viewer.api_models import NoteChange
from replay_web.platform.http.errors import RefusalError
from schemas import limits
from schemas.messages import Message
from schemas.record import Highlight, Remark


def edited(stored: Remark, change: NoteChange) -> Remark:
    """The note after the change. Two different new texts cannot both be kept, which is a 409."""
    highlights, ask = change.highlights, change.ask
    if began := change.marks_were:
        highlights = _merged(stored.highlights, began.highlights, change.highlights)
        ask = stored.ask if change.ask == began.ask else change.ask
    return Remark(event=stored.event, text=_text(stored, change), highlights=highlights, ask=ask)


def _text(stored: Remark, change: NoteChange) -> str:
    text = change.text if change.text.strip() else ""
    if change.was in (None, stored.text):
        return text
    if change.marks_were and text in (change.was, stored.text):
        return stored.text
    if stored.text:
        why = Message("This note was changed elsewhere, and now reads: {text}", text=stored.text)
    else:
        why = Message("This note's text was deleted elsewhere.")
    raise RefusalError(409, "stale", why)


def _merged(
    stored: Sequence[Highlight], before: Sequence[Highlight], after: Sequence[Highlight]
) -> tuple[Highlight, ...]:
    """The stored highlights, less those that the edit took off, and with those that it put on."""
    removed = _places(before) - _places(after)
    known = _places(before) | _places(stored)
    kept = [each for each in stored if (each.card, each.seat) not in removed]
    added = [each for each in after if (each.card, each.seat) not in known]
    return (*kept, *added)[: limits.NOTE_HIGHLIGHTS]


def _places(highlights: Sequence[Highlight]) -> set[tuple[str, int | None]]:
    return {(each.card, each.seat) for each in highlights}
