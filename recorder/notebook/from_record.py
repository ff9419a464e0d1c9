"""The lines that would have been noted of a record, so that one from a file can be corrected."""

from itertools import pairwise
from typing import Final

from recorder.game.state import State
from recorder.notebook.lines import MOST_CARDS, Jottings, Line, Setup
from recorder.notebook.reading import read
from schemas import limits
from schemas.cards import FACES, UNKNOWN
from schemas.errors import TooLargeError
from schemas.events import Deal, Discard, Draw, Event, MakeMeld, Win
from schemas.messages import Message
from schemas.record import Record

_MOST_HU: Final = 999


def seats_in_sight(record: Record) -> tuple[int, ...]:
    """Those of which any dealt card is known."""
    deal = record.events[0]
    hands = deal.hands if isinstance(deal, Deal) else ()
    return tuple(seat for seat, hand in enumerate(hands) if set(hand) - {UNKNOWN})


def jottings_of(record: Record) -> Jottings:
    """The deal must be sound. Any later event may break a rule: its line will be marked."""
    deal = record.events[0]
    assert isinstance(deal, Deal)
    names = [*(player.name for player in record.players), ""]
    hands = [*(tuple(card for card in hand if card != UNKNOWN) for hand in deal.hands), ()]
    setup = Setup(
        names=(names[0], names[1], names[2]),
        rules=record.rules,
        dealer=deal.dealer,
        followed=seats_in_sight(record),
        hands=(hands[0], hands[1], hands[2]),
        played_at=record.played_at,
    )
    played = [event for event in record.events if event.type != "pass"]
    noted = [(last, event) for last, event in pairwise(played) if _has_a_line(event, setup)]
    if len(noted) > limits.NOTEBOOK_LINES:
        raise TooLargeError(
            Message("A notebook has room for {n} lines, and is full.", n=limits.NOTEBOOK_LINES)
        )
    reading = read(Jottings(setup=setup, begun=True))
    for number, (last, event) in enumerate(noted, 1):
        line = _line(event, reading.state, isinstance(last, Discard))
        lines = (*reading.jottings.lines, line.model_copy(update={"id": number}))
        reading = read(reading.jottings.model_copy(update={"lines": lines}), reading)
    return reading.jottings


def _has_a_line(event: Event, setup: Setup) -> bool:
    if isinstance(event, Draw):
        return event.card != UNKNOWN or event.seat in setup.followed
    return event.type != "deal"


def _line(event: Event, before: State, on_discard: bool) -> Line:
    if isinstance(event, Draw | Discard):
        return Line(kind=event.type, seat=event.seat, cards=(event.card,))
    if isinstance(event, MakeMeld):
        return Line(kind=event.type, seat=event.seat, cards=event.cards[:MOST_CARDS])
    if not isinstance(event, Win):
        return Line(kind="exhausted")
    cards = () if before.knows(event.seat) else _turned_up(event, before)
    # A win is counted afresh from its cards. Only one on trust keeps its figure.
    hu = event.counted if type(event.counted) is int else None
    if not cards and not before.knows(event.seat):
        hu = event.hu
    return Line(
        kind="fed_win" if on_discard else "win",
        seat=event.seat,
        cards=cards[:MOST_CARDS],
        hu=hu if hu is not None and 0 <= hu <= _MOST_HU else None,
    )


def _turned_up(win: Win, before: State) -> tuple[str, ...]:
    """The cards of its groups, less the melds that were known already."""
    groups = (group.get("cards") for group in win.groups or ())
    shown = [card for cards in groups if isinstance(cards, list) for card in cards if card in FACES]
    for meld in before.melds[win.seat]:
        for card in () if UNKNOWN in meld.cards else meld.cards:
            if card in shown:
                shown.remove(card)
    return tuple(shown)
