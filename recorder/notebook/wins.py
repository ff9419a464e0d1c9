"""A win's event, from the cards that the winner turned up in any order, or from its 胡 alone."""

from collections.abc import Iterator, Sequence

from recorder.game.ledger import possible_sets
from recorder.game.legality import win_event, win_objection, winning_score
from recorder.game.melding import without
from recorder.game.state import State
from recorder.hands.groups import Hand, Meld, meld_character
from recorder.notebook.lines import Line
from recorder.scoring.hu_table import points_for
from schemas.cards import UNKNOWN, sort_cards
from schemas.errors import IllegalError
from schemas.events import Win
from schemas.messages import Message


def cards_to_turn_up(state: State, seat: int) -> int:
    """How many cards a winner has to show: none if its hand is known."""
    unseen = (meld.cards for meld in state.melds[seat] if UNKNOWN in meld.cards)
    return 0 if state.knows(seat) else len(state.cards[seat]) + sum(map(len, unseen))


def on_trust(state: State, seat: int, hu: int | None) -> Win:
    """A win without its hand. Without `hu` it stands in for one that is still being entered."""
    hu = state.rules.min_hu if hu is None else hu
    return Win(seat=seat, hu=hu, points=points_for(hu, state.rules))


def win_of(state: State, seat: int, line: Line) -> Win:
    """Raises IllegalError if the cards that are known or turned up do not win."""
    needed = cards_to_turn_up(state, seat)
    if len(line.cards) < needed:
        return on_trust(state, seat, line.hu)
    tables = _laid_out(state, seat, line.cards, needed) if needed else [(0, state)]
    scored = [(fit, won) for fit, table in tables if (won := winning_score(table, seat))]
    if not scored:
        raise IllegalError(win_objection(tables[0][1], seat) or Message("The hand does not win."))
    win = win_event(seat, max(scored, key=lambda each: (each[0], each[1].hu))[1])
    return win if line.hu in (None, win.hu) else win.model_copy(update={"counted": line.hu})


def _laid_out(
    state: State, seat: int, cards: Sequence[str], needed: int
) -> list[tuple[int, State]]:
    """Each way to part the cards into melds and hand, and how many melds came as a run of taps."""
    if len(cards) == needed + 1 and state.offered:
        # The winning discard was entered with them.
        cards = without(cards, [state.offered]) or cards
    if len(cards) != needed or UNKNOWN in cards:
        raise IllegalError(
            Message("The winner has {needed} cards to show, not {n}.", needed=needed, n=len(cards))
        )
    copies = state.rules.setup.copies
    if surplus := next((card for card in cards if cards.count(card) > copies[card]), None):
        raise IllegalError(
            Message(
                "That is one {card} too many: the deck has {copies}.",
                card=surplus,
                copies=copies[surplus],
            )
        )
    runs = {sort_cards(cards[at : at + size]) for at in range(needed) for size in (4, 5)}
    tables = []
    for hand in _hands(state, Hand(tuple(cards), tuple(state.melds[seat]))):
        table = state.copy()
        table.cards[seat], table.melds[seat] = list(hand.cards), list(hand.melds)
        tables.append((sum(meld.cards in runs for meld in hand.melds if meld.face_down), table))
    if not tables:
        raise IllegalError(Message("These cards do not hold the winner's face-down melds."))
    return tables


def _hands(state: State, hand: Hand, least: tuple[str, ...] = ()) -> Iterator[Hand]:
    """The hand with each unknown meld filled from its loose cards.

    Melds of one kind are filled in rising order, since swapping two gives the same hand.
    """
    unknown = [at for at, meld in enumerate(hand.melds) if UNKNOWN in meld.cards]
    if not unknown:
        yield hand
        return
    at, *later = sorted(unknown, key=lambda at: hand.melds[at].kind)
    kind, taken = hand.melds[at].kind, {meld.character for meld in hand.melds}
    more_of_kind = any(hand.melds[other].kind == kind for other in later)
    for cards in possible_sets(state.rules)[len(hand.melds[at].cards)]:
        rest = without(hand.cards, cards)
        if rest is not None and cards > least and meld_character(cards) not in taken:
            melds = (*hand.melds[:at], Meld(kind, cards), *hand.melds[at + 1 :])
            yield from _hands(state, Hand(tuple(rest), melds), cards if more_of_kind else ())
