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
from schemas.record import Note, Record


def save_game(notebook: Notebook, reading: Reading) -> None:
    """A correction keeps the game's address, title, sharing and notes."""
    record = reading.record(played_at=notebook.created_at.isoformat(timespec="milliseconds"))
    if game := game_if_visible(notebook.game_id):
        _correct(game, record)
    else:
        game = add_to_library(db(), notebook.owner_id, record, None, past_quota=False)
        # It may be one that was deleted, and has come back as it last was.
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
    notes: dict[int, Note] = {}
    for note in old.notes:
        at = max(0, places.get(note.event, len(new.events) - 1))
        lit = tuple(each for each in note.highlights if (each.seat or 0) < new.rules.seats)
        moved = note.model_copy(update={"event": at, "highlights": lit})
        if first_there := notes.get(at):
            text = f"{first_there.text}\n\n{note.text}"
            moved = first_there.model_copy(update={"text": text})
        notes[at] = moved
    return tuple(notes.values())
