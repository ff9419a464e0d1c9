"""The game that was saved from a notebook, for a score pad to enter."""

from replay_web.games.library import StoredGame, game_if_visible
from replay_web.games.notebook.models import Notebook
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db


def saved_game(notebook_id: str | None) -> StoredGame | None:
    """None unless the notebook is the visitor's, and its game is in their library."""
    notebook = db().get(Notebook, notebook_id) if notebook_id else None
    return (
        game_if_visible(notebook.game_id) if notebook and notebook.owner_id == user_id() else None
    )
