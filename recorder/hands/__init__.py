"""Cards in a hand: the groups that they form, and how a hand is typed."""
