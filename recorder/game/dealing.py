"""Shuffling and dealing, at random or from a seed."""

from random import Random

from recorder.game.engine import dealt_size
from schemas.cards import sort_cards
from schemas.events import Deal
from schemas.rules import Rules


def shuffle(chance: Random, rules: Rules, dealer: int | None = None) -> Deal:
    """A fair deal. The dealer is random unless given."""
    cards, seats = list(rules.setup.deck), rules.setup.seats
    chance.shuffle(cards)
    dealer = chance.choice(seats) if dealer is None else dealer
    hands = tuple(
        sort_cards(cards.pop() for _ in range(dealt_size(seat, dealer))) for seat in seats
    )
    # Not validated: the rules decide how many hands there are, and the engine checks that.
    return Deal.model_construct(dealer=dealer, hands=hands, wall=tuple(cards))


def seeded_deal(seed: int, rules: Rules, game: int = 0, dealer: int | None = None) -> Deal:
    """The deal of one game in a seed's series, the same whoever plays it."""
    return shuffle(Random(f"deal {seed} {game}"), rules, dealer)
