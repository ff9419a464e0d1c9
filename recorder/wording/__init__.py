"""Scores, analyses, events and house rules as sentences."""
