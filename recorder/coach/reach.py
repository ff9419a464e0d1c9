"""How near a hand is to a win of a given size, counted exactly."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from recorder.game.holding import Holding
from recorder.hands.groups import FULL_SIZE, Hand
from recorder.hands.restrictions import may_dui
from recorder.hands.unseen_cards import unseen
from recorder.solver import analysis
from schemas.cards import CHARACTER, WILD
from schemas.rules import Rules

#: A figure is called larger than another only if it is at least this many times as large.
CLEARLY: Final = 1.15
#: Fewer extra cards than this say little.
_NOTABLY_MORE: Final = 3
#: The same, of cards that can be claimed.
MORE_CLAIMS: Final = 2


class Reach(NamedTuple):
    #: The cards that such a win lacks; FULL_SIZE if there is none.
    distance: int
    #: The unseen cards that would lower `distance`.
    accepts: int

    def beats(self, other: "Reach") -> bool:
        """Whether it is nearer or, as near, helped by clearly more cards."""
        if self.distance != other.distance:
            return self.distance < other.distance
        return self.accepts >= max(CLEARLY * other.accepts, other.accepts + _NOTABLY_MORE)


def reach(holding: Holding, rules: Rules, hu: int) -> Reach:
    """Towards a win of at least so many 胡."""
    (hand, seen), stricter = holding, rules.model_copy(update={"min_hu": hu})
    distance, faces, _ = analysis.load_solver().useful_faces(hand, stricter, seen)
    left = unseen(hand, seen, rules)
    return Reach(FULL_SIZE if distance is None else distance, sum(left[face] for face in faces))


def may_claim(hand: Hand, card: str, rules: Rules) -> bool:
    """Whether the hand could take such a discard as a 对, with two that count as its character."""
    alike = {CHARACTER[card], *([WILD] if CHARACTER[card] in rules.setup.jing else [])}
    held = sum(CHARACTER[each] in alike for each in hand.cards)
    return held > 1 and may_dui(hand, rules)


def claimable(holding: Holding, faces: Mapping[str, int], rules: Rules) -> int:
    """How many of these cards need not be drawn, since a 对 can take them."""
    return sum(n for face, n in faces.items() if may_claim(holding.hand, face, rules))
