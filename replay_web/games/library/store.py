"""Putting records into the library and changing them there."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, union_all, update
from sqlalchemy.orm import Session

from recorder.game.records import write_record
from recorder.game.replay import verify
from replay_web.games.library.models import Game, GameFile, GameTerm
from replay_web.games.library.record_summary import digest, summary_columns
from replay_web.games.library.search_terms import game_terms
from replay_web.games.library.stored_game import StoredGame
from replay_web.platform.quota import charge, text_size
from replay_web.platform.storage.batches import delete_in_batches
from replay_web.platform.storage.columns import new_id, now
from replay_web.platform.storage.database import insert_new, run
from schemas import limits
from schemas.errors import HuapaiError
from schemas.reading import read_json
from schemas.record import Record

#: How long a deleted game can be brought back.
KEEP_DELETED_FOR: Final = timedelta(days=30)

_AS_IMPORTED: Final = select(Game).filter_by(owner_id=bindparam("owner"), digest=bindparam("key"))
_AS_EDITED: Final = select(Game).filter_by(current_digest=bindparam("key"))
# Not an OR, for which a planner may scan all of the owner's games.
_DUPLICATES: Final = select(Game).from_statement(union_all(_AS_IMPORTED, _AS_EDITED))
_ADD_FILE: Final = insert(GameFile)
_ADD_TERMS: Final = insert(GameTerm)
_DELETE_TERMS: Final = delete(GameTerm).filter_by(game_id=bindparam("game_id"))


class PreparedRecord(NamedTuple):
    """All that storing a record has to compute, so that none of it is done under the write lock."""

    digest: str
    text: str
    #: Its Game's columns, but for the owner.
    columns: dict[str, Any]
    terms: list[str]
    #: The rule that it breaks.
    fault: HuapaiError | None


def prepare_record(
    record: Record, seat: int | None = None, game_id: str | None = None
) -> PreparedRecord:
    key, moment, text = digest(record), now(), _file_text(record)
    columns = summary_columns(record, moment) | {"id": game_id or new_id(), "seat": seat}
    terms = sorted(game_terms(Game(**columns)))
    columns |= {"digest": key, "current_digest": key, "created_at": moment, "terms": _joined(terms)}
    fault = verify(record) if columns["result"] == "broken" else None
    return PreparedRecord(key, text, columns, terms, fault)


def store_record(
    session: Session,
    owner_id: str,
    record: Record,
    seat: int | None = None,
    game_id: str | None = None,
    past_quota: bool = False,
) -> tuple[Game, bool]:
    """The stored game, and whether it is new. `seat` is where its owner played."""
    return store_prepared(session, owner_id, prepare_record(record, seat, game_id), past_quota)


def store_prepared(
    session: Session, owner_id: str, record: PreparedRecord, past_quota: bool = False
) -> tuple[Game, bool]:
    if duplicate := _duplicate(session, owner_id, record.digest):
        was_deleted = duplicate.deleted_at is not None
        if was_deleted:
            # To its owner this is a new game, and a new game is private.
            set_deleted(session, lock_game(session, duplicate), False, past_quota)
            set_shared(session, duplicate, False)
        return duplicate, was_deleted
    charge(session, owner_id, text_size(record.text), past_quota=past_quota)
    new = insert_new(session, Game, owner_id=owner_id, **record.columns)
    game = session.scalars(_AS_IMPORTED, {"owner": owner_id, "key": record.digest}).one()
    if new:
        run(session, _ADD_FILE, game_id=game.id, text=record.text)
        _insert_terms(session, game, record.terms)
    else:
        charge(session, owner_id, -text_size(record.text))
    return game, new


def add_to_library(
    session: Session, owner_id: str, record: Record, seat: int | None, past_quota: bool = True
) -> StoredGame:
    """Store a game that its owner played in `seat`, or rested in: by default, even past quota."""
    return store_record(session, owner_id, record, seat, past_quota=past_quota)[0]


def _duplicate(session: Session, owner_id: str, key: str) -> Game | None:
    games = session.scalars(_DUPLICATES, {"owner": owner_id, "key": key}).all()
    return next((game for game in games if game.owner_id == owner_id), None)


def _file_text(record: Record) -> str:
    """The record as a file. One that would be too large to read back is refused."""
    text = write_record(record)
    read_json(text.encode(), limits.RECORD_BYTES)
    return text


def lock_game(session: Session, game: Game) -> Game:
    """Lock the game's row until the commit, and reload it. An idle UPDATE locks in SQLite too."""
    session.execute(update(Game).filter_by(id=game.id).values(seat=Game.seat))
    session.expire(game)
    return game


def update_record(session: Session, game: Game, record: Record) -> None:
    """Store a record that has been renamed, annotated or corrected."""
    text = _file_text(record)
    if not game.deleted_at:
        charge(session, game.owner_id, text_size(text) - text_size(game.text))
    game.file.text, game.current_digest = text, digest(record)
    for name, value in summary_columns(record, game.created_at).items():
        setattr(game, name, value)
    _update_search_index(session, game)


def set_shared(session: Session, game: Game, shared: bool) -> None:
    game.shared = shared
    _update_search_index(session, game)


def set_deleted(session: Session, game: Game, deleted: bool, past_quota: bool = True) -> None:
    """Deleting makes room at once. Lock the game first."""
    if deleted != (game.deleted_at is not None):
        size = text_size(game.text)
        charge(session, game.owner_id, -size if deleted else size, past_quota=past_quota)
    game.deleted_at = now() if deleted else None
    _update_search_index(session, game)


def shelve_games(session: Session, owner_id: str, game_ids: Collection[str]) -> None:
    """Of the owner's games, just these and their branches are out of sight from now on."""
    wanted = Game.id.in_(game_ids) | Game.parent_id.in_(game_ids)
    changing = select(Game).filter_by(owner_id=owner_id).where(Game.shelved | wanted)
    for game in session.scalars(changing).all():
        _set_shelved(session, game, game.id in game_ids or game.parent_id in game_ids)


def shelve_game(session: Session, game_id: str) -> None:
    _set_shelved(session, session.get_one(Game, game_id), True)


def _set_shelved(session: Session, game: Game, shelved: bool) -> None:
    if game.shelved != shelved:
        game.shelved = shelved
        _update_search_index(session, game)


def purge_deleted(session: Session) -> None:
    delete_in_batches(session, Game, Game.deleted_at < now() - KEEP_DELETED_FOR, size=50)


def stored_files(session: Session, *conditions: ColumnElement[bool]) -> Iterator[tuple[str, str]]:
    """A file name and the text of each matching game that is not deleted, read in batches."""
    rows = select(Game.played_at, Game.id, GameFile.text).join(GameFile)
    rows = rows.where(Game.deleted_at.is_(None), *conditions).execution_options(yield_per=20)
    for played_at, game_id, text in session.execute(rows):
        yield f"{played_at.date()}-{game_id}.json", text


def _update_search_index(session: Session, game: Game) -> None:
    terms = sorted(game_terms(game))
    game.terms = _joined(terms)
    run(session, _DELETE_TERMS, game_id=game.id)
    _insert_terms(session, game, terms)


def _joined(terms: list[str]) -> str:
    return "".join(f" {term}" for term in terms)


def _insert_terms(session: Session, game: Game, terms: list[str]) -> None:
    row = {"owner_id": game.owner_id, "played_at": game.played_at, "game_id": game.id}
    session.connection().execute(_ADD_TERMS, [row | {"term": term} for term in terms])
