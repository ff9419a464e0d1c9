"""Making lessons out of games, positions and fixed deals."""
