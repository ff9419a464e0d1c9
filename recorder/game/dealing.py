"""Shuffling and dealing, at random or from a seed."""

from random import Random

from recorder.game.engine import dealt_size
from recorder.game.state import SEATS
from schemas.cards import DECK, sort_cards
from schemas.events import Deal


def shuffle(chance: Random, dealer: int | None = None) -> Deal:
    """A fair deal. The dealer is random unless given."""
    cards = list(DECK)
    chance.shuffle(cards)
    dealer = chance.choice(SEATS) if dealer is None else dealer
    hands = tuple(
        sort_cards(cards.pop() for _ in range(dealt_size(seat, dealer))) for seat in SEATS
    )
    return Deal(dealer=dealer, hands=hands, wall=tuple(cards))


def seeded_deal(seed: int, game: int = 0, dealer: int | None = None) -> Deal:
    """The deal of one game in a seed's series, the same whoever plays it."""
    return shuffle(Random(f"deal {seed} {game}"), dealer)
