from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from schemas.cards import CHARACTER, CHARACTERS, FACES, FLOWERED, is_red
from tutorials.faces.features import CLOSEST_TIPS, PORTRAITS
from tutorials.trainer import rounds
from tutorials.trainer.drills import DRILLS, REVIEW
from tutorials.trainer.memory import Memory
from tutorials.trainer.questions import choose_options
from tutorials.trainer.rounds import Answered, next_question, plan_round

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def memory_at(moment, cards=None):
    return Memory(cards or {}, moment, moment.replace(hour=0, minute=0) + timedelta(days=1))


def answered(memory, face, right=True, ms=4000, later=timedelta()):
    return memory_at(memory.now + later, memory.cards | {face: memory.after(face, right, ms)})


def play(drill, wrong=(), seed=0, memory=None, confusions=()):
    """The plan and its questions, with those numbered in `wrong` missed."""
    random = Random(seed)
    plan = plan_round(drill, memory or memory_at(NOON), confusions, random)
    history, questions = [], []
    for number in range(plan.length or 60):
        question = next_question(plan, history, questions[-1] if questions else None, random)
        right = number not in wrong
        chosen = next(each for each in question.options if (each == question.answer) == right)
        history.append(Answered(question.face, chosen, right))
        questions.append(question)
    return plan, questions


@pytest.mark.parametrize("drill", [*DRILLS.values(), REVIEW], ids=lambda drill: drill.id)
def test_every_question_has_exactly_one_right_option(drill):
    for seed in range(20):
        for question in play(drill, wrong={1, 5, seed}, seed=seed)[1]:
            assert question.options.count(question.answer) == 1
            assert len(set(question.options)) == len(question.options) in (2, 4)


def test_five_rounds_bring_in_all_28_faces():
    memory, met = memory_at(NOON), []
    for seed in range(5):
        plan, questions = play(DRILLS["name"], wrong={0, 1, 2, 3, 4}, seed=seed, memory=memory)
        met += plan.meet
        for question in questions:
            memory = answered(memory, question.face)
    assert met[:6] == list("上大人可知礼")
    assert sorted(met) == sorted(FACES) == sorted(memory.cards)
    assert play(DRILLS["name"], memory=memory)[0].meet == []


def test_a_missed_card_comes_back_with_what_it_was_taken_for():
    questions = play(DRILLS["upside-down"], wrong={2})[1]
    taken_for = next(option for option in questions[2].options if option != questions[2].face)
    assert questions[5].face == questions[2].face
    assert taken_for in questions[5].options


def test_the_tip_shrinks_with_right_answers_and_grows_after_a_miss():
    shown = [question.pictures[0].shown for question in play(DRILLS["tip"], wrong={7})[1]]
    assert shown == [0.8, 0.65, 0.52, 0.42, 0.33, 0.25, 0.25, 0.25, 0.33, 0.25, 0.25, 0.25]


def test_piles_grow_and_are_read_from_the_top():
    questions = play(DRILLS["pile"])[1]
    assert [(len(q.pictures), q.at) for q in questions] == [
        (size, at) for size in (3, 4, 5) for at in range(size)
    ]
    assert all(q.face == q.pictures[q.at].face for q in questions)


def test_the_kind_drill_has_all_four_answers():
    answers = {q.answer for seed in range(3) for q in play(DRILLS["kind"], seed=seed)[1]}
    assert answers == {"red", "black", "plain", "flowered"}


def test_a_duel_starts_from_the_closest_tips_and_then_follows_the_learner():
    assert tuple(play(DRILLS["duel"])[0].faces) in CLOSEST_TIPS
    plan, questions = play(DRILLS["duel"], confusions=[("上", "四")])
    assert {question.face for question in questions} == {"上", "四"}
    assert not rounds.tests_recall(plan, Answered("上", "上", True), [])
    assert rounds.tests_recall(plan, Answered("上", "四", False), [])


def test_a_review_asks_each_due_card_once_even_after_misses():
    memory = memory_at(NOON)
    for face in "孔化六十土":
        memory = answered(memory, face, right=False)
    questions = play(REVIEW, wrong={0, 1}, memory=memory)[1]
    assert sorted(question.face for question in questions) == sorted("孔化六十土")


@pytest.mark.parametrize("face", FACES)
def test_wrong_options_are_look_alikes_first(face):
    others = set(choose_options(face, [], Random(0))) - {face}
    twins = {flowered for flowered in FLOWERED if CHARACTER[flowered] == face}
    alike = set(PORTRAITS[face].look_alikes) | twins
    assert len(others & alike) == min(3, len(alike))
    assert all(is_red(other) == is_red(face) for other in others - alike)
    assert others - alike <= set(CHARACTERS)


def test_own_confusions_take_two_places_and_leave_one_to_a_look_alike():
    confusions = [("大", "四"), ("孔", "化"), ("二", "大"), ("大", "九")]
    assert set(choose_options("大", confusions, Random(0))) in (set("大四二人"), set("大四二七"))


@pytest.mark.parametrize("drill", [*DRILLS.values(), REVIEW], ids=lambda drill: drill.id)
def test_only_the_later_drills_vary_the_hand_and_a_pile_has_one(drill):
    questions = [question for seed in range(5) for question in play(drill, seed=seed)[1]]
    hands = [{picture.hand for picture in question.pictures} for question in questions]
    later = drill.id in ("upside-down", "tip", "pile", "duel", "sprint")
    assert set().union(*hands) == ({0, 1, 2} if later else {0})
    assert all(len(each) == 1 for each in hands)


def test_the_right_option_has_no_favourite_place():
    places = [choose_options("孔", [], Random(seed)).index("孔") for seed in range(400)]
    assert all(70 < places.count(place) < 130 for place in range(4))


def test_quicker_and_right_answers_are_put_off_for_longer():
    memory = answered(memory_at(NOON), "孔", later=timedelta(minutes=10))
    memory = answered(memory, "孔", later=timedelta(days=3))
    cases = [(False, 1000), (True, 9000), (True, 4000), (True, 1000)]
    dues = [memory.after("孔", right, ms).due for right, ms in cases]
    assert dues == sorted(set(dues))


def test_mastery_takes_more_than_one_sitting_and_a_miss_undoes_it():
    memory, levels = memory_at(NOON), []
    for _ in range(30):
        levels.append(memory.level("孔"))
        memory = answered(memory, "孔", ms=800, later=timedelta(minutes=1))
    assert list(dict.fromkeys(levels)) == ["new", "learning", "known"]
    assert memory.due == []
    memory = memory_at(memory.cards["孔"].due, memory.cards)
    assert memory.due == ["孔"]
    memory = answered(memory, "孔", ms=800)
    assert memory.level("孔") == "mastered"
    memory = answered(memory, "孔", right=False)
    assert (memory.level("孔"), memory.due) == ("learning", ["孔"])
