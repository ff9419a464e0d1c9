"""What the engine does differently for a noted game, whose writer did not see every card.

No rule is here. Before an event, `fill_in` turns up the unknown cards that it needs, so that the
engine can judge it as in any game, and `account_for` has the ledger check that the deck can supply
them. After it, `keep_certain` turns down again whatever was only supposed.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from recorder.game import legality
from recorder.game.laid_down import laid_down
from recorder.game.ledger import Cards, Entry, Ledger, Way, possible_sets
from recorder.game.melding import meld_parts, without
from recorder.game.state import State
from recorder.hands.groups import KIND_NAMES, MELD_SIZES, Hand, Meld, meld_character, set_character
from schemas.cards import UNKNOWN, WILD
from schemas.errors import IllegalError
from schemas.events import Deal, Discard, Draw, Event, Exhausted, MakeMeld, Pass, Win
from schemas.messages import Message


class Filling(NamedTuple):
    """An event as the engine is to judge it, and what the ledger is to be told if it is legal."""

    event: Event
    entries: tuple[Entry, ...] = ()
    #: If the event's cards are only one of several that it could have had, the seat's hand after.
    certain: Hand | None = None


def require_complete(state: State) -> State:
    """The state, if a game can be played on from it."""
    if state.ledger is not None:
        raise IllegalError(
            Message(
                "This is a noted game, with cards that its writer did not see. Playing it needs "
                "every hand and the wall, and we do not make cards up."
            )
        )
    return state


def passes_left_out(state: State, event: Event) -> list[int]:
    """The known seats that, if this event comes next, have passed without it being written."""
    if state.ledger is None or state.phase != "claim":
        return []
    place = _place_in_queue(state, event)
    if isinstance(event, MakeMeld) and place is not None:
        # An unknown hand that claims is taken not to have given up a win to do so.
        place = max(at for at, seat in enumerate(state.asked) if seat == event.seat)
    return [seat for seat in state.asked[:place] if state.knows(seat)]


def leave_out_passes(state: State, event: Event) -> None:
    """Let those pass who would have been asked about the discard before this event."""
    if state.phase == "claim":
        place = _place_in_queue(state, event)
        state.asked = [] if place is None else state.asked[place:]


def _place_in_queue(state: State, event: Event) -> int | None:
    """Where in `asked` this event is an answer, if it can be one."""
    if not isinstance(event, Pass | MakeMeld | Win) or event.seat not in state.asked:
        return None
    if isinstance(event, Win) and not state.knows(event.seat) and not _may_win(state, event.seat):
        return None
    return state.asked.index(event.seat)


def _may_win(state: State, seat: int) -> bool:
    return state.asked.count(seat) > 1


def fill_in(state: State, event: Event) -> Filling:
    """Turn up in `state` the unknown cards that would make this event legal, if any would."""
    if isinstance(event, Deal | Exhausted) or state.phase == "over":
        return Filling(event)
    if isinstance(event, Draw):
        return _draw(state, event)
    if event.seat != state.actor:
        return Filling(event)
    if isinstance(event, Discard):
        return _discard(state, event)
    if isinstance(event, MakeMeld):
        return _meld(state, event)
    if state.knows(event.seat):
        return Filling(event)
    return _pass(state, event) if isinstance(event, Pass) else _win(state, event)


def account_for(state: State, entries: Iterable[Entry]) -> None:
    """Raises IllegalError if no filling-in of the unknown cards allows these too."""
    state.ledger = _ledger(state).with_entries(*entries).balanced()


def keep_certain(state: State, written: Event, filling: Filling) -> None:
    """After the engine has played `filling.event` in place of the one that was written."""
    if isinstance(written, Pass):
        state.asked = [seat for seat in state.asked if seat != written.seat]
    if filling.certain and isinstance(written, MakeMeld):
        _set_hand(state, written.seat, filling.certain)
        state.events[-1] = written


def _ledger(state: State) -> Ledger:
    assert state.ledger is not None
    return state.ledger


def _set_hand(state: State, seat: int, hand: Hand) -> None:
    state.cards[seat], state.melds[seat] = list(hand.cards), list(hand.melds)


def _turned_up(held: Sequence[str], needed: Iterable[str]) -> list[str]:
    """The cards held, with unknown ones as those needed that are not among them."""
    cards = list(held)
    for card in (Counter(needed) - Counter(held)).elements():
        if UNKNOWN in cards:
            cards[cards.index(UNKNOWN)] = card
    return cards


def _draw(state: State, draw: Draw) -> Filling:
    if state.wall:
        end = 0 if draw.source == "top" else -1
        if draw.card == UNKNOWN:
            draw = draw.model_copy(update={"card": state.wall[end]})
        elif state.wall[end] == UNKNOWN:
            state.wall[end], state.ledger = draw.card, _ledger(state).with_drawn(draw.card)
    return Filling(draw, (Entry("gets", draw.seat, (draw.card,)),))


def _discard(state: State, discard: Discard) -> Filling:
    seat, held = discard.seat, state.cards[discard.seat]
    needed: Cards = (discard.card,)
    if discard.card == WILD and state.rules.hidden_wild and len(held) <= state.rules.wilds:
        needed *= len(held)
    state.cards[seat] = _turned_up(held, needed)
    shown = Entry("gives", seat, needed), Entry("gets", seat, needed[1:])
    return Filling(discard, shown)


def _pass(state: State, event: Pass) -> Filling:
    """A pass on a discard says that the seat could have taken it."""
    seat, offered = event.seat, state.offered
    if offered is None or _may_win(state, seat):
        return Filling(event)
    options = []
    for claim in claims(state, seat):
        trial = state.copy()
        try:
            filling = _meld(trial, claim)
        except IllegalError:
            continue
        if isinstance(filling.event, MakeMeld) and not legality.objection(trial, filling.event):
            if claim.type == "fan":
                return Filling(event)
            options.append(tuple(without(claim.cards, [offered]) or ()))
    held = Entry("holds", seat, options=tuple(options))
    if not _ledger(state).allows(held):
        raise IllegalError(
            Message("This player cannot claim the discard, or has already answered.")
        )
    return Filling(event, (held,))


def claims(state: State, seat: int) -> list[MakeMeld]:
    """Every meld that some hand could make with the discard on offer."""
    sets = possible_sets(state.rules)
    return [
        MakeMeld(type=kind, seat=seat, cards=cards)
        for kind in ("dui", "zhao", "fan")
        for cards in sets[MELD_SIZES[kind]]
        if state.offered in cards
    ]


def _meld(state: State, meld: MakeMeld) -> Filling:
    seat, offered, melds = meld.seat, state.offered, state.melds[meld.seat]
    if UNKNOWN in meld.cards:
        if meld.type in ("dui", "zhao") or offered:
            return Filling(meld)
    elif len(meld.cards) != MELD_SIZES[meld.type] or not set_character(meld.cards, state.rules):
        return Filling(meld)
    elif meld.type in ("dui", "zhao") or _grows_zhao(meld, melds):
        needed = tuple(meld_parts(melds, meld, offered)[1] or ())
        state.cards[seat] = _turned_up(state.cards[seat], needed)
        if meld.type == "fan":
            return Filling(meld, (Entry("gives", seat, needed),))
        return Filling(meld, (Entry("lays", seat, needed, character=meld_character(meld.cards)),))
    return _tong_or_fan(state, meld)


def _grows_zhao(meld: MakeMeld, melds: list[Meld]) -> bool:
    old, _ = meld_parts(melds, meld, None)
    return meld.type == "fan" and old is not None and old.kind == "zhao"


def _tong_or_fan(state: State, meld: MakeMeld) -> Filling:
    """One way to make it is laid out for the engine. If there are others, none is kept."""
    seat, before = meld.seat, state.hand(meld.seat)
    claimed: Cards = (state.offered,) if state.offered and meld.type == "fan" else ()
    got = Entry("gets", seat, claimed)
    entry = Entry("fan" if meld.type == "fan" else "tong", seat, meld.cards)
    entry = entry._replace(options=(claimed,) if claimed else ())
    sized = len(meld.cards) == MELD_SIZES[meld.type]
    ways = [
        way
        for way in (_ledger(state).with_entries(got).ways(entry) if sized else ())
        if _laid_out(before, way, bool(claimed))
    ]
    if not ways:
        grows_unknown = meld.type == "fan" and any(UNKNOWN in old.cards for old in before.melds)
        if UNKNOWN in meld.cards or grows_unknown:
            raise IllegalError(
                Message(
                    "No cards that this player can have would make this {kind}.",
                    kind=KIND_NAMES[meld.type],
                )
            )
        # The engine or the ledger will say what is wrong with these very cards.
        needed = meld_parts(before.melds, meld, state.offered)[1] or ()
        state.cards[seat] = _turned_up(before.cards, needed)
        fifth = Entry("gives", seat, tuple(needed) if meld.type == "fan" else ())
        return Filling(meld, (fifth, entry))
    _set_hand(state, seat, _laid_out(before, ways[0], bool(claimed)) or before)
    supposed = meld.model_copy(update={"cards": ways[0].cards})
    if len(ways) > 1:
        return Filling(supposed, (got, entry), _certain(before, ways, meld))
    entries = got, entry._replace(cards=supposed.cards)
    return Filling(supposed if UNKNOWN in meld.cards else meld, entries)


def _laid_out(hand: Hand, way: Way, claimed: bool) -> Hand | None:
    """The hand with the cards turned up that this way needs, if it can have them."""
    needed = () if claimed else way.added
    cards, melds = _turned_up(hand.cards, needed), list(hand.melds)
    if way.under:
        at = _place_of(way.under, hand.melds)
        if at is None:
            return None
        melds[at] = Meld("tong", way.under)
    elif any(meld.character == meld_character(way.added) for meld in melds):
        return None
    return None if without(cards, needed) is None else Hand(tuple(cards), tuple(melds))


def _place_of(tong: Cards, melds: Sequence[Meld]) -> int | None:
    """Which meld is this 统: the known one of its character, or else the first unknown one."""
    for character in (meld_character(tong), UNKNOWN):
        for at, meld in enumerate(melds):
            if meld.character == character:
                if meld.kind == "tong" and (character == UNKNOWN or meld.cards == tong):
                    return at
                if character != UNKNOWN:
                    return None
    return None


def _certain(hand: Hand, ways: list[Way], meld: MakeMeld) -> Hand:
    """What is true of the hand after a meld, whichever of these ways made it."""
    doubtful: Counter[str] = Counter()
    for way in ways:
        doubtful |= Counter(way.added)
    sure = list((Counter(hand.known_part.cards) - doubtful).elements())
    unknown = len(hand.cards) - len(ways[0].added) - len(sure)
    made = {way.cards for way in ways}
    new = Meld(meld.type, made.pop() if len(made) == 1 else (UNKNOWN,) * len(meld.cards))
    melds = list(hand.melds)
    places = {_place_of(way.under, hand.melds) for way in ways if way.under}
    grown = sorted(at for at in places if at is not None)
    for at in grown:
        melds[at] = Meld("tong", (UNKNOWN,) * MELD_SIZES["tong"])
    if grown:
        melds[grown[0]] = new
    return Hand((*sure, *[UNKNOWN] * unknown), tuple(melds if grown else [*melds, new]))


def _win(state: State, win: Win) -> Filling:
    if not win.groups:
        return Filling(win)
    hand = laid_down(win.groups, state.hand(win.seat), state.offered, state.rules)
    melds = tuple(meld.cards for meld in hand.melds if meld.kind in ("tong", "fan"))
    shown = Entry(
        "shows", win.seat, sum(melds, hand.cards), () if state.rules.regroup_tong else melds
    )
    # Now, since only cards that the deck has can be scored.
    account_for(state, [shown])
    _set_hand(state, win.seat, hand)
    return Filling(win)
