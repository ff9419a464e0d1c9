"""Playing a game: its state, the legal moves, the engine, views, records and matches."""
