"""The viewer: replaying a stored game step by step, with its notes and variations."""

from replay_web.games.viewer.notes import game_or_variation

__all__ = ["game_or_variation"]
