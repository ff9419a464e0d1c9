"""The events that write themselves between two lines: passes, and draws that nobody saw."""

from collections.abc import Collection
from typing import NamedTuple

from recorder.game.engine import due, push
from recorder.game.noted import passes_left_out
from recorder.game.state import State
from schemas.events import Draw, Event, Exhausted, Pass


class Moment(NamedTuple):
    """A table at which the next line could be played."""

    state: State
    #: The followed seat whose draw had to be written as unseen to get here.
    gap: int | None = None


def moments(state: State, followed: Collection[int]) -> list[Moment]:
    """This table and each that follows by itself, until a seat must discard or the wall is out."""
    found = [Moment(state)]
    while True:
        state, gap = found[-1]
        event: Event | None = coming(state)
        if isinstance(event, Draw):
            gap = event.seat if event.seat in followed else gap
        elif event is None and state.phase == "qing_tong":
            event = Pass(seat=state.turn)
        else:
            return found
        found.append(Moment(after(state, event), gap))


def coming(state: State) -> Draw | Exhausted | None:
    """What comes next by itself, if nobody takes the discard on offer."""
    unclaimed = state.copy()
    unclaimed.asked = []
    return due(unclaimed)


def after(state: State, event: Event) -> State:
    """A new table, after the event and the passes of known hands that it implies."""
    table = state.copy()
    for seat in passes_left_out(state, event):
        push(table, Pass(seat=seat))
    push(table, event)
    return table
