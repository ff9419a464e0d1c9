"""A game state for a step that gives only one typed hand."""

from collections import Counter
from collections.abc import Sequence

from recorder.bots.players import NEIGHBOURS
from recorder.game.state import State
from recorder.hands.groups import FULL_SIZE, Hand
from schemas.cards import sort_cards
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.rules import Rules


def neighbours(rules: Rules) -> Sequence[Message]:
    """Names for the seats of a table without players, from the one that looks at it."""
    return NEIGHBOURS if rules.seats > 2 else (NEIGHBOURS[0], Message("The other player"))


def state_for_hand(hand: Hand, seen: Sequence[str], offered: str | None, rules: Rules) -> State:
    """A state in which seat 0 is to act with this hand.

    Only seat 0's view of it means anything: the other hands and the wall are the leftover cards.
    """
    seats = rules.setup.seats
    others, held = len(seats) - 1, FULL_SIZE - 1
    thrown = [*seen, *([offered] if offered else [])]
    rest = sort_cards((Counter(rules.setup.deck) - Counter((*hand.all_cards, *thrown))).elements())
    if len(rest) < others * held:
        raise IllegalError(Message("Too many cards are seen: each other seat needs 25."))
    return State(
        rules=rules,
        dealer=0,
        cards=[list(hand.cards), *(list(rest[n * held : (n + 1) * held]) for n in range(others))],
        melds=[list(hand.melds), *([] for _ in range(others))],
        # Shared out from the end, so that the discard on offer is from the seat before seat 0.
        discards=[thrown[seat - len(seats) :: -len(seats)][::-1] for seat in seats],
        wall=list(rest[others * held :]),
        phase="claim" if offered else "turn",
        turn=seats[-1] if offered else 0,
        events=[],
        asked=[0] if offered else [],
    )
