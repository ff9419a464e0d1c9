"""Puzzles from recorded games: positions in which one move is clearly best."""

from functools import lru_cache
from random import Random
from typing import Final

from recorder.bots.self_play import play_game
from recorder.game.replay import states
from recorder.game.view import view
from recorder.review import judge
from schemas.errors import IllegalError
from schemas.lesson_steps import MoveStep
from schemas.messages import Message
from schemas.record import Record
from schemas.rules import DEFAULT_RULES, Rules
from tutorials.grading import AnyTask
from tutorials.practice.tasks import single_step_task

#: How many seeds of bot games supply puzzles, once a learner's own games have run out.
BOT_GAMES: Final = 10_000
#: Nearly every game has a puzzle, unless the rules let hardly anybody win.
_GAMES_SEARCHED: Final = 8


def puzzle(record: Record, event: int) -> AnyTask:
    """Asks for the move at index `event`. Presenting it raises HuapaiError if that is no move."""
    return single_step_task(
        MoveStep(id="puzzle", kind="move", record="game", event=event - 1),
        record.rules,
        game=record,
    )


@lru_cache(maxsize=256)
def bot_game(seed: int, rules: Rules = DEFAULT_RULES) -> Record:
    return play_game(["beginner"] * rules.seats, seed, rules)


def bot_puzzle(rng: Random, rules: Rules = DEFAULT_RULES) -> tuple[int, int]:
    """The seed of a game between beginner bots, and an event where one missed a clear best move."""
    for _ in range(_GAMES_SEARCHED):
        record = bot_game(seed := rng.randrange(BOT_GAMES), rules)
        tables = list(zip(states(record), record.events[1:], strict=False))
        rng.shuffle(tables)
        for state, event in tables:
            seen = view(state, state.actor)
            if len(seen.actions) < 2:
                continue
            judgement = judge(seen)
            if judgement.clearly_best and event != judgement.best.action:
                return seed, len(state.events)
    raise IllegalError(
        Message("No puzzle was found: under these rules one move is seldom clearly the best.")
    )
