"""The game: typed hands, scoring, the engine, the solver, bots, review and record files.

Only `recorder.api` is public; every other module may change.
"""
