"""Putting a notebook's game into the library, or correcting the one that is there."""

from difflib import SequenceMatcher

from recorder.game.records import read_record, write_record
from recorder.notebook.from_record import jottings_of, seats_in_sight
from recorder.notebook.reading import Reading
from replay_web.games.library import (
    StoredGame,
    add_to_library,
    game_if_visible,
    lock_own_game,
    save_own_record,
    set_own_seat,
)
from replay_web.games.notebook.models import Content, Notebook
from replay_web.games.notebook.store import digest, notebook_of, write
from replay_web.games.review import forget_review
from replay_web.platform.storage.database import db
from schemas import limits
from schemas.record import Note, Record


def save_game(notebook: Notebook, reading: Reading) -> None:
    """A correction keeps the game's address, title, sharing and notes."""
    record = reading.record(played_at=notebook.played_at(reading.jottings.setup))
    game = game_if_visible(notebook.game_id)
    # What is added may be a deleted game that comes back as it last was, so it too is corrected.
    game = game or add_to_library(
        db(), notebook.owner_id, record, _writers_seat(record), past_quota=False
    )
    _correct(game, record)
    notebook.game_id = game.id
    write(notebook, notebook.written.model_copy(update={"saved_as": digest(reading.jottings)}))


def notebook_for(game: StoredGame) -> Notebook:
    """The notebook of one of the visitor's games. One that has none is written out from it."""
    if notebook := notebook_of(game.id):
        return notebook
    played_at = game.record.played_at or game.played_at.isoformat()
    jottings = jottings_of(game.record.model_copy(update={"played_at": played_at}))
    lock_own_game(game)
    if notebook := notebook_of(game.id):
        return notebook
    notebook = Notebook(owner_id=game.owner_id, game_id=game.id)
    next_id = len(jottings.lines) + 1
    write(notebook, Content(jottings=jottings, next_id=next_id, saved_as=digest(jottings)))
    return notebook


def _writers_seat(record: Record) -> int | None:
    """Whoever saw just one hand is taken to have sat there."""
    seats = seats_in_sight(record)
    return seats[0] if len(seats) == 1 else None


def _correct(game: StoredGame, record: Record) -> None:
    lock_own_game(game)
    old = game.record
    same_play = _lines(old) == _lines(record) and old.rules.stated == record.rules.stated
    # A file may say more of a player than the name.
    was = dict(enumerate(old.players))
    players = tuple(
        was[seat] if seat in was and was[seat].name == player.name else player
        for seat, player in enumerate(record.players)
    )
    if same_play and (old.players, old.played_at) == (players, record.played_at):
        return
    changes = {name: getattr(record, name) for name in ("played_at", "rules", "events")}
    changes |= {"players": players, "notes": _moved_notes(old, record)}
    # A variation from a file may need a seat that has gone, so the whole is read again.
    save_own_record(game, read_record(write_record(old.model_copy(update=changes))))
    # A seat that the owner has chosen stays, while the game has it.
    chosen = game.seat != _writers_seat(old) and (game.seat or 0) < record.rules.seats
    if not chosen and game.seat != _writers_seat(record):
        set_own_seat(game, _writers_seat(record))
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
