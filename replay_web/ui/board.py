"""A position as JSON for static/board.js. It is built from seats' views: no hidden card leaks."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, NotRequired

from pydantic import with_config
from typing_extensions import TypedDict

from recorder.bots.players import display_names
from recorder.game.replay import states
from recorder.game.state import State
from recorder.game.view import SeenEvent, SeenMeld, View, seen_events, view
from recorder.hands.groups import KIND_NAMES, MELD_SIZES, MeldKind
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.piles import piles, stack
from recorder.scoring.scorer import Tally
from recorder.wording.event_text import tell
from replay_web.platform.http.models import Internal, Text
from replay_web.ui.bots import BotLook, bot_look
from schemas.messages import Message
from schemas.record import Player, Record

Names = Sequence[str | Message]
# Puts the fields' docstrings in the OpenAPI document, whichever model a board is part of.
_documented = with_config(use_attribute_docstrings=True)


@_documented
class BoardMeld(TypedDict):
    kind: MeldKind
    name: str
    cards: Sequence[str | None]
    """Null for a card that lies face down."""
    face_down: bool


@_documented
class BoardSeat(TypedDict):
    count: int
    """Of its loose cards."""
    piles: list[list[str]] | None
    """Null for a hidden hand, as are `hu` and `main_jing`. In a noted game it has only the cards
    that are known, and a hand with any others has no `hu`."""
    melds: list[BoardMeld]
    discards: Sequence[str]
    hu: int | None
    main_jing: str | None


class MovedCards(TypedDict):
    """The cards that the last event moved, and where they now lie."""

    seat: int
    zone: Literal["hand", "melds", "discards"]
    cards: Sequence[str | None]


class BoardEvent(TypedDict):
    text: Message | None
    moved: MovedCards | None


class BoardMiddle(TypedDict):
    turn: int | None
    wall: int
    winner: int | None
    over: bool


@_documented
class Board(BoardMiddle, BoardEvent):
    """A position, with only the cards that its viewer may see."""

    seat: int
    """The one that is drawn nearest."""
    names: list[Text]
    bots: Internal[list[BotLook | None]]
    dealer: int
    min_hu: int
    seats: list[BoardSeat]
    step: NotRequired[int]
    """The number of the last event, for a position of a record."""


def board_of(seen: View, names: Names | None = None) -> Board:
    """The table as one view shows it."""
    seats = seen.rules.setup.seats
    names = names or display_names((Player(name=""),) * len(seats))
    table, told = table_json(seen), event_json(seen.history[-1] if seen.history else None, names)
    return {
        "seat": seen.seat or 0,
        "names": list(names),
        "bots": list(map(bot_look, names)),
        "dealer": seen.dealer,
        "min_hu": seen.rules.min_hu,
        "seats": [seat_json(seen, seat) for seat in seats],
        "turn": table["turn"],
        "wall": table["wall"],
        "winner": table["winner"],
        "over": table["over"],
        "text": told["text"],
        "moved": told["moved"],
    }


def board_at(
    state: State, seat: int | None, names: Names | None = None, open_hands: bool = False
) -> Board:
    """The table from a seat, with the other hands hidden unless `open_hands`."""
    board = board_of(view(state, seat), names)
    if open_hands:
        seats = state.rules.setup.seats
        board["seats"] = [seat_json(view(state, each), each) for each in seats]
        board = {**board, **event_json(seen_events(state.events, seats)[-1], board["names"])}
    return board


def frames(
    record: Record,
    seat: int | None,
    first: int = 0,
    last: int | None = None,
    open_hands: bool = False,
) -> list[Board]:
    """The board after each event from `first` to `last`, stopping at any illegal event."""
    names = display_names(record.players)
    steps = islice(enumerate(states(record)), first, None if last is None else last + 1)
    return [{**board_at(state, seat, names, open_hands), "step": step} for step, state in steps]


def table_json(seen: View) -> BoardMiddle:
    return {
        "turn": None if seen.phase == "over" else seen.turn,
        "wall": seen.wall_count,
        "winner": seen.winner,
        "over": seen.phase == "over",
    }


def event_json(event: SeenEvent | None, names: Names) -> BoardEvent:
    if event is None:
        return {"text": None, "moved": None}
    return {"text": tell(event, names), "moved": _moved(event)}


def _moved(event: SeenEvent) -> MovedCards | None:
    if event.seat is None:
        return None
    if event.type in ("discard", "pass"):
        owner = event.seat if event.taken_from is None else event.taken_from
        return {"seat": owner, "zone": "discards", "cards": event.cards}
    if event.type == "draw" or (event.type == "win" and event.cards):
        return {"seat": event.seat, "zone": "hand", "cards": event.cards or [None]}
    for kind, size in MELD_SIZES.items():
        if kind == event.type:
            return {"seat": event.seat, "zone": "melds", "cards": event.cards or [None] * size}
    return None


def known_tally(seen: View, seat: int) -> Tally | None:
    """What a seat's hand is worth, if the view shows that hand: its own, or the winner's."""
    if seat == seen.winner and seen.result:
        return seen.result.tally
    shown = seat == seen.seat and seen.hand.known
    return count_so_far(seen.hand, seen.rules).tally if shown else None


def seat_json(seen: View, seat: int) -> BoardSeat:
    tally, melds = known_tally(seen, seat), seen.melds[seat]
    held = None
    if tally and seat == seen.winner:
        held = stack([group.cards for group in tally.in_hand], (), seen.rules)
    elif tally:
        held = piles(seen.hand, seen.rules)
    elif seat == seen.seat and (known := seen.hand.known_part).cards:
        held = piles(known, seen.rules)
    return {
        "count": seen.counts[seat],
        "piles": held,
        "melds": melds_json(melds),
        "discards": seen.discards[seat],
        "hu": tally.hu if tally else None,
        "main_jing": tally.main_jing if tally else None,
    }


def melds_json(melds: Sequence[SeenMeld]) -> list[BoardMeld]:
    return [
        {
            "kind": meld.kind,
            "name": KIND_NAMES[meld.kind],
            "cards": meld.cards or [None] * MELD_SIZES[meld.kind],
            "face_down": meld.face_down,
        }
        for meld in melds
    ]
