"""Dealing from a seed, and games that bots play to the end."""

from collections.abc import Sequence
from random import Random

from recorder.bots import load_bot
from recorder.engine import apply, dealt_size, start
from recorder.players import bot_player
from recorder.records import new_record
from recorder.state import SEATS
from recorder.view import view
from schemas.cards import DECK, sort_cards
from schemas.events import Deal
from schemas.record import Record
from schemas.rules import DEFAULT_RULES, Rules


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


def play_game(
    bots: Sequence[str], seed: int, rules: Rules = DEFAULT_RULES, game: int = 0
) -> Record:
    """One whole game between three named bots. The same arguments give the same record."""
    players = [load_bot(name) for name in bots]
    chances = [Random(f"bot {seed} {game} {seat}") for seat in SEATS]
    state = start(seeded_deal(seed, game), rules)
    while (seat := state.actor) is not None:
        apply(state, players[seat](view(state, seat), chances[seat]))
    names = [bot_player(bot, seat) for seat, bot in enumerate(bots)]
    return new_record(names, rules, state.events)
