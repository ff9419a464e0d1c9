"""Decks photographed from real cards: reading a photo, finding and straightening its cards."""
