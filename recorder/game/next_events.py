"""Everything that can be written next in a game, by anybody: what a notebook has to offer."""

from collections.abc import Collection, Iterator

from recorder.game.engine import due, push
from recorder.game.ledger import possible_sets
from recorder.game.legality import choices
from recorder.game.noted import claims
from recorder.game.state import State
from recorder.hands.groups import MELD_SIZES, meld_character
from recorder.scoring.hu_table import points_for
from schemas.cards import FACES, UNKNOWN
from schemas.errors import IllegalError
from schemas.events import Discard, Draw, Event, MakeMeld, Pass, Win


def next_events(state: State, types: Collection[str] | None = None) -> list[Event]:
    """The events that `push` would take now. In a noted game they may be several seats'.

    A draw is listed unknown, and as each face that it could be. For a seat with unknown cards a
    face-down meld is listed only as unknown, and a win as one on trust with the least 胡.
    `types` keeps only the events of those types.
    """
    wanted = (event for event in _candidates(state) if types is None or event.type in types)
    return [event for event in wanted if _is_taken(state, event)]


def _candidates(state: State) -> Iterator[Event]:
    asked = state.asked if state.phase == "claim" else [state.actor]
    for seat in dict.fromkeys(asked):
        if seat is not None:
            yield from choices(state, seat) if state.knows(seat) else _guesses(state, seat)
    unclaimed = state.copy()
    unclaimed.asked = []
    if event := due(unclaimed):
        yield event
        if isinstance(event, Draw) and event.card == UNKNOWN:
            yield from (event.model_copy(update={"card": face}) for face in FACES)


def _guesses(state: State, seat: int) -> Iterator[Event]:
    least = state.rules.min_hu
    yield Win(seat=seat, hu=least, points=points_for(least, state.rules))
    if state.offered:
        yield from claims(state, seat)
    else:
        for kind in ("tong", "fan"):
            yield MakeMeld(type=kind, seat=seat, cards=(UNKNOWN,) * MELD_SIZES[kind])
        zhaos = {meld.character for meld in state.melds[seat] if meld.kind == "zhao"}
        for cards in possible_sets(state.rules)[MELD_SIZES["zhaofan"]]:
            if meld_character(cards) in zhaos:
                yield MakeMeld(type="fan", seat=seat, cards=cards)
        yield from (Discard(seat=seat, card=face) for face in FACES)
    yield Pass(seat=seat)


def _is_taken(state: State, event: Event) -> bool:
    try:
        push(state.copy(), event)
    except IllegalError:
        return False
    return True
