from random import Random

import pytest

from recorder.bots import BOTS, load_bot
from recorder.bots.self_play import play_game
from recorder.game.replay import states, verify
from recorder.game.view import view
from recorder.solver import analysis
from schemas.errors import UnreadableError
from schemas.events import Discard, Win
from schemas.rules import PRESETS
from tests.recorder.solver.oracle import random_rules


@pytest.mark.parametrize("seed", range(12))
def test_bots_play_legally_under_any_house_rules(seed):
    chance = Random(seed)
    extreme = {"min_hu": (0, 60)[seed]} if seed < 2 else {}
    rules = random_rules(chance, **extreme)
    record = play_game(chance.sample(["coach", "beginner", "greedy"], rules.seats), seed, rules)
    assert verify(record) is None
    assert record.events[-1].type in ("win", "exhausted")


@pytest.mark.parametrize("bot", BOTS)
def test_the_same_seed_gives_the_same_game(bot):
    first, second = (play_game([bot, "greedy", "greedy"], 5, PRESETS["common"]) for _ in range(2))
    assert first.events == second.events


@pytest.mark.parametrize("seed", range(6))
def test_greedy_takes_the_lowest_distance_then_the_most_accepted_and_every_win(seed):
    record = play_game(["greedy"] * 3, seed)
    for state, event in zip(states(record), record.events[1:], strict=False):
        seen = view(state, state.actor)
        assert isinstance(event, Win) == any(isinstance(each, Win) for each in seen.actions)
        if isinstance(event, Discard):
            options = analysis.discards(seen.hand, seen.rules, seen.seen)
            chosen = next(option for option in options if option.card == event.card)
            assert (chosen.distance, chosen.accepts) == (options[0].distance, options[0].accepts)


def test_the_beginner_wins_some_games_and_fewer_than_greedy():
    def wins(bot):
        ends = (play_game([bot, "greedy", "greedy"], 4, game=n).events[-1] for n in range(120))
        return sum(isinstance(end, Win) and end.seat == 0 for end in ends)

    assert 0 < wins("beginner") < wins("greedy")


def test_an_unknown_bot_is_named_with_those_that_exist():
    with pytest.raises(UnreadableError, match=r"“master”.*coach"):
        load_bot("master")
