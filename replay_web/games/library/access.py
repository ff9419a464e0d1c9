"""Who may open or change a game. What is neither yours nor shared answers 404."""

from collections.abc import Collection

from flask import abort
from sqlalchemy import ColumnElement, SQLColumnExpression, bindparam, exists, select

from replay_web.games.library.models import Game
from replay_web.games.library.store import lock_game, update_record
from replay_web.games.library.stored_game import StoredGame
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from schemas.record import Record

_GAME = select(Game).filter_by(id=bindparam("id"))


def _is_own(game: Game) -> bool:
    return game.owner_id == user_id() and not game.shelved


def _visible_to(viewer_id: str) -> ColumnElement[bool]:
    own = (Game.owner_id == viewer_id) & ~Game.shelved
    return Game.deleted_at.is_(None) & (Game.shared | own)


def game_if_visible(game_id: str | None) -> StoredGame | None:
    game = db().scalar(_GAME, {"id": game_id}) if game_id else None
    allowed = game and not game.deleted_at and (game.shared or _is_own(game))
    return game if allowed else None


def visible_game(game_id: str) -> StoredGame:
    return game_if_visible(game_id) or abort(404)


def is_visible(game_id: SQLColumnExpression[str | None], viewer_id: str) -> ColumnElement[bool]:
    """`game_if_visible` in SQL, for a column that holds a game's id."""
    return exists().where(Game.id == game_id, _visible_to(viewer_id))


def visible_among(game_ids: Collection[str]) -> list[str]:
    games = select(Game.id).where(Game.id.in_(game_ids), _visible_to(user_id()))
    return sorted(db().scalars(games)) if game_ids else []


def own_row(game_id: str, deleted_too: bool = False) -> Game:
    game = db().get(Game, game_id)
    allowed = game and _is_own(game) and (deleted_too or not game.deleted_at)
    return game if game and allowed else abort(404)


def own_game(game_id: str) -> StoredGame:
    return own_row(game_id)


def lock_own_game(game: StoredGame) -> None:
    """Read the game afresh, and make other changes to it wait until this request commits."""
    lock_game(db(), own_row(game.id))


def save_own_record(game: StoredGame, record: Record) -> None:
    """Store an annotated or corrected record. Call `lock_own_game` before reading it."""
    update_record(db(), own_row(game.id), record)


def set_own_seat(game: StoredGame, seat: int | None) -> None:
    row = lock_game(db(), own_row(game.id))
    row.seat = seat
    update_record(db(), row, row.record)
