"""The notebook (记一局): noting down a game at a real table."""

from replay_web.games.notebook.links import new_notebook_url
from replay_web.games.notebook.saved_games import saved_game

__all__ = ["new_notebook_url", "saved_game"]
