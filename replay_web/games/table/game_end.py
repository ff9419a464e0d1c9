"""The end of a game: store its result, and add its record to the library of all at the table."""

from datetime import datetime
from typing import Any

from sqlalchemy.orm import Session

from recorder.game.match import payments
from recorder.game.records import new_record
from recorder.game.state import State
from replay_web.games.library import add_to_library, shelve_game
from replay_web.games.table.models import Table
from schemas.match import Paying
from schemas.record import Record


def finish(session: Session, table: Table, state: State, moment: datetime) -> None:
    table.ended_at, table.winner = moment, state.winner
    if state.result:
        table.hu, table.points = state.result.hu, state.result.points
    paid = payments(state.winner, table.points, state.fed_by, table.match_options, state.rules)
    table.payments = [
        *table.payments,
        [None if seat.rests else paid[seat.number] for seat in table.seats],
    ]
    record = _record(table, state)
    for seat in table.seats:
        seat.past_piles = {}
        if seat.user_id:
            seat.record_id = add_to_library(session, seat.user_id, record, seat.in_game).id
            if seat.shelved:
                shelve_game(session, seat.record_id)


def _match(table: Table) -> dict[str, Any] | None:
    """A branch is in no match, but says who pays as its parent does."""
    match: dict[str, Any] = {"id": table.match_id, "game": table.game} if table.match_id else {}
    if table.losers_pay:
        match["paying"] = table.match_options.model_dump(include=set(Paying.model_fields))
    return match or None


def _record(table: Table, state: State) -> Record:
    fields: dict[str, Any] = {
        "title": table.title,
        "played_at": (table.started_at or table.created_at).isoformat(timespec="seconds"),
        "match": _match(table),
        "parent": table.parent,
        "seed": table.seed,
        "help": table.help_used or None,
    }
    stated = {name: value for name, value in fields.items() if value is not None}
    return new_record((seat.player for seat in table.dealt_in), state.rules, state.events, **stated)
