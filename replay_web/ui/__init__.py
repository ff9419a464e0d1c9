"""What every page shares: the base page, cards, the board and the hand input."""
