"""What one seat may know. Bots, the coach and live tables get this and never the state."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from recorder.game.legality import choices
from recorder.game.state import Phase, State
from recorder.hands.groups import Hand, Meld, MeldKind
from recorder.scoring.scorer import Score
from schemas.cards import CHARACTER, UNKNOWN, WILD
from schemas.events import Action, Deal, Discard, Draw, Event, Exhausted, MakeMeld, Pass, Win
from schemas.match import NOBODY_PAYS, Paying
from schemas.rules import Rules


class SeenMeld(NamedTuple):
    """A meld as it looks from a seat: `cards` is empty for another's that lies face down.

    It is empty too for one whose cards were not noted.
    """

    kind: MeldKind
    cards: tuple[str, ...]
    face_down: bool


class SeenEvent(NamedTuple):
    """An event as it looks from a seat: `cards` is empty when they are hidden.

    `type` is the record's, except that the pass which ends a 请统 is `ready`.
    """

    type: str
    #: For the deal, the dealer.
    seat: int | None
    cards: tuple[str, ...] = ()
    #: The end of the wall, for a draw.
    source: str | None = None
    #: Whose discard was taken or passed.
    taken_from: int | None = None


class View(NamedTuple):
    """The table from one seat, or from none for a spectator."""

    seat: int | None
    rules: Rules
    dealer: int
    #: The seat's own, its loose cards in the order in which they came. See `Hand.known`.
    hand: Hand
    #: By seat: how many loose cards, the melds, and the unclaimed discards.
    counts: tuple[int, ...]
    melds: tuple[tuple[SeenMeld, ...], ...]
    discards: tuple[tuple[str, ...], ...]
    wall_count: int
    phase: Phase
    #: Whose 请统 or turn it is; in the claim phase, who discarded, never who is asked.
    turn: int
    offered: str | None
    actions: tuple[Action, ...]
    history: tuple[SeenEvent, ...]
    winner: int | None
    result: Score | None
    #: What a win and a loss are worth in the match.
    paying: Paying = NOBODY_PAYS
    #: In a noted game, a win whose hand was not written down. It has no `result`.
    unchecked: Win | None = None

    @property
    def seen(self) -> tuple[str, ...]:
        """The cards visible outside this seat's hand, a discard on offer included."""
        melds = (meld for seat, own in enumerate(self.melds) if seat != self.seat for meld in own)
        return sum((*self.discards, *(meld.cards for meld in melds)), ())


def view(state: State, seat: int | None, paying: Paying = NOBODY_PAYS) -> View:
    over = state.phase == "over"
    return View(
        seat=seat,
        rules=state.rules,
        dealer=state.dealer,
        hand=Hand(()) if seat is None else state.hand(seat),
        counts=tuple(map(len, state.cards)),
        melds=tuple(
            _seen_melds(tuple(melds), owner == seat, over)
            for owner, melds in enumerate(state.melds)
        ),
        discards=tuple(map(tuple, state.discards)),
        wall_count=len(state.wall),
        phase=state.phase,
        turn=state.turn,
        offered=state.offered,
        actions=() if seat is None else tuple(choices(state, seat)),
        history=tuple(filter(None, seen_events(state.events, () if seat is None else (seat,)))),
        winner=state.winner,
        result=state.result,
        paying=paying,
        unchecked=state.unchecked,
    )


@lru_cache(maxsize=4096)
def _seen_melds(melds: tuple[Meld, ...], own: bool, over: bool) -> tuple[SeenMeld, ...]:
    return tuple(
        SeenMeld(meld.kind, (), True)
        if meld.face_down and (not (over or own) or UNKNOWN in meld.cards)
        else SeenMeld(meld.kind, meld.cards, meld.face_down and not over)
        for meld in melds
    )


def seen_events(events: Sequence[Event], open_seats: Sequence[int]) -> list[SeenEvent | None]:
    """Each event to someone who sees the hands of `open_seats`; None if they never learn of it."""
    seen: list[SeenEvent | None] = []
    discard: Discard | None = None
    # By seat and character, the melds that a claimed discard has turned face up.
    shown_melds: set[tuple[int, frozenset[str]]] = set()
    for event in events:
        offered_by = discard.seat if discard else None
        if isinstance(event, Deal):
            seen.append(SeenEvent("deal", event.dealer))
        elif isinstance(event, Exhausted):
            seen.append(SeenEvent("exhausted", None))
        elif isinstance(event, Draw):
            cards = (event.card,) if event.seat in open_seats and event.card != UNKNOWN else ()
            seen.append(SeenEvent("draw", event.seat, cards, event.source))
        elif isinstance(event, Discard):
            seen.append(SeenEvent("discard", event.seat, (event.card,)))
        elif isinstance(event, Win):
            cards = (discard.card,) if discard else ()
            seen.append(SeenEvent("win", event.seat, cards, taken_from=offered_by))
        elif isinstance(event, MakeMeld) and UNKNOWN in event.cards:
            seen.append(SeenEvent(event.type, event.seat))
        elif isinstance(event, MakeMeld):
            meld = (event.seat, frozenset(CHARACTER[card] for card in event.cards if card != WILD))
            if discard:
                shown_melds.add(meld)
            shown = event.cards if meld in shown_melds or event.seat in open_seats else ()
            seen.append(SeenEvent(event.type, event.seat, shown, taken_from=offered_by))
        elif discard is None:
            seen.append(SeenEvent("ready", event.seat))
        elif event.seat in open_seats:
            seen.append(SeenEvent("pass", event.seat, (discard.card,), taken_from=offered_by))
        else:
            seen.append(None)
        if not isinstance(event, Pass):
            discard = event if isinstance(event, Discard) else None
    return seen
