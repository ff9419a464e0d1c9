"""The "What would you discard?" exercise."""

from random import Random
from typing import Final

from recorder.hands.groups import FULL_SIZE
from recorder.hands.notation import format_hand
from recorder.solver.analysis import card_worth, distance, shape_distance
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
            return single_step_task(step, rules)


def ambiguity(task: AnyTask) -> int:
    """How poor a question this is, from 0 (good) up. Other topics' exercises always get 0.

    A good one has few right moves, and all of them are discards.
    """
    if not isinstance(task, MoveTask):
        return 0
    right = task.answers()
    if any(move.type != "discard" for move in right):
        return FULL_SIZE
    return max(len(right) - _MOST_RIGHT, 0)
