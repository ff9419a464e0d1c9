"""The game that a game branched from, and the visitor's own branches of it."""

from typing import Final

from replay_web.games.library import StoredGame, branches_of, game_if_visible, shown_title
from replay_web.games.viewer.api_models import BranchGame, ParentGame
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from schemas.record import Record

_MOST_BRANCHES: Final = 50


def parent_game(game: StoredGame, record: Record) -> ParentGame | None:
    parent = game_if_visible(game.parent_id)
    if not parent or not isinstance(record.parent, dict):
        return None
    event = record.parent.get("event")
    return ParentGame(
        id=parent.id,
        label=shown_title(parent),
        event=event if isinstance(event, int) else 0,
        editable=parent.owner_id == user_id() and parent.result != "broken",
    )


def own_branches(game: StoredGame) -> list[BranchGame]:
    own = branches_of(db(), game.id, user_id())
    return [
        BranchGame(id=branch.id, label=shown_title(branch), at=branch.created_at)
        for branch in own[:_MOST_BRANCHES]
    ]
