"""A game as the library lists it, for its page and for the API."""

from typing import Any

from replay_web.library.demos import shown_title
from replay_web.library.importing import Imported
from replay_web.library.models import Game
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


def fault_json(fault: HuapaiError | None) -> dict[str, Any] | None:
    return {"code": fault.code, "message": fault.message, "event": fault.event} if fault else None


def imported_json(result: Imported) -> dict[str, Any]:
    return result._asdict() | {"fault": fault_json(result.fault)}
