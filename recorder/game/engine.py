"""The game, one event at a time. All chance is in the deal: no clock, randomness or I/O here."""

from collections import Counter
from dataclasses import fields
from typing import Final

from recorder.game import legality, noted
from recorder.game.ledger import open_ledger
from recorder.game.melding import make_meld
from recorder.game.places import name_place
from recorder.game.state import State
from recorder.hands.groups import FULL_SIZE
from recorder.hands.restrictions import wilds_rule
from schemas.cards import UNKNOWN, WILD
from schemas.errors import IllegalError
from schemas.events import Action, Deal, Discard, Draw, Event, Exhausted, MakeMeld, Pass, Win
from schemas.messages import Joined, Message
from schemas.record import no_such_seat
from schemas.rules import DEFAULT_RULES, Rules

_ENDS: Final = {"top": Message("top"), "bottom": Message("bottom")}


def dealt_size(seat: int, dealer: int) -> int:
    return FULL_SIZE if seat == dealer else FULL_SIZE - 1


def start(deal: Event, rules: Rules = DEFAULT_RULES, complete: bool = True) -> State:
    """The table after the deal, with 末家 to 请统.

    The game is a noted one if the deal has an unknown card, or `complete` says that one is to come.
    """
    if not isinstance(deal, Deal):
        raise _illegal(0, None, Message("A game begins with the deal."))
    setup = rules.setup
    if len(deal.hands) != len(setup.seats):
        fault = Message(
            "The deal has {n} hands, and the table has {seats} seats (rules.seats).",
            n=len(deal.hands),
            seats=len(setup.seats),
        )
        raise _illegal(0, None, fault)
    if deal.dealer not in setup.seats:
        raise _illegal(0, None, no_such_seat(deal.dealer, rules))
    for seat, hand in enumerate(deal.hands):
        if len(hand) != (size := dealt_size(seat, deal.dealer)):
            fault = Message("This hand should have {size} cards, not {n}.", size=size, n=len(hand))
            raise _illegal(0, name_place(seat, deal.dealer, rules), fault)
    dealt = Counter(sum(deal.hands, deal.wall))
    unknown = dealt[UNKNOWN]
    wrong = [
        Message("{n} of {card} instead of {copies}", n=dealt[card], card=card, copies=copies)
        for card, copies in setup.copies.items()
        if dealt[card] > copies or (dealt[card] < copies and not unknown)
    ]
    if unknown and dealt.total() != len(setup.deck):
        size = len(setup.deck) - sum(map(len, deal.hands))
        fault = Message("The wall should have {size} cards, not {n}.", size=size, n=len(deal.wall))
        raise _illegal(0, None, fault)
    if wrong:
        fault = Message(
            "The deal is not the {total} cards: it has {wrong}.",
            total=len(setup.deck),
            wrong=Joined(wrong),
        )
        if dealt[WILD] > rules.wilds or (dealt[WILD] < rules.wilds and not unknown):
            fault = Joined([fault, wilds_rule(rules)], "sentences")
        raise _illegal(0, None, fault)
    return State(
        rules=rules,
        dealer=deal.dealer,
        cards=[list(hand) for hand in deal.hands],
        melds=[[] for _ in setup.seats],
        discards=[[] for _ in setup.seats],
        wall=list(deal.wall),
        phase="qing_tong",
        turn=setup.next_seat(deal.dealer, -1),
        events=[deal],
        ledger=open_ledger(deal, rules) if unknown or not complete else None,
    )


def legal_actions(state: State) -> list[Action]:
    """What `state.actor` may do, each as the event that it would write."""
    return [] if state.actor is None else legality.choices(state, state.actor)


def apply(state: State, action: Action) -> list[Event]:
    """Make a decision and any draw that follows. Returns the events written."""
    push(state, action)
    return [action, *settle(state)]


def settle(state: State) -> list[Event]:
    """Write the event that is due, if any, so that a seat is to act or the game is over."""
    event = due(state)
    if event is None:
        return []
    push(state, event)
    return [event]


def due(state: State) -> Draw | Exhausted | None:
    """The event that comes next by itself, when nobody has anything to decide."""
    if state.phase == "over" or state.actor is not None:
        return None
    if not state.wall:
        return Exhausted()
    seat = state.turn if state.owed else state.rules.setup.next_seat(state.turn)
    card = state.wall[-1 if state.owed == "bottom" else 0]
    return Draw.model_validate({"seat": seat, "card": card, "from": state.owed or "top"})


def push(state: State, event: Event) -> None:
    """Add exactly one event. An illegal one raises IllegalError and changes nothing."""
    if not isinstance(event, Deal | Exhausted) and event.seat >= len(state.cards):
        raise _illegal(len(state.events), None, no_such_seat(event.seat, state.rules))
    if state.ledger is not None:
        _push_noted(state, event)
    elif fault := _objection(state, event):
        raise _refusal(state, event, fault)
    else:
        _play(state, event)


def _push_noted(state: State, event: Event) -> None:
    """Turn up the cards that the event needs, judge it as any other, and keep what is certain."""
    table = state.copy()
    noted.leave_out_passes(table, event)
    try:
        filling = noted.fill_in(table, event)
        if fault := _objection(table, filling.event):
            raise IllegalError(fault)
        noted.account_for(table, filling.entries)
    except IllegalError as error:
        raise _refusal(state, event, error.message) from None
    _play(table, filling.event)
    noted.keep_certain(table, event, filling)
    for field in fields(State):
        setattr(state, field.name, getattr(table, field.name))


