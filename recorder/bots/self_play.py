"""Games that bots play to the end."""

from collections.abc import Sequence
from random import Random

from recorder.bots import load_bot
from recorder.bots.players import bot_player
from recorder.game.dealing import seeded_deal
from recorder.game.engine import apply, start
from recorder.game.records import new_record
from recorder.game.view import view
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.record import Record
from schemas.rules import DEFAULT_RULES, Rules


def play_game(
    bots: Sequence[str], seed: int, rules: Rules = DEFAULT_RULES, game: int = 0
) -> Record:
    """One whole game between named bots, by seat. The same arguments give the same record."""
    rules = seating(bots, rules)
    players = [load_bot(name) for name in bots]
    chances = [Random(f"bot {seed} {game} {seat}") for seat in rules.setup.seats]
    state = start(seeded_deal(seed, rules, game), rules)
    while (seat := state.actor) is not None:
        apply(state, players[seat](view(state, seat), chances[seat]))
    names = [bot_player(bot, seat) for seat, bot in enumerate(bots)]
    return new_record(names, rules, state.events)


def seating(bots: Sequence[str], rules: Rules) -> Rules:
    """The rules with a seat for each bot. Rules that state another number of seats are refused."""
    if len(bots) == rules.seats:
        return rules
    if len(bots) not in (2, 3):
        raise IllegalError(Message("A game needs two or three bots, not {n}.", n=len(bots)))
    if "seats" in rules.model_fields_set:
        raise IllegalError(
            Message(
                "There are {n} bots, and the rules say seats={seats}.",
                n=len(bots),
                seats=rules.seats,
            )
        )
    return rules.model_copy(update={"seats": len(bots)})
