"""What the writer can tap next."""

from collections import Counter
from typing import NamedTuple, get_args

from recorder.game.next_events import next_events
from recorder.notebook.lines import Call
from recorder.notebook.placing import turn_at, ways_to_call
from recorder.notebook.reading import Reading
from schemas.cards import UNKNOWN
from schemas.events import Discard, Draw
from schemas.rules import Rules


class Offers(NamedTuple):
    #: With UNKNOWN, if the writer may say that a card was not seen.
    cards: list[str]
    #: By call, the seats that can make it. 黄庄 is nobody's.
    calls: dict[Call, list[int]]
    #: By face, the copies that have not been seen.
    unseen: dict[str, int]


def ruled_out(rules: Rules) -> list[Call]:
    """The calls that these house rules never allow, however the play goes."""
    return [] if rules.win_on_discard else ["fed_win"]


def offers(reading: Reading) -> Offers:
    state, last = reading.state, reading.steps[-1] if reading.steps else None
    seen = Counter(card for discards in state.discards for card in discards)
    for seat in state.rules.setup.seats:
        seen.update(state.hand(seat).all_cards)
    unseen = {face: max(0, n - seen[face]) for face, n in state.rules.setup.copies.items()}
    if reading.jottings.being_dealt is not None:
        return Offers([*(face for face in unseen if unseen[face]), UNKNOWN], {}, unseen)
    if last and last.takes_cards:
        # The winner's known cards and the winning discard are among those to be tapped.
        way = last.ways[0]
        own = Counter(way.moment.state.cards[way.seat or 0] + [way.moment.state.offered])
        left = {face: n + own[face] - last.line.cards.count(face) for face, n in unseen.items()}
        left = {face: max(0, n) for face, n in left.items()}
        return Offers([*(face for face in left if left[face]), UNKNOWN], {}, left)
    turn = turn_at(reading.moments)
    events = next_events(turn.moment.state, (turn.kind,)) if turn else []
    ways = {call: ways_to_call(reading.moments, call) for call in get_args(Call)}
    return Offers(
        [event.card for event in events if isinstance(event, Draw | Discard)],
        {
            call: sorted({way.seat for way in found if way.seat is not None})
            for call, found in ways.items()
            if found
        },
        unseen,
    )
