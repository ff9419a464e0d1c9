"""How a player has arranged their hand: eight piles, and a ninth that receives drawn cards."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import Annotated, Final

from pydantic import AfterValidator, Field

from recorder.game.view import View
from recorder.scoring.piles import PILE_HEIGHT, PILES
from recorder.solver.analysis import arrange
from schemas.cards import Card
from schemas.errors import IllegalError
from schemas.messages import Message

#: The most cards in each pile, from the left.
PILE_LIMITS: Final = (PILE_HEIGHT,) * PILES + (5,)

Piles = list[list[str]]


def _within_limits(piles: Piles) -> Piles:
    for number, (pile, height) in enumerate(zip(piles, PILE_LIMITS, strict=True), 1):
        if len(pile) > height:
            raise IllegalError(
                Message("Pile {n} holds at most {most} cards.", n=number, most=height)
            )
    return piles


#: Piles in a request.
SentPiles = Annotated[
    list[list[Card]],
    Field(min_length=len(PILE_LIMITS), max_length=len(PILE_LIMITS)),
    AfterValidator(_within_limits),
]


def solver_piles(seen: View) -> Piles:
    """The hand as the solver groups it."""
    piles = arrange(seen.hand, seen.rules, seen.seen)
    return piles + [[] for _ in PILE_LIMITS[len(piles) :]]


def sync_with_hand(piles: Piles, hand: Sequence[str]) -> Piles:
    """The piles without the cards that have left the hand, and with new cards in the ninth.

    Of two equal cards the rightmost is removed. No other card moves, except that an overfull
    ninth pile passes its oldest card to the nearest pile with room.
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
    while len(drawn) > PILE_LIMITS[-1]:
        nearest = next(pile for pile in reversed(fitted[:-1]) if len(pile) < PILE_HEIGHT)
        nearest.append(drawn.pop(0))
    return fitted


def put_back(piles: Piles, before: Piles, after: Piles) -> Piles:
    """Undo a move that turned the piles `before` into `after`, and the draws that followed it.

    Whatever the player has arranged since stays, and the move's cards return to their places.
    """
    if piles == sync_with_hand(after, _cards(piles)):
        return before
    piles = sync_with_hand(piles, _cards(after))
    played = Counter(_cards(before)) - Counter(_cards(after))
    for pile, old, new, height in zip(piles, before, after, PILE_LIMITS, strict=True):
        missing = (Counter(old) - Counter(new)) & played
        for row, card in enumerate(old):
            if missing[card] and len(pile) < height:
                missing[card] -= 1
                played[card] -= 1
                pile.insert(row, card)
    return sync_with_hand(piles, _cards(before))


def _cards(piles: Piles) -> list[str]:
    return [card for pile in piles for card in pile]


def timeout_discard(piles: Piles | None, hand: Sequence[str], allowed: Container[str]) -> str:
    """The front card of the rightmost pile or, for a client without piles, the newest card.

    One that the rules keep in the hand is passed over for the card behind it.
    """
    return next(card for card in reversed(_cards(piles) if piles else hand) if card in allowed)
