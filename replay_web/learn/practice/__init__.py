"""Endless practice: generated exercises, puzzles from games, and missed ones coming back."""
