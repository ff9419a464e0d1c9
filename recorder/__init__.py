"""The game: typed hands, scoring, the engine, the solver, bots, review and record files."""
