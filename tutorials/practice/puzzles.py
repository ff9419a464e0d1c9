"""Puzzles from recorded games: positions in which one move is clearly best."""

from functools import lru_cache
from random import Random
from typing import Final

from recorder.bots.self_play import play_game
from recorder.game.replay import states
from recorder.game.view import view
from recorder.review import judge
from schemas.lesson_steps import MoveStep
from schemas.record import Record
from tutorials.grading import AnyTask
from tutorials.practice.steps import lone_task

#: How many bots' games there are to mine, for a learner who has none of their own left.
BOT_GAMES: Final = 10_000


def puzzle(record: Record, event: int) -> AnyTask:
    """The decision that wrote `event`. Presenting it raises a HuapaiError if there was none."""
    return lone_task(
        MoveStep(id="puzzle", kind="move", record="game", event=event - 1), game=record
    )


@lru_cache(maxsize=256)
def bot_game(seed: int) -> Record:
    return play_game(["beginner"] * 3, seed)


def bot_puzzle(chance: Random) -> tuple[int, int]:
    """The seed of a game between beginners, and an event at which one missed the clear best."""
    while True:
        record = bot_game(seed := chance.randrange(BOT_GAMES))
        tables = list(zip(states(record), record.events[1:], strict=False))
        chance.shuffle(tables)
        for state, event in tables:
            seen = view(state, state.actor)
            if len(seen.actions) < 2:
                continue
            judgement = judge(seen)
            if judgement.clearly_best and event != judgement.best.action:
                return seed, len(state.events)
