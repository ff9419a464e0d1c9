"""The "What would you discard?" exercise."""

from random import Random
from typing import Final, cast

from recorder.hands.notation import format_hand
from recorder.review.grades import loses_points
from recorder.solver.analysis import card_worth, distance, shape_distance
from schemas.lesson_parts import Move
from schemas.lesson_steps import MoveStep
from schemas.rules import Rules
from tutorials.grading import AnyTask, MoveTask
from tutorials.practice.random_hands import cards_outside, round_hand
from tutorials.practice.tasks import single_step_task

#: By level: the number of melds, the hand's distance from 圆, and the number of visible discards.
_LEVELS: Final = {1: (4, 1, 3), 2: (3, 2, 8), 3: (2, 3, 10)}
#: An exercise is worth setting if no more discards than this are right.
_MOST_RIGHT: Final = 3


def discard(rng: Random, level: int, rules: Rules) -> AnyTask:
    """Every right move is a discard. The coach is asked only if the hand allows a 统 or 泛."""
    task = _position(rng, level, rules)
    # Stored ids rest on the first draw, so it is kept even where a 统 or 泛 is a wrong choice.
    if _only_discards(task.legal_moves()) or _only_discards_keep_points(task):
        return task
    while not _only_discards(task.legal_moves()):
        task = _position(rng, level, rules)
    return task


def _only_discards(moves: list[Move]) -> bool:
    return all(move.type == "discard" for move in moves)


def _only_discards_keep_points(task: MoveTask) -> bool:
    """Stored ids rest on this test, so it goes by points alone. It is stricter than the grades."""
    ranked = task.judgement.candidates
    return all(each.action.type == "discard" or loses_points(each, ranked[0]) for each in ranked)


def _position(rng: Random, level: int, rules: Rules) -> MoveTask:
    melds, lacking, thrown = _LEVELS[level]
    while True:
        hand = round_hand(rng, rules, melds, wilds=level > 1, winning=True)
        rest = cards_outside(hand, rules)
        rng.shuffle(rest)
        for _ in range(lacking):
            hand = hand.remove(rng.choice(hand.cards)).add(rest.pop())
        # The visible discards are cards that score nothing, as they would be in a real game.
        seen = [card for card in rest if not card_worth(card, rules)][:thrown]
        if shape_distance(hand, seen, rules) == lacking == distance(hand, rules, seen):
            step = MoveStep(id="discard", kind="move", hand=format_hand(hand), seen=" ".join(seen))
            return cast(MoveTask, single_step_task(step, rules))


def ambiguity(task: AnyTask) -> int:
    """How many right moves it has too many, to be a good question. 0 for other topics."""
    return max(len(task.answers()) - _MOST_RIGHT, 0) if isinstance(task, MoveTask) else 0
