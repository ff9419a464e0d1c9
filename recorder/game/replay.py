"""Running a record through the engine: to check it, or to get the state after an event."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from recorder.game.engine import push, start
from recorder.game.records import record_from_json
from recorder.game.state import State
from schemas import limits
from schemas.errors import HuapaiError, IllegalError
from schemas.events import Event, any_unknown
from schemas.reading import read_json
from schemas.record import Record
from schemas.rules import Rules


class Checked(NamedTuple):
    """A record file's first fault, and the rules that it was judged by, if it was read so far."""

    fault: HuapaiError | None
    rules: Rules | None
    #: False for a noted game.
    complete: bool = True
    #: Whether it ends in a win that is taken on trust.
    unchecked: bool = False


def state_after(events: Sequence[Event], rules: Rules) -> State:
    """The table after these events. Raises IllegalError at the first that breaks a rule."""
    state = start(events[0], rules, not any_unknown(events))
    for event in events[1:]:
        push(state, event)
    return state


def state_at(record: Record, event: int) -> State:
    """The table after a record's event. Raises IllegalError at the first that breaks a rule."""
    state = start(record.events[0], record.rules, record.complete)
    for each in record.events[1 : event + 1]:
        push(state, each)
    return state


def known_seats(tables: Sequence[State]) -> list[int]:
    """The seats whose own cards are all known at each of these steps of a game."""
    seats = tables[0].rules.setup.seats if tables else ()
    return [seat for seat in seats if all(table.knows(seat) for table in tables)]


def states(record: Record) -> Iterator[State]:
    """The table after each event, each a copy of its own, up to the first illegal event."""
    try:
        state = start(record.events[0], record.rules, record.complete)
        yield state.copy()
        for event in record.events[1:]:
            push(state, event)
            yield state.copy()
    except IllegalError:
        return


def verify(record: Record) -> IllegalError | None:
    """The first event that breaks a rule, if any."""
    try:
        state_after(record.events, record.rules)
    except IllegalError as error:
        return error
    return None


def verify_file(data: bytes) -> HuapaiError | None:
    """The first fault in a record file, whether in its format or its play."""
    return check_file(data).fault


def check_file(data: bytes) -> Checked:
    try:
        fields = read_json(data, limits.RECORD_BYTES)
        return check_record(record_from_json(fields))
    except HuapaiError as error:
        if not error.event:
            return Checked(error, None)
        # An event that cannot be read may come after one that breaks a rule.
        try:
            earlier = record_from_json(fields | {"events": fields["events"][: error.event]})
        except HuapaiError:
            return Checked(error, None)
        checked = check_record(earlier)
        return Checked(checked.fault or error, checked.rules, checked.complete)


def check_record(record: Record) -> Checked:
    try:
        last = state_after(record.events, record.rules)
    except IllegalError as error:
        return Checked(error, record.rules, record.complete)
    return Checked(None, record.rules, last.ledger is None, last.unchecked is not None)
