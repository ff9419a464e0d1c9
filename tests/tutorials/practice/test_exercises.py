import re
from random import Random

import pytest

from recorder.hands.notation import parse_hand
from recorder.scoring.scorer import score
from recorder.solver import analysis
from tutorials.practice import LEVELS, TOPICS, bot_game, bot_puzzle, exercise, fresh_seed, puzzle


def wrong_answer(task):
    if task.step.kind == "count_hu":
        return task.answers()[0] + 1
    if task.step.kind == "choice":
        return [next(at for at, option in enumerate(task.step.options) if not option.right)]
    return next(move for move in task.legal_moves() if move not in task.answers()).model_dump()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("topic", TOPICS)
def test_an_exercise_accepts_its_answer_and_replies_to_a_wrong_one(topic, level):
    chance, hands = Random(0), set()
    for _ in range(3 if topic == "discard" else 15):
        task = exercise(topic, level, fresh_seed(topic, level, chance))
        task.check()
        assert task.grade(task.worked().answer).right
        verdict = task.grade(wrong_answer(task))
        assert not verdict.right and not re.search("[a-z]", verdict.reply.render("zh"))
        assert task.hints() and task.step.hand not in hands
        hands.add(task.step.hand)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_seed_makes_the_same_exercise_again(topic):
    assert exercise.__wrapped__(topic, 2, 7).step == exercise.__wrapped__(topic, 2, 7).step


@pytest.mark.parametrize("level", LEVELS)
def test_the_right_options_are_the_solvers_waits(level):
    for seed in range(15):
        step = exercise("waits", level, seed).step
        right = {option.text.zh.partition("]]")[2] for option in step.options if option.right}
        assert right == {wait.card for wait in analysis.waits(parse_hand(step.hand))} != set()


@pytest.mark.parametrize("level", LEVELS)
def test_hands_are_round_and_not_round_as_the_scorer_finds(level):
    steps = [exercise("round", level, seed).step for seed in range(20)]
    answers = [step.options[0].right for step in steps]
    assert answers == [score(parse_hand(step.hand)).round for step in steps]
    assert set(answers) == {True, False}


def test_a_bots_puzzle_has_one_right_move_which_the_bot_missed():
    seed, event = bot_puzzle(Random(0))
    task = puzzle(bot_game(seed), event)
    assert len(task.answers()) == 1
    assert task.judgement.verdict(bot_game(seed).events[event]).is_mistake
