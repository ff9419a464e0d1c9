"""A game as the library lists it, for its page and for the API."""

from typing import Any

from replay_web.games.library.demos import demo_games, shown_title
from replay_web.games.library.importing import Imported
from replay_web.games.library.models import Game
from replay_web.platform.storage.database import db
from schemas.errors import HuapaiError


def game_json(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "title": game.title,
        "label": shown_title(game),
        "players": game.names,
        "played_at": game.played_at,
        "result": game.result,
        "winner": game.winner,
        "hu": None if game.winner is None else game.hu,
        "points": game.points,
        "shared": game.shared,
        "deleted": game.deleted_at is not None,
    }


def listed_demos() -> list[dict[str, Any]]:
    return [game_json(game) for game in demo_games(db())]


def fault_json(fault: HuapaiError | None) -> dict[str, Any] | None:
    return {"code": fault.code, "message": fault.message, "event": fault.event} if fault else None


def imported_json(result: Imported) -> dict[str, Any]:
    return result._asdict() | {"fault": fault_json(result.fault)}
