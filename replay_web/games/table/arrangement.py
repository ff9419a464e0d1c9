"""A player's own piles: eight to arrange, and a ninth that receives drawn cards."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Final

from pydantic import AfterValidator, Field

from recorder.game.view import View
from recorder.scoring.piles import PILE_HEIGHT, PILES
from recorder.solver.analysis import arrange
from schemas.cards import Card
from schemas.errors import IllegalError
from schemas.messages import Message

#: The most cards in each pile, from the left.
HEIGHTS: Final = (PILE_HEIGHT,) * PILES + (5,)

Piles = list[list[str]]


def _within_heights(piles: Piles) -> Piles:
    for number, (pile, height) in enumerate(zip(piles, HEIGHTS, strict=True), 1):
        if len(pile) > height:
            raise IllegalError(
                Message("Pile {n} holds at most {most} cards.", n=number, most=height)
            )
    return piles


#: Piles in a request.
SentPiles = Annotated[
    list[list[Card]],
    Field(min_length=len(HEIGHTS), max_length=len(HEIGHTS)),
    AfterValidator(_within_heights),
]


def arranged(seen: View) -> Piles:
    """The hand as the solver groups it."""
    piles = arrange(seen.hand, seen.rules, seen.seen)
    return piles + [[] for _ in HEIGHTS[len(piles) :]]


def fit(piles: Piles, hand: Sequence[str]) -> Piles:
    """The piles, less the cards that have left the hand and with its new ones in the ninth.

    Of equal cards the rightmost leaves. No other card moves, unless a full ninth pushes it out.
    """
    loose = Counter(hand)
    fitted: Piles = []
    for pile in piles:
        fitted.append([])
        for card in pile:
            if loose[card]:
                loose[card] -= 1
                fitted[-1].append(card)
    drawn = fitted[-1]
    drawn += loose.elements()
    while len(drawn) > HEIGHTS[-1]:
        nearest = next(pile for pile in reversed(fitted[:-1]) if len(pile) < PILE_HEIGHT)
        nearest.append(drawn.pop(0))
    return fitted


def rightmost(piles: Piles | None, hand: Sequence[str]) -> str:
    """The card that a timeout throws: the front one of the last pile, or else the newest."""
    return next(pile[-1] for pile in reversed(piles) if pile) if piles else hand[-1]
