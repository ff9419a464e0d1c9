"""The table on which a step is set."""

from collections import Counter
from collections.abc import Sequence

from recorder.game.state import State
from recorder.hands.groups import FULL_SIZE, Hand
from schemas.cards import COPIES, sort_cards
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.rules import Rules


def table_around(hand: Hand, seen: Sequence[str], offered: str | None, rules: Rules) -> State:
    """Seat 0 to act with this hand. Only its view means anything: the rest is filled in."""
    thrown = [*seen, *([offered] if offered else [])]
    rest = sort_cards((Counter(COPIES) - Counter((*hand.all_cards, *thrown))).elements())
    held = FULL_SIZE - 1
    if len(rest) < 2 * held:
        raise IllegalError(Message("Too many cards are seen: the other two seats need 25 each."))
    return State(
        rules=rules,
        dealer=0,
        cards=[list(hand.cards), list(rest[:held]), list(rest[held : 2 * held])],
        melds=[list(hand.melds), [], []],
        # The last of these, where the discard on offer lies, is the seat before the learner's.
        discards=[thrown[-3::-3][::-1], thrown[-2::-3][::-1], thrown[::-3][::-1]],
        wall=list(rest[2 * held :]),
        phase="claim" if offered else "turn",
        turn=2 if offered else 0,
        events=[],
        asked=[0] if offered else [],
    )
