"""Steps and lesson files under the rules of other tables."""

import json
import re
from random import Random

import pytest

from recorder.bots.self_play import play_game
from recorder.hands.notation import format_hand
from recorder.scoring.scorer import score
from schemas.errors import HuapaiError
from schemas.rules import PRESETS, Rules
from tests.tutorials.grading.samples import HAND, lesson_file
from tests.tutorials.rule_mixes import mixes
from tutorials.course import RULES_TAUGHT, built_in_lessons
from tutorials.drafting.attachments import new_lesson
from tutorials.grading import check_lesson, lesson_from_json, read_lesson, task_of, write_lesson
from tutorials.practice.random_hands import round_hand

#: 21 胡 as it lies. With the 五 as the 统 and the 土 in the hand, 30.
REGROUPS = "上大人 可知礼 化三千 八九子 孔乙己 二三四 五五花五 五七 统:土土土土"


def lesson_under(rules, kind, **step):
    return lesson_from_json(lesson_file({"kind": kind} | step, version=2, rules=rules))


def task(rules, kind, **step):
    lesson = lesson_under(rules, kind, **step)
    return task_of(lesson, lesson.steps[0])


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(mixes(20))))
def test_every_step_on_a_hand_agrees_with_the_scorer(seed, rules):
    chance = Random(seed)
    for _ in range(4):
        hand = round_hand(chance, rules, chance.randint(1, 4), wilds=True)
        typed, result, stated = format_hand(hand), score(hand, rules), rules.stated
        for ask, right in (("hu", result.hu), ("points", result.points)):
            counting = task(stated, "count_hu", hand=typed, ask=ask)
            verdicts = {n: counting.grade(n) for n in range(max(right - 6, 0), right + 7)}
            assert [n for n, verdict in verdicts.items() if verdict.right] == [right]
            said = [*counting.hints(), *(verdict.reply for verdict in verdicts.values())]
            assert not re.search("[a-z]", "".join(each.render("zh") for each in said))
        assert task(stated, "text", hand=typed, scored=True).shown()["score"]["hu"] == result.hu
        arranging = task(stated, "arrange", hand=typed)
        assert arranging.worked().score["hu"] == result.hu
        assert all(arranging.grade(answer).right for answer in arranging.answers()[:5])
        if result.tally.main_jing:
            assert task(stated, "main_jing", hand=typed).grade(result.tally.main_jing).right


@pytest.mark.parametrize(
    ("rules", "step", "answer", "reply"),
    [
        ({"jing": "five"}, {"hand": "九九花九"}, 2, "乙 and 九 too"),
        ({"wild_table": "highest"}, {"hand": "花五别杠别杠"}, 8, "Highest"),
        ({"black_dui_bonus": False}, {"hand": "对:二二二 对:土土土 对:十十十"}, 1, "Add nothing"),
        ({"regroup_tong": True}, {"hand": REGROUPS}, 21, "as they lie"),
        ({"points": "per_hu"}, {"hand": HAND, "ask": "points"}, 1, "一胡一分"),
        ({"points": "round_up"}, {"hand": HAND, "ask": "points"}, 18, "Now turn it into points"),
        ({"points": "per_hu", "min_hu": 19}, {"hand": HAND, "ask": "points"}, 18, "short of 19"),
    ],
)
def test_a_count_by_another_tables_habit_is_named(rules, step, answer, reply):
    verdict = task(rules, "count_hu", **step).grade(answer)
    assert not verdict.right and reply in str(verdict.reply)


def test_no_box_is_offered_for_a_bonus_that_the_rules_do_not_give():
    hand = "对:二二二 对:土土土 对:十十十"
    shown = (task({"black_dui_bonus": on}, "count_hu", hand=hand).shown() for on in (True, False))
    assert [each["bonus_possible"] for each in shown] == [True, False]


def test_groups_are_shown_as_laid_again_and_loose_cards_as_they_lie():
    def melds(kind, **step):
        shown = task({"regroup_tong": True}, kind, hand=REGROUPS, **step).shown()
        return "".join(shown["melds"][0]["cards"]), shown["laid_again"]

    assert melds("count_hu") == melds("arrange") == ("五五五花五", True)
    assert melds("count_hu", grouped=False) == ("土土土土", False)
    assert task({"regroup_tong": True}, "count_hu", hand=REGROUPS).answers() == [30]


