"""Decks photographed from real cards: making, choosing and handing on."""