def _refusal(state: State, event: Event, fault: Message) -> IllegalError:
    player = None if isinstance(event, Deal | Exhausted) else _place(state, event.seat)
    return _illegal(len(state.events), player, fault)


def _play(state: State, event: Event) -> None:
    if isinstance(event, Draw):
        state.cards[event.seat].append(state.wall.pop(0 if event.source == "top" else -1))
        state.turn, state.owed, state.after_dui = event.seat, None, False
        if state.phase == "claim":
            state.phase = "turn"
    elif isinstance(event, Discard):
        _discard(state, event)
    elif isinstance(event, Pass):
        _pass(state)
    elif isinstance(event, MakeMeld):
        _make_meld(state, event)
    elif isinstance(event, Exhausted):
        state.phase = "over"
    elif not isinstance(event, Deal):
        _win(state, event)
    state.events.append(event)


def _objection(state: State, event: Event) -> Message | None:
    """Why this event cannot come next, or None if it can."""
    if state.phase == "over":
        return Message("The game is already over.")
    if isinstance(event, Deal):
        return Message("The cards are dealt only once.")
    actor = state.actor
    if actor is None:
        return _objection_while_due(state, event)
    if isinstance(event, Draw | Exhausted) or event.seat != actor:
        player = _place(state, actor)
        if state.phase == "claim":
            return Message(
                "First {player} must claim the discarded {card} or pass.",
                player=player,
                card=state.offered,
            )
        if state.phase == "qing_tong":
            return Message("First {player} must end 请统 with a pass.", player=player)
        return Message("It is the turn of {player}, to declare, win or discard.", player=player)
    return legality.objection(state, event)


def _objection_while_due(state: State, event: Event) -> Message | None:
    """Why `event` is wrong, if it is, when nobody is to act and a draw or 黄庄 is due."""
    draw = due(state)
    if isinstance(draw, Draw):
        if isinstance(event, Draw) and (
            (event.seat, event.card, event.source) == (draw.seat, draw.card, draw.source)
        ):
            return None
        expected = Message(
            "Next, {player} draws {card} from the {end} of the wall.",
            player=_place(state, draw.seat),
            card=Message("a card") if draw.card == UNKNOWN else draw.card,
            end=_ENDS[draw.source],
        )
    elif isinstance(event, Exhausted):
        return None
    else:
        expected = Message("The wall is empty, so the game ends here, drawn.")
    if state.phase != "claim" or isinstance(event, Draw | Exhausted | Discard | Deal):
        return expected
    judged = not isinstance(event, Pass) and (isinstance(event, Win) or state.knows(event.seat))
    cannot = legality.objection(state, event) if judged and event.seat != state.turn else None
    cannot = cannot or Message("This player cannot claim the discard, or has already answered.")
    return Joined([cannot, expected], "sentences")


def _place(state: State, seat: int) -> Message:
    return name_place(seat, state.dealer, state.rules)


def _illegal(index: int, player: Message | None, fault: Message) -> IllegalError:
    if player is None:
        return IllegalError(Message("Event {n}: {fault}", n=index, fault=fault), index)
    return IllegalError(
        Message("Event {n}, by {player}: {fault}", n=index, player=player, fault=fault), index
    )


def _discard(state: State, event: Discard) -> None:
    state.cards[event.seat].remove(event.card)
    state.discards[event.seat].append(event.card)
    state.phase, state.after_dui = "claim", False
    seats = state.rules.setup.seats
    others = seats[event.seat + 1 :] + seats[: event.seat]
    winners, claimers = [], []
    for seat in others:
        if not state.knows(seat):
            winners += [seat] * state.rules.win_on_discard
            claimers.append(seat)
        elif legality.winning_score(state, seat):
            winners.append(seat)
        elif legality.possible_melds(state, seat):
            claimers.append(seat)
    state.asked = winners + claimers


def _pass(state: State) -> None:
    if state.phase == "claim":
        del state.asked[0]
    elif state.turn == state.dealer:
        state.phase = "turn"
    else:
        state.turn = state.rules.setup.next_seat(state.turn, -1)


def _make_meld(state: State, event: MakeMeld) -> None:
    hand, meld = make_meld(state.hand(event.seat), event, state.offered)
    state.cards[event.seat], state.melds[event.seat] = list(hand.cards), list(hand.melds)
    if meld.claimed:
        state.discards[state.turn].pop()
        state.phase, state.turn, state.asked = "turn", event.seat, []
    state.after_dui = meld.kind == "dui"
    state.owed = None if meld.kind == "dui" else "top" if meld.kind == "zhao" else "bottom"


def _win(state: State, win: Win) -> None:
    seat = win.seat
    state.winner, state.result = seat, legality.winning_score(state, seat)
    state.unchecked = None if state.result else win
    if state.phase == "claim":
        state.cards[seat].append(state.discards[state.turn].pop())
        state.fed_by = state.turn
    if state.result and (tally := state.result.tally) and tally.regrouping:
        state.cards[seat], state.melds[seat] = list(tally.hand.cards), list(tally.melds)
    state.phase, state.turn, state.asked = "over", seat, []
