"""Generated exercises: one-step lessons, each determined by a topic, level, seed and rules."""

from tutorials.practice.puzzles import bot_game, bot_puzzle, puzzle
from tutorials.practice.topics import LEVELS, TOPICS, exercise, fresh_seed, why_not_set

__all__ = [
    "LEVELS",
    "TOPICS",
    "bot_game",
    "bot_puzzle",
    "exercise",
    "fresh_seed",
    "puzzle",
    "why_not_set",
]
