"""A table and its game state during one request: loaded, changed in memory, then saved."""

import json
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from sqlalchemy.orm import Session

from recorder.game.engine import push
from recorder.game.state import State
from recorder.game.view import View, view
from replay_web.games.table.event_log import (
    append_lines,
    event_line,
    position,
    remember_lines,
    table_lines,
    truncate_lines,
)
from replay_web.games.table.game_end import finish
from replay_web.games.table.hand_piles import Piles, sync_with_hand
from replay_web.games.table.models import Seat, Table
from replay_web.platform.storage.columns import now
from schemas.events import Action, Event, Pass
from schemas.rules import Rules

# Equal rules are then one object, which the caches that they key compare at no cost.
_rules = lru_cache(maxsize=256)(Rules.model_validate_json)


class LiveGame:
    """Use it through `access.update_table`, which retries when another request saved first."""

    def __init__(self, session: Session, table: Table) -> None:
        self.session, self.table = session, table
        self.now: datetime = now()
        self.rules = _rules(json.dumps(table.rules))
        self.lines = table_lines(session, table)
        self.state = position(self.rules, self.lines)
        #: How many of `lines` are in the database.
        self._stored = table.length

    @property
    def playing(self) -> bool:
        return self.table.started_at is not None and self.state.phase != "over"

    def view(self, seat: Seat | None) -> View:
        """What this seat may know. Whoever rests knows as much as a spectator."""
        return view(self.state, seat.in_game if seat else None, self.table.match_options)

    def version(self, seat: Seat | None) -> int:
        """How many moves this seat knows of, which leaves out others' passes on a discard."""
        return self.table.moves + (seat.answers if seat else 0)

    def append(self, event: Event, piles: Piles | None = None) -> None:
        """With a decision, `piles` may say how it leaves the hand of the seat that makes it."""
        secret = isinstance(event, Pass) and self.state.phase == "claim"
        push(self.state, event)
        if isinstance(event, Action):
            self._take_from_piles(self.table.seats[event.seat], piles)
        self.lines += (event_line(event),)
        if not secret:
            self._after_public_change()

    def _take_from_piles(self, seat: Seat, sent: Piles | None) -> None:
        """Take a decision's cards out of the piles, and note where they lay for a take-back."""
        before = seat.piles
        if piles := sent or before:
            seat.piles = sync_with_hand(piles, self.state.cards[seat.number])
        if before and self.table.offers_help:
            seat.past_piles = seat.past_piles | {str(len(self.lines)): [before, seat.piles]}

    def rewind(self, length: int) -> None:
        """Drop all but the first `length` events."""
        self.lines = self.lines[:length]
        self.state = position(self.rules, self.lines)
        self._stored = min(self._stored, length)
        self._after_public_change()

    def _after_public_change(self) -> None:
        self.table.moves += 1
        self.table.revision += 1
        self.table.asked_at = self.now
        for seat in self.table.seats:
            if seat.answer:
                seat.answer = None
            if seat.piles is not None:
                piles = sync_with_hand(seat.piles, self.state.cards[seat.number])
                if piles != seat.piles:
                    seat.piles = piles

    def earlier_states(self) -> Iterator[State]:
        """The position after each event, from the latest backwards."""
        for length in range(len(self.lines), 0, -1):
            yield position(self.rules, self.lines[:length])

    def save(self) -> None:
        """Commit any change. Raises StaleDataError if another request has changed the table."""
        session, table = self.session, self.table
        stored_length, touched = table.length, session.dirty
        changed = stored_length != len(self.lines) or any(
            session.is_modified(row) for row in (table, *table.seats) if row in touched
        )
        if changed:
            table.length = len(self.lines)
            table.writes += 1
            # Update the table's row first: its lock keeps other writers out until the commit.
            session.flush()
            if self._stored < stored_length:
                truncate_lines(session, table.id, self._stored)
            append_lines(session, table.id, self._stored, self.lines[self._stored :])
            self._stored = table.length
            if self.state.phase == "over" and table.ended_at is None:
                finish(session, table, self.state, self.now)
        session.commit()
        if changed:
            remember_lines(table, self.lines)
