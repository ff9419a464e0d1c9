"""Putting a notebook's game into the library, or correcting the one that is there."""

from difflib import SequenceMatcher

from recorder.notebook.reading import Reading
from replay_web.games.library import (
    StoredGame,
    add_to_library,
    game_if_visible,
    lock_own_game,
    save_own_record,
)
from replay_web.games.notebook.models import Notebook
from replay_web.games.notebook.store import digest, write
from replay_web.games.review import forget_review
from replay_web.platform.storage.database import db
from schemas import limits
from schemas.record import Note, Record


def save_game(notebook: Notebook, reading: Reading) -> None:
    """A correction keeps the game's address, title, sharing and notes."""
    record = reading.record(played_at=notebook.created_at.isoformat(timespec="milliseconds"))
    game = game_if_visible(notebook.game_id)
    # What is added may be a deleted game that comes back as it last was, so it too is corrected.
    game = game or add_to_library(db(), notebook.owner_id, record, None, past_quota=False)
    _correct(game, record)
    notebook.game_id = game.id
    write(notebook, notebook.written.model_copy(update={"saved_as": digest(reading.jottings)}))


def _correct(game: StoredGame, record: Record) -> None:
    lock_own_game(game)
    old = game.record
    same_play = _lines(old) == _lines(record) and old.rules.stated == record.rules.stated
    if same_play and old.players == record.players:
        return
    changes = {name: getattr(record, name) for name in ("players", "rules", "events")}
    save_own_record(game, old.model_copy(update=changes | {"notes": _moved_notes(old, record)}))
    if not same_play:
        forget_review(game)


def _lines(record: Record) -> list[str]:
    return [event.model_dump_json() for event in record.events]


def _moved_notes(old: Record, new: Record) -> tuple[Note, ...]:
    """Each note at its event's new number or, if that was changed, at what is in its place."""
    places: dict[int, int] = {}
    matcher = SequenceMatcher(None, _lines(old), _lines(new), autojunk=False)
    for _, first, end, new_first, new_end in matcher.get_opcodes():
        places |= {at: min(new_first + at - first, new_end - 1) for at in range(first, end)}
    notes: list[Note] = []
    for note in sorted(old.notes, key=lambda note: note.event):
        at = max(0, places.get(note.event, len(new.events) - 1))
        lit = tuple(each for each in note.highlights if (each.seat or 0) < new.rules.seats)
        joined = f"{notes[-1].text}\n\n{note.text}" if notes and notes[-1].event == at else None
        if joined and len(joined) <= limits.NOTE_CHARACTERS:
            notes[-1] = notes[-1].model_copy(update={"text": joined})
        else:
            notes.append(note.model_copy(update={"event": at, "highlights": lit}))
    return tuple(notes)
