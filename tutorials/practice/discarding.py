"""What would you discard?"""

from random import Random
from typing import Final

from recorder.hands.groups import FULL_SIZE
from recorder.hands.notation import format_hand
from recorder.solver.analysis import card_worth, distance, shape_distance
from schemas.lesson_steps import MoveStep
from tutorials.grading import AnyTask, MoveTask
from tutorials.practice.hands import outside, round_hand
from tutorials.practice.steps import lone_task

#: By level: the melds, the cards that the hand lacks of 圆, and the discards on the table.
_SETTINGS: Final = {1: (4, 1, 3), 2: (3, 2, 8), 3: (2, 3, 10)}
#: An exercise is worth setting if no more discards than this are right.
_MOST_RIGHT: Final = 3


def discard(chance: Random, level: int) -> AnyTask:
    melds, lacking, thrown = _SETTINGS[level]
    while True:
        hand = round_hand(chance, melds, wilds=level > 1, winning=True)
        rest = outside(hand)
        chance.shuffle(rest)
        for _ in range(lacking):
            hand = hand.remove(chance.choice(hand.cards)).add(rest.pop())
        # Players throw the cards that score nothing.
        seen = [card for card in rest if not card_worth(card)][:thrown]
        if shape_distance(hand, seen) == lacking == distance(hand, seen=seen):
            step = MoveStep(id="discard", kind="move", hand=format_hand(hand), seen=" ".join(seen))
            return lone_task(step)


def dullness(task: AnyTask) -> int:
    """0 if the right moves are few and all discards, as for every other topic's exercise."""
    if not isinstance(task, MoveTask):
        return 0
    right = task.answers()
    if any(move.type != "discard" for move in right):
        return FULL_SIZE
    return max(len(right) - _MOST_RIGHT, 0)