def test_nine_is_an_answer_only_under_five_jing():
    assert task({"jing": "five"}, "main_jing", hand="九九花九 三四五").answers() == ["九"]
    with pytest.raises(HuapaiError, match="only under 五精"):
        task({}, "main_jing", hand="九九花九 三四五").grade("九")


@pytest.mark.parametrize(
    ("rules", "step", "fault"),
    [
        ({"wilds": 0}, {"hand": HAND}, "别杠"),
        ({"max_dui": 0}, {"hand": HAND}, "max_dui"),
        ({"hidden_wild": True}, {"hand": "对:五五别杠"}, "hidden_wild"),
        ({}, {"hand": "九九九", "main_jing": "九"}, "jing"),
    ],
)
def test_what_the_rules_forbid_is_refused_by_name(rules, step, fault):
    (found,) = check_lesson(lesson_under(rules, "count_hu", **step))
    assert fault in str(found.message)


def test_a_step_on_a_record_has_its_seats_and_its_limits():
    record = play_game(["greedy"] * 2, 1, Rules(seats=2, max_dui=0))
    steps = [
        {"id": "sound", "kind": "play", "seat": 1},
        {"id": "third", "kind": "play", "seat": 2},
        {"id": "watch", "kind": "walk", "seat": 2},
        {"id": "dui", "kind": "play", "goal": "dui"},
    ]
    lesson = new_lesson(
        title={"en": "Two"}, steps=[s | {"record": "g"} for s in steps], records={"g": record}
    )
    assert [fault.step for fault in check_lesson(lesson)] == ["third", "watch", "dui"]
    assert "against a bot" in str(task_of(lesson, lesson.steps[0]).text)
    assert json.loads(write_lesson(lesson))["version"] == 2


@pytest.mark.parametrize("rules", mixes(6))
def test_a_file_is_of_version_2_only_if_some_rules_in_it_need_that(rules):
    step = {"id": "a", "kind": "text"}
    for lesson in (
        new_lesson(rules=rules),
        new_lesson(steps=[step | {"rules": rules}]),
        new_lesson(rules=PRESETS["jingzhou"]).model_copy(update={"rules": rules}),
    ):
        text = write_lesson(lesson)
        assert json.loads(text)["version"] == lesson.model_dump()["version"] == rules.format_version
        assert rules.stated in [each.stated for each in read_lesson(text).all_rules]


def test_version_1_keeps_a_name_that_has_since_become_a_rule_and_does_not_apply_it():
    step = {"kind": "count_hu", "hand": "九九花九", "rules": {"jing": "five"}}
    file = lesson_file(step, rules={"points": 3, "haidi": True})
    lesson = lesson_from_json(file)
    assert task_of(lesson, lesson.steps[0]).answers() == [2]
    assert lesson.unknown_rules == ["points", "haidi", "jing"]
    assert json.loads(write_lesson(lesson)) == file


def test_each_course_lesson_names_the_rules_that_would_change_its_answers():
    assert list(RULES_TAUGHT) == list(built_in_lessons())
    changes = {name: value for rules in mixes(0) for name, value in rules.model_dump().items()}
    for name, value in (changes | {"min_hu": 21, "wilds": 0, "wild_table": "highest"}).items():
        for key, lesson in built_in_lessons().items():
            other = lesson.model_copy(update={"rules": Rules(**{name: value})})
            for step in lesson.steps:
                if step.kind in ("count_hu", "main_jing", "arrange", "pick_group"):
                    same = answers(lesson, step) == answers(other, step)
                    assert same or name in RULES_TAUGHT[key], (key, step.id, name)


def answers(lesson, step):
    try:
        return task_of(lesson, step).answers()
    except HuapaiError:
        return None


def test_the_box_for_the_bonus_comes_only_with_three_black_dui():
    hands = ("对:二二二 对:六六六 对:九九花九", "对:二二二 对:可可可 对:七七七")
    shown = (task({}, "count_hu", hand=hand).shown() for hand in hands)
    assert [each["bonus_possible"] for each in shown] == [True, False]
