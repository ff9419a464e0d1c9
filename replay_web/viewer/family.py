"""The game that a game branched from, and the visitor's own branches of it."""

from typing import Any, Final

from sqlalchemy import select
from werkzeug.exceptions import NotFound

from replay_web.accounts.identity import user_id
from replay_web.library.access import visible_game
from replay_web.library.demos import shown_title
from replay_web.library.models import Game
from replay_web.storage.database import db
from schemas.record import Record

_MOST_BRANCHES: Final = 50


def game_if_visible(game_id: str | None) -> Game | None:
    try:
        return visible_game(game_id) if game_id else None
    except NotFound:
        return None


def parent_json(game: Game, record: Record) -> dict[str, Any] | None:
    parent = game_if_visible(game.parent_id)
    if not parent or not isinstance(record.parent, dict):
        return None
    event = record.parent.get("event")
    return {
        "id": parent.id,
        "label": shown_title(parent),
        "event": event if isinstance(event, int) else 0,
        "editable": parent.owner_id == user_id() and parent.result != "broken",
    }


def branches_json(game: Game) -> list[dict[str, Any]]:
    # The owner is checked here, lest the database walk a large library to find them.
    branches = db().scalars(select(Game).filter_by(parent_id=game.id, deleted_at=None))
    own = sorted(
        (branch for branch in branches if branch.owner_id == user_id()),
        key=lambda branch: branch.created_at,
        reverse=True,
    )
    return [
        {"id": branch.id, "label": shown_title(branch), "at": branch.created_at}
        for branch in own[:_MOST_BRANCHES]
    ]
