"""Running a record through the engine: to check it, or to get the state after an event."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from recorder.game.engine import push, start
from recorder.game.records import record_from_json
from recorder.game.state import State
from schemas import limits
from schemas.errors import HuapaiError, IllegalError
from schemas.events import Event
from schemas.reading import read_json
from schemas.record import Record
from schemas.rules import Rules


class Checked(NamedTuple):
    """A record file's first fault, and the rules that it was judged by, if it was read so far."""

    fault: HuapaiError | None
    rules: Rules | None


def state_after(events: Sequence[Event], rules: Rules) -> State:
    """The table after these events. Raises IllegalError at the first that breaks a rule."""
    state = start(events[0], rules)
    for event in events[1:]:
        push(state, event)
    return state


def states(record: Record) -> Iterator[State]:
    """The table after each event, each a copy of its own, up to the first illegal event."""
    try:
        state = start(record.events[0], record.rules)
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
        record = record_from_json(fields)
        return Checked(verify(record), record.rules)
    except HuapaiError as error:
        if not error.event:
            return Checked(error, None)
        # An event that cannot be read may come after one that breaks a rule.
        try:
            earlier = record_from_json(fields | {"events": fields["events"][: error.event]})
        except HuapaiError:
            return Checked(error, None)
        return Checked(verify(earlier) or error, earlier.rules)
