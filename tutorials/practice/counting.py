"""The "Count this hand" exercise: adding up a hand's 胡, group by group."""

from random import Random
from typing import Final

from recorder.hands.groups import Hand
from recorder.hands.notation import format_hand
from recorder.scoring.partial_hand import count_so_far
from schemas.cards import CHARACTER, WILD
from schemas.lesson_steps import CountHuStep
from schemas.messages import Message
from schemas.rules import Rules
from tutorials.grading import AnyTask
from tutorials.practice.random_hands import MANY_HU, RemainingDeck, round_hand
from tutorials.practice.tasks import bilingual, single_step_task

_FEW_GROUPS: Final = 3


def count(rng: Random, level: int, rules: Rules) -> AnyTask:
    if level == 1:
        hand = _some_groups(rng, rules)
        question = Message("Count these groups one by one. No 精 is doubled here. How many 胡?")
    else:
        hand = _whole_hand(rng, level, rules)
        question = Message("Find the 主精, then count this hand group by group. How many 胡?")
    step = CountHuStep(
        id="count", kind="count_hu", text=bilingual(question), hand=format_hand(hand)
    )
    return single_step_task(step, rules)


def _whole_hand(rng: Random, level: int, rules: Rules) -> Hand:
    """A 圆 hand that has a 主精 to find and, at level 3, a 别杠 if the deck has one."""
    while True:
        melds = rng.randint(0, 1) if level == 2 else rng.randint(2, 4)
        winning = rng.random() < 0.8 and (melds > 0 or rules.min_hu <= MANY_HU)
        hand = round_hand(rng, rules, melds, wilds=level > 2, winning=winning)
        has_jing = any(CHARACTER[card] in rules.setup.jing for card in hand.all_cards)
        if WILD in hand.all_cards or (has_jing and (level == 2 or not rules.wilds)):
            return hand


def _some_groups(rng: Random, rules: Rules) -> Hand:
    """A few random groups, of which at least two score, so that there is something to add up."""
    while True:
        deck = RemainingDeck(rng, rules, wilds=False)
        hand = Hand(tuple(card for _ in range(_FEW_GROUPS) for card in deck.group()))
        if sum(group.hu > 0 for group in count_so_far(hand, rules).tally.groups) > 1:
            return hand
