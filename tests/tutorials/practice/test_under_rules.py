"""Practice under any mix of house rules."""

from itertools import product
from random import Random

import pytest

from recorder.hands.notation import parse_hand
from recorder.scoring.scorer import score
from recorder.solver import analysis
from schemas.errors import IllegalError
from schemas.rules import PRESETS, Rules
from tests.tutorials.grading.samples import wrong_answers
from tests.tutorials.rule_mixes import mixes
from tutorials.practice import LEVELS, TOPICS, bot_game, bot_puzzle, exercise, puzzle, why_not_set


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(mixes(12))))
def test_every_level_sets_a_legal_hand_whose_answer_is_the_engines(seed, rules):
    for topic, level in product(TOPICS, LEVELS):
        if why_not_set(topic, level, rules):
            assert (topic, level) == ("waits", 3) and rules.min_hu < 17
            continue
        task = exercise(topic, level, seed, rules)
        hand = parse_hand(task.step.hand, rules=rules)
        assert task.rules == rules and task.grade(task.worked().answer).right
        if topic == "round":
            assert task.step.options[0].right == score(hand, rules).round
        elif topic == "waits":
            right = {each.text.zh.partition("]]")[2] for each in task.step.options if each.right}
            assert right == {wait.card for wait in analysis.waits(hand, rules)} != set()
        elif topic == "count" and level > 1:
            assert task.answers() == [score(hand, rules).hu] and wrong_answers(task)
        elif topic == "discard":
            assert {move.type for move in task.answers()} == {"discard"}


def test_a_level_that_the_rules_leave_no_use_for_says_so():
    with pytest.raises(IllegalError, match="nearly always has enough"):
        exercise("waits", 3, 0, Rules(min_hu=0))


def test_a_puzzle_for_two_has_one_right_move_though_its_points_are_large():
    rules = PRESETS["five_jing"].model_copy(update={"seats": 2})
    seed, event = bot_puzzle(Random(0), rules)
    task = puzzle(bot_game(seed, rules), event)
    assert task.view.rules == rules and len(task.answers()) == 1
