"""Generated exercises. Each is a one-step lesson, determined by its topic, level and seed."""

from tutorials.practice.puzzles import bot_game, bot_puzzle, puzzle
from tutorials.practice.topics import LEVELS, TOPICS, exercise, fresh_seed

__all__ = ["LEVELS", "TOPICS", "bot_game", "bot_puzzle", "exercise", "fresh_seed", "puzzle"]
