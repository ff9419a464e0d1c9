"""换统: the wins that are at most one card away, when face-down melds may be laid again.

The kernels know only melds that stay as they lie. So they are asked which layouts of the hand are
within a card of 圆, and only where one is does the scorer try each card that could come.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.hands.regrouping import layouts
from recorder.hands.unseen_cards import unseen
from recorder.scoring.scorer import Score, score
from recorder.solver import search
from recorder.solver.position import encode
from recorder.solver.tables import tables_for
from schemas.cards import CHARACTER, sort_cards
from schemas.rules import Rules


class RoundHand(NamedTuple):
    """A hand that is 圆 once `spare` has gone and `missing` has come. Either may be None."""

    spare: str | None
    missing: str | None
    cards: tuple[str, ...]
    score: Score


@lru_cache(maxsize=256)
def round_hands(hand: Hand, rules: Rules) -> tuple[RoundHand, ...]:
    """Every hand that is 圆 and lacks at most one card, or only this one if it wins."""
    now = score(hand, rules) if hand.size == FULL_SIZE else None
    if now and now.wins:
        return (RoundHand(None, None, hand.cards, now),)
    near = [each for each in layouts(hand, rules, to_come=1) if _is_near(each, hand.size, rules)]
    if not near:
        return ()
    if now is None:
        return tuple(_completions(hand, None, rules))
    found = [RoundHand(None, None, hand.cards, now)] if now.round else []
    for card in sort_cards(set(hand.cards)):
        rests = (rest for layout in near if (rest := _without_character(layout, card)))
        # In a hand that is 圆 a card may give way to another face of itself, even within a meld.
        if now.round or any(_is_near(rest, hand.size - 1, rules) for rest in rests):
            found += _completions(hand.remove(card), card, rules)
    return tuple(found)


def _is_near(layout: Hand, held: int, rules: Rules) -> bool:
    """Whether a layout lacks at most one card of 圆, counting any that its melds have borrowed."""
    lacking = search.shape_distance_of(encode(layout, ()), tables_for(rules))
    return lacking + layout.size - held <= 1


def _without_character(layout: Hand, card: str) -> Hand | None:
    """For the shape, any loose card of the same character will do."""
    same = (each for each in layout.cards if CHARACTER[each] == CHARACTER[card])
    return next(map(layout.remove, same), None)


def _completions(hand: Hand, spare: str | None, rules: Rules) -> Iterator[RoundHand]:
    for face, left in unseen(hand, (), rules).items():
        if left and face != spare and (result := score(full := hand.add(face), rules)).round:
            yield RoundHand(spare, face, full.cards, result)
