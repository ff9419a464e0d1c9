"""Playing one line through the engine, at whichever moment before the next discard it fits."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from recorder.game.next_events import next_events
from recorder.game.state import State
from recorder.hands.groups import KIND_NAMES
from recorder.notebook.lines import CARD_KINDS, WINS, Kind, Line, Setup
from recorder.notebook.moments import Moment, after, coming
from recorder.notebook.wins import win_of
from schemas.cards import UNKNOWN, sort_cards
from schemas.errors import IllegalError
from schemas.events import Discard, Draw, Event, Exhausted, MakeMeld, Win
from schemas.messages import Joined, Message


class Way(NamedTuple):
    """An event that a line could stand for, and when."""

    moment: Moment
    event: Event

    @property
    def seat(self) -> int | None:
        seat: int | None = getattr(self.event, "seat", None)
        return seat

    @property
    def cards(self) -> tuple[str, ...]:
        return sort_meld(self.event.cards) if isinstance(self.event, MakeMeld) else ()


class Turn(NamedTuple):
    """What a card would be if it were tapped now."""

    kind: Kind
    seat: int | None
    moment: Moment


def sort_meld(cards: tuple[str, ...]) -> tuple[str, ...]:
    return cards if UNKNOWN in cards else sort_cards(cards)


def turn_at(moments: Sequence[Moment]) -> Turn | None:
    """None once the game is over."""
    last = next(moment for moment in reversed(moments) if moment.gap is None)
    event = coming(last.state)
    if isinstance(event, Draw):
        return Turn("draw", event.seat, last)
    if isinstance(event, Exhausted):
        return Turn("exhausted", None, last)
    return None if last.state.phase == "over" else Turn("discard", last.state.turn, last)


def ways_to_call(moments: Sequence[Moment], kind: Kind, seat: int | None = None) -> list[Way]:
    """Each different way in which a call can be made: by `seat`, or by anyone whose draw is noted.

    The dealer's 统 before its first discard is taken to be of 请统, which looks no different.
    """
    ways: dict[object, Way] = {}
    for moment in moments:
        if (moment.gap is None or (seat is not None and not ways)) and _suits(moment.state, kind):
            for event in next_events(moment.state, ("win" if kind in WINS else kind,)):
                way = Way(moment, event)
                if seat in (None, way.seat) or kind == "exhausted":
                    ways.setdefault((way.seat, way.cards), way)
    return list(ways.values())


def _suits(state: State, kind: Kind) -> bool:
    """The engine has one event for both ways to win."""
    return kind not in WINS or (state.phase == "claim") == (kind == "fed_win")


def ways_of(moments: Sequence[Moment], line: Line, setup: Setup) -> list[Way]:
    """What a line can be. Raises IllegalError with the reason if there is nothing."""
    if moments[0].state.phase == "over":
        raise IllegalError(Message("The game is already over."))
    if line.seat is not None and line.seat >= setup.rules.seats:
        raise IllegalError(Message("This is the third player's, and only two play."))
    if line.kind in CARD_KINDS:
        return [_card_way(moments, line, setup)]
    ways = ways_to_call(moments, line.kind, line.seat)
    if line.cards and line.kind not in WINS:
        ways = [way for way in ways if way.cards == sort_meld(line.cards)] or _named(moments, line)
    if not ways:
        raise IllegalError(_why_not(moments, line, setup))
    return ways


def play(way: Way, line: Line) -> State:
    """The table after the line. Raises IllegalError with the reason if it breaks a rule."""
    state, event = way.moment.state, way.event
    if isinstance(event, Win):
        event = win_of(state, event.seat, line)
    try:
        return after(state, event)
    except IllegalError as error:
        # The engine's event numbers count what writes itself, and so mean nothing to the writer.
        fault = error.message.values.get("fault")
        if isinstance(fault, Joined) and isinstance(event, Win):
            # Nor does the draw that it says would come instead.
            fault = fault.parts[0]
        raise IllegalError(fault if isinstance(fault, Message) else error.message) from None


def _card_way(moments: Sequence[Moment], line: Line, setup: Setup) -> Way:
    card = line.cards[0] if line.cards else UNKNOWN
    for moment in moments:
        state, event = moment.state, coming(moment.state)
        if line.kind == "draw" and isinstance(event, Draw) and event.seat == line.seat:
            return Way(moment, event.model_copy(update={"card": card}))
        if (
            line.kind == "discard"
            and not event
            and (state.phase, state.actor) == ("turn", line.seat)
        ):
            if card == UNKNOWN:
                raise IllegalError(Message("A discard lies face up, so its card must be entered."))
            return Way(moment, Discard(seat=state.turn, card=card))
    raise IllegalError(_out_of_turn(moments, setup))


def _named(moments: Sequence[Moment], line: Line) -> list[Way]:
    """A meld with the very cards that the line names, for the engine to judge."""
    if line.seat is None or line.kind == "exhausted":
        return []
    event = MakeMeld.model_validate({"type": line.kind, "seat": line.seat, "cards": line.cards})
    return [Way(moment, event) for moment in _chances(moments, line)][-1:]


def _chances(moments: Sequence[Moment], line: Line) -> Iterator[Moment]:
    """The moments at which it is for the line's seat to make such a call, cards aside."""
    for moment in moments:
        state = moment.state
        if state.phase == "claim":
            if line.kind in ("dui", "zhao", "fan", "fed_win") and line.seat != state.turn:
                yield moment
        elif line.kind in ("tong", "fan", "win") and line.seat == state.actor:
            yield moment


def _why_not(moments: Sequence[Moment], line: Line, setup: Setup) -> Message:
    if line.kind == "exhausted":
        if left := len(moments[0].state.wall):
            return Message.plural(
                "By these notes the wall still has {n} card.",
                "By these notes the wall still has {n} cards.",
                left,
            )
        return _out_of_turn(moments, setup)
    call = call_name(line.kind)
    if line.seat is None:
        return Message("Nobody can make a {call} here.", call=call)
    chances, name = list(_chances(moments, line)), setup.shown_names[line.seat]
    if not chances:
        if line.kind in ("dui", "zhao", "fed_win"):
            return Message("No other player's discard is on offer to {name} here.", name=name)
        return _out_of_turn(moments, setup)
    state = chances[-1].state
    if line.kind in WINS:
        try:
            play(Way(chances[-1], Win(seat=line.seat, hu=0, points=0)), line)
        except IllegalError as error:
            return error.message
    if state.offered:
        return Message(
            "{name} cannot take {card} for a {call}.", name=name, card=state.offered, call=call
        )
    return Message("{name} cannot make a {call} here.", name=name, call=call)


def _out_of_turn(moments: Sequence[Moment], setup: Setup) -> Message:
    turn = turn_at(moments)
    if turn is None or turn.seat is None:
        return Message("The wall is empty, so the game ends here, drawn.")
    name = setup.shown_names[turn.seat]
    if turn.kind == "draw":
        return Message("Out of turn: here {name} is to draw.", name=name)
    return Message("Out of turn: here {name} is to discard.", name=name)


def call_name(kind: Kind) -> str:
    """The table's own word, which both languages use."""
    names = {"win": "自摸", "fed_win": "点炮", "exhausted": "黄庄"}
    return names.get(kind) or next(word for key, word in KIND_NAMES.items() if key == kind)
