"""Reading on past a line that is impossible, so that one slip marks one line and not all the rest.

The table is bent until the line fits, and a hand that is then in doubt becomes unknown. Such a
table serves only to follow the play: no record is made from it.
"""

from collections import Counter
from contextlib import suppress

from recorder.game.engine import push
from recorder.game.ledger import Entry, Ledger
from recorder.game.state import State
from recorder.hands.groups import FULL_SIZE
from recorder.notebook.lines import WINS, Line
from schemas.cards import UNKNOWN
from schemas.errors import IllegalError
from schemas.events import Discard


def regardless(state: State, line: Line) -> State:
    """The table on which the play goes on after a line that cannot be played at `state`."""
    table, seat = state.copy(), line.seat
    if line.kind == "exhausted":
        table.phase = "over"
    if table.phase == "over" or seat is None or seat >= len(table.cards):
        return table
    table.turn, table.asked, table.owed, table.after_dui = seat, [], None, False
    if line.kind in WINS:
        table.phase, table.winner = "over", seat
        return table
    table.phase = "turn"
    if line.kind == "draw":
        _deal_out(table, None)
        table.cards[seat].append(line.cards[0] if line.cards else UNKNOWN)
        del table.wall[:1]
    elif line.kind == "discard":
        return _after_discard(table, line.cards[0] if line.cards else UNKNOWN)
    else:
        wall, table.after_dui = list(table.wall), line.kind == "dui"
        _forget(table, seat)
        _deal_out(table, seat if line.kind == "dui" else None)
        table.wall, table.owed = wall, None if line.kind == "dui" else "top"
    return _with_new_ledger(table)


def _after_discard(table: State, card: str) -> State:
    seat = table.turn
    _deal_out(table, seat)
    if card not in table.cards[seat]:
        if UNKNOWN not in table.cards[seat]:
            _forget(table, seat)
        table.cards[seat][table.cards[seat].index(UNKNOWN)] = card
    if card != UNKNOWN:
        with suppress(IllegalError):
            push(_with_new_ledger(table), Discard(seat=seat, card=card))
            return table
    table.cards[seat].remove(card)
    table.turn, table.owed = table.rules.setup.next_seat(seat), "top"
    return _with_new_ledger(table)


def _deal_out(table: State, to_discard: int | None) -> None:
    """Give every hand its size, from the wall or by dropping unknown cards."""
    for seat in table.rules.setup.seats:
        short = FULL_SIZE - (seat != to_discard) - table.hand(seat).size
        if short > 0:
            table.cards[seat] += [UNKNOWN] * short
            del table.wall[:short]
        elif short < 0:
            _forget(table, seat)
            del table.cards[seat][short:]


def _forget(table: State, seat: int) -> None:
    table.cards[seat] = [UNKNOWN] * len(table.cards[seat])


def _with_new_ledger(table: State) -> State:
    """Open the account afresh from the cards as they lie, forgiving any that are too many."""
    seen = Counter(card for discards in table.discards for card in discards)
    entries = []
    for seat in table.rules.setup.seats:
        seen.update(table.hand(seat).all_cards)
        entries.append(Entry("gets", seat, tuple(table.cards[seat])))
        for meld in table.melds[seat]:
            if meld.kind not in ("tong", "fan"):
                entries.append(Entry("lays", seat, character=meld.character))
                continue
            entries += [Entry("gets", seat, meld.cards), Entry("tong", seat, meld.cards[:4])]
            if meld.kind == "fan":
                entries.append(Entry("fan", seat, meld.cards))
    copies = table.rules.setup.copies
    spare = {face: max(0, copies[face] - seen[face]) for face in copies}
    table.ledger = Ledger(table.rules, spare, tuple(entries), {})
    return table
