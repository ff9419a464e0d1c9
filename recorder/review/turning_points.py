"""Each seat's own estimate of its position after an event, and the events that changed it most."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import Final, Literal, NamedTuple

from recorder import coach
from recorder.bots.players import YOU
from recorder.game.view import View
from recorder.solver import analysis
from recorder.solver.analysis import Wait
from schemas.events import Deal, Discard, Draw, Event, Exhausted, Win
from schemas.messages import Message

Cause = Literal["mistake", "winning_card", "ready", "good_draw", "offer", "lost_cards"]

#: A turning point changes a seat's expected points by at least so many standard points.
_LEAST_SWING: Final = 0.2
_MOST_PER_SEAT: Final = 2
_CAUSES: Final[dict[Cause, Message]] = {
    "mistake": Message("{name} goes wrong"),
    "winning_card": Message("{name} gets the winning card"),
    "ready": Message("{name} reaches 听牌"),
    "good_draw": Message("{name} draws well"),
    "offer": Message("{name} is offered a useful discard"),
    "lost_cards": Message("{name} loses cards to wait for"),
}
_OWN_CAUSES: Final[dict[Cause, Message]] = {
    "mistake": Message("You go wrong"),
    "winning_card": Message("You get the winning card"),
    "ready": Message("You reach 听牌"),
    "good_draw": Message("You draw well"),
    "offer": Message("You are offered a useful discard"),
    "lost_cards": Message("You lose cards to wait for"),
}


class Standing(NamedTuple):
    """A seat's distance from a win, waits, chance of winning and expected points."""

    distance: int | None
    waits: tuple[Wait, ...]
    chance: float
    points: float


class TurningPoint(NamedTuple):
    """An event that changed a seat's expected points sharply, by `swing`."""

    event: int
    seat: int
    swing: float
    cause: Cause

    def tell(self, names: Sequence[str | Message]) -> Message:
        """A short description. It names no card, so it may be shown while hands are hidden."""
        if names[self.seat] is YOU:
            return _OWN_CAUSES[self.cause]
        return Message(_CAUSES[self.cause].template, name=names[self.seat])


def standing(view: View, best: coach.Candidate | None = None) -> Standing:
    """The standing of the view's seat. Pass its `best` candidate, if known, to save the work."""
    hand, rules, seen = view.hand, view.rules, view.seen
    chance, points = (best.chance, best.points) if best else coach.prospects(view)
    won = view.winner == view.seat
    distance = 0 if won else analysis.load_solver().distance(hand, rules, seen)
    waits = analysis.waits(hand, rules, seen) if distance == 1 else ()
    return Standing(distance, waits, chance, points)


def find_turning_points(
    events: Sequence[Event],
    steps: Sequence[Sequence[Standing | None]],
    mistakes: Collection[int],
    unit: float,
) -> tuple[TurningPoint, ...]:
    """Each seat's largest swings that have a clear cause, in the order of the game.

    `steps` has every seat's standing after each event. `mistakes` are indexes of events.
    `unit` is the points that make one standard point.
    """
    found = []
    for index in range(1, len(steps)):
        for seat, (old, new) in enumerate(zip(steps[index - 1], steps[index], strict=True)):
            if old is None or new is None:
                continue
            swing = round(new.points - old.points, 6)
            cause = _cause(events[index], seat, old, new, index in mistakes)
            if cause and abs(swing) >= _LEAST_SWING * unit:
                found.append(TurningPoint(index, seat, swing, cause))
    found.sort(key=lambda turn: -abs(turn.swing))
    seats = {turn.seat for turn in found}
    each_seat = ([t for t in found if t.seat == seat][:_MOST_PER_SEAT] for seat in seats)
    return tuple(sorted(chain.from_iterable(each_seat)))


def _cause(event: Event, seat: int, old: Standing, new: Standing, mistake: bool) -> Cause | None:
    if isinstance(event, Win | Deal | Exhausted):
        return None
    if new.points < old.points:
        if event.seat == seat:
            return "mistake" if mistake else None
        fewer = sum(wait.left for wait in new.waits) < sum(wait.left for wait in old.waits)
        return "lost_cards" if fewer else None
    if new.chance == 1 or new.distance == 0:
        return "winning_card"
    if event.seat != seat:
        return "offer" if isinstance(event, Discard) else None
    if new.distance == 1 != old.distance:
        return "ready"
    return "good_draw" if isinstance(event, Draw) else None
