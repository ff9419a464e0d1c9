"""A table's events, stored as one line of JSON per row, and the state that they lead to."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from threading import Lock
from typing import Final

from cachetools import LRUCache
from pydantic import TypeAdapter
from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from recorder.game.engine import push, start
from recorder.game.state import State
from replay_web.games.table.models import Table, TableEvent
from replay_web.platform.storage.database import run
from schemas.events import Event
from schemas.rules import Rules

EVENT: Final[TypeAdapter[Event]] = TypeAdapter(Event)
_CACHED_POSITIONS: Final = 4096
_LINES: Final = (
    select(TableEvent.line).filter_by(table_id=bindparam("table")).order_by(TableEvent.number)
)
_APPEND: Final = insert(TableEvent)
#: By `_version`. It spares the pushes after a move, and the next move, a statement.
_known: Final = LRUCache[Hashable, tuple[str, ...]](1024)
_known_lock: Final = Lock()


def event_line(event: Event) -> str:
    return event.model_dump_json(exclude=set(event.model_extra or ()))


def read_lines(session: Session, table_id: str) -> tuple[str, ...]:
    return tuple(run(session, _LINES, table=table_id).scalars().all())


def table_lines(session: Session, table: Table) -> tuple[str, ...]:
    """The events of this reading of a table. Raises StaleDataError if it has moved on since."""
    with _known_lock:
        lines = _known.get(_version(table))
    if lines is None:
        lines = read_lines(session, table.id)
        if len(lines) != table.length:
            raise StaleDataError("A move was made between reading the table and its events.")
        remember_lines(table, lines)
    return lines


def remember_lines(table: Table, lines: tuple[str, ...]) -> None:
    """Call it only once they are committed."""
    with _known_lock:
        _known[_version(table)] = lines


def _version(table: Table) -> Hashable:
    """Events are only added, except by a take-back, which sets a new `asked_at`."""
    return table.id, table.length, table.asked_at


def read_events(session: Session, table_id: str) -> tuple[Event, ...]:
    return tuple(map(EVENT.validate_json, read_lines(session, table_id)))


def append_lines(session: Session, table_id: str, first: int, lines: Sequence[str]) -> None:
    rows = [
        {"table_id": table_id, "number": number, "line": line}
        for number, line in enumerate(lines, first)
    ]
    if rows:
        session.connection().execute(_APPEND, rows)


def truncate_lines(session: Session, table_id: str, length: int) -> None:
    session.execute(
        delete(TableEvent).where(TableEvent.table_id == table_id, TableEvent.number >= length)
    )


def position(rules: Rules, lines: tuple[str, ...]) -> State:
    """The state after these events, as a copy that may be changed."""
    return _position(rules, lines).copy()


@lru_cache(maxsize=_CACHED_POSITIONS)
def _position(rules: Rules, lines: tuple[str, ...]) -> State:
    """Cached by the events, not the table, so another process's write cannot make it stale."""
    event = EVENT.validate_json(lines[-1])
    if len(lines) == 1:
        return start(event, rules)
    state = _position(rules, lines[:-1]).copy()
    push(state, event)
    return state
