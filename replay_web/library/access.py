"""Who may open a game. What is not yours and not shared does not exist."""

from flask import abort

from replay_web.accounts.identity import user_id
from replay_web.library.models import Game
from replay_web.storage.database import db


def visible_game(game_id: str, deleted_too: bool = False) -> Game:
    game = db().get(Game, game_id)
    if game is None or not (game.shared or game.owner_id == user_id()):
        abort(404)
    return game if deleted_too or not game.deleted_at else abort(404)


def own_game(game_id: str, deleted_too: bool = False) -> Game:
    game = visible_game(game_id, deleted_too)
    return game if game.owner_id == user_id() else abort(404)
