"""What a piece of work costs, counted and not timed."""

from contextlib import contextmanager

from sqlalchemy import event


@contextmanager
def statements(app):
    """The SQL that is run meanwhile."""
    engine, seen = app.extensions["database"], []

    def note(connection, cursor, statement, *_):
        seen.append(statement)

    event.listen(engine, "before_cursor_execute", note)
    try:
        yield seen
    finally:
        event.remove(engine, "before_cursor_execute", note)


def calls(monkeypatch, owner, name):
    """A list that gets the arguments of each call of a function, which still does its work."""
    real, seen = getattr(owner, name), []

    def counted(*arguments, **keywords):
        seen.append(arguments)
        return real(*arguments, **keywords)

    monkeypatch.setattr(owner, name, counted)
    return seen
