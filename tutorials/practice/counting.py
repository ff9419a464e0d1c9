"""Count this hand, group by group."""

from random import Random
from typing import Final

from recorder.hands.groups import Hand
from recorder.hands.notation import format_hand
from recorder.scoring.partial_hand import count_so_far
from schemas.lesson_steps import CountHuStep
from schemas.messages import Message
from tutorials.grading import AnyTask
from tutorials.practice.hands import Stock, round_hand
from tutorials.practice.steps import lone_task, text

_FEW_GROUPS: Final = 3


def count(chance: Random, level: int) -> AnyTask:
    if level == 1:
        hand = _some_groups(chance)
        question = Message("Count these groups one by one. No 精 is doubled here. How many 胡?")
    else:
        melds = chance.randint(0, 1) if level == 2 else chance.randint(2, 4)
        hand = round_hand(chance, melds, wilds=level > 2, winning=chance.random() < 0.8)
        question = Message("Find the 主精, then count this hand group by group. How many 胡?")
    step = CountHuStep(id="count", kind="count_hu", text=text(question), hand=format_hand(hand))
    return lone_task(step)


def _some_groups(chance: Random) -> Hand:
    """Of which at least two score, so that there is something to add up."""
    while True:
        stock = Stock(chance, wilds=False)
        hand = Hand(tuple(card for _ in range(_FEW_GROUPS) for card in stock.group()))
        if sum(group.hu > 0 for group in count_so_far(hand).tally.groups) > 1:
            return hand
