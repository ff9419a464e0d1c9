"""Decks photographed from real cards: making, choosing and handing on."""

from replay_web.tools.decks.access import give_deck, own_deck_names, take_back_deck

__all__ = ["give_deck", "own_deck_names", "take_back_deck"]
