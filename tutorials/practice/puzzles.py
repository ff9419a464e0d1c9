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
from schemas.rules import DEFAULT_RULES
from tutorials.grading import AnyTask
from tutorials.practice.tasks import single_step_task

#: How many seeds of bot games supply puzzles, once a learner's own games have run out.
BOT_GAMES: Final = 10_000


def puzzle(record: Record, event: int) -> AnyTask:
    """Asks for the move at index `event`. Presenting it raises HuapaiError if that is no move."""
    return single_step_task(
        MoveStep(id="puzzle", kind="move", record="game", event=event - 1),
        DEFAULT_RULES,
        game=record,
    )


@lru_cache(maxsize=256)
def bot_game(seed: int) -> Record:
    return play_game(["beginner"] * len(DEFAULT_RULES.setup.seats), seed, DEFAULT_RULES)


def bot_puzzle(rng: Random) -> tuple[int, int]:
    """The seed of a game between beginner bots, and an event where one missed a clear best move."""
    while True:
        record = bot_game(seed := rng.randrange(BOT_GAMES))
        tables = list(zip(states(record), record.events[1:], strict=False))
        rng.shuffle(tables)
        for state, event in tables:
            seen = view(state, state.actor)
            if len(seen.actions) < 2:
                continue
            judgement = judge(seen)
            if judgement.clearly_best and event != judgement.best.action:
                return seed, len(state.events)
