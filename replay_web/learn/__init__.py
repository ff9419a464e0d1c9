"""Learning: lessons, card drills and practice."""
