"""A table as one request holds it: read, changed in memory, and written unless it lost a race."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from recorder.game.engine import push
from recorder.game.state import State
from replay_web.games.table.arrangement import fit
from replay_web.games.table.ending import finish
from replay_web.games.table.log import append_lines, cut_lines, line_of, position, read_lines
from replay_web.games.table.models import Seat, Table
from replay_web.platform.storage.columns import now
from schemas.events import Event, Pass
from schemas.rules import Rules


class Sitting:
    def __init__(self, session: Session, table: Table) -> None:
        self.session, self.table = session, table
        self.now: datetime = now()
        self.rules = Rules.model_validate(table.rules)
        self.lines = read_lines(session, table.id)
        if len(self.lines) != table.length:
            raise StaleDataError("A move was made between reading the table and its events.")
        self.state = position(self.rules, self.lines)
        #: How many of `lines` are in the database.
        self._stored = table.length

    @property
    def playing(self) -> bool:
        return self.table.started_at is not None and self.state.phase != "over"

    def version(self, seat: Seat | None) -> int:
        """It counts only what that seat knows of, so it tells nobody who has passed."""
        return self.table.moves + (seat.answers if seat else 0)

    def write(self, event: Event) -> None:
        secret = isinstance(event, Pass) and self.state.phase == "claim"
        push(self.state, event)
        self.lines += (line_of(event),)
        if not secret:
            self._moved()

    def cut(self, length: int) -> None:
        """Go back to where the game stood after so many events."""
        self.lines = self.lines[:length]
        self.state = position(self.rules, self.lines)
        self._stored = min(self._stored, length)
        self._moved()

    def _moved(self) -> None:
        self.table.moves += 1
        self.table.revision += 1
        self.table.asked_at = self.now
        for seat in self.table.seats:
            seat.answer = None
            if seat.piles is not None:
                seat.piles = fit(seat.piles, self.state.cards[seat.number])

    def earlier_states(self) -> Iterator[State]:
        """The position after each event, from the latest backwards."""
        for length in range(len(self.lines), 0, -1):
            yield position(self.rules, self.lines[:length])

    def save(self) -> None:
        """Commit any change. Raises StaleDataError if another request has changed the table."""
        session, table = self.session, self.table
        stored_length, table.length = table.length, len(self.lines)
        if any(map(session.is_modified, (table, *table.seats))):
            table.writes += 1
            # The table's row goes first: whoever updates it holds the table until the commit.
            session.flush()
            if self._stored < stored_length:
                cut_lines(session, table.id, self._stored)
            append_lines(session, table.id, self._stored, self.lines[self._stored :])
            self._stored = table.length
            if self.state.phase == "over" and table.ended_at is None:
                finish(session, table, self.state, self.now)
        session.commit()
