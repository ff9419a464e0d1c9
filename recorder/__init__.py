"""The game: typed hands, scoring, the engine, the solver, bots, review and record files.

Private, except for `recorder.api` and the other names in docs/python.md.
"""
