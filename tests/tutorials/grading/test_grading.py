"""Every right answer is accepted, and a wrong one is told its slip."""

from itertools import permutations

import pytest

from recorder.game.replay import state_after
from recorder.hands.notation import format_hand, parse_cards
from recorder.scoring.scorer import score
from schemas.cards import FACES
from schemas.errors import HuapaiError
from tests.tutorials.grading.samples import HAND, task

READY = "上大人 可知礼 化花三千 七十土 五五花五 二二二 八九子 知礼 上大"


def said(step, answer):
    verdict = step.grade(answer)
    return verdict.right, str(verdict.reply)


def piles(text):
    return [parse_cards(pile) for pile in text.split()]


@pytest.mark.parametrize("face", FACES)
def test_a_card_is_asked_among_four_and_a_miss_is_a_confusion(face):
    naming, finding = task("name_card", card=face), task("find_card", card=face)
    assert len(set(naming.options)) == 4 and naming.grade(face).right
    other = next(name for name in naming.options if name != face)
    assert naming.grade(other).confused == (face, other)
    assert [finding.grade(at).right for at in range(4)] == [f == face for f in finding.options]


@pytest.mark.parametrize(
    ("hand", "fields", "answer", "slip"),
    [
        (HAND, {}, 11, "before 主精 doubles it"),
        (HAND, {}, 22, "everything doubled"),
        (HAND, {}, 12, "with 三 doubled"),
        (HAND, {}, 20, "every 精 doubled"),
        (HAND, {}, 14, "without the flowers"),
        (HAND, {}, 16, "别杠 as a plain card"),
        (HAND, {}, 4, "without the 坎 of 五"),
        (HAND, {}, 99, "too many"),
        (HAND, {"ask": "points"}, 18, "That is the 胡"),
        (HAND, {"ask": "points"}, 2, "only at 22 胡"),
        (HAND, {"ask": "points", "rules": {"min_hu": 30}}, 1, "short of 30"),
        ("上大人 孔孔孔", {}, 1, "上大人 and 可知礼 count 1"),
        ("上大人", {}, 3, "1 in all"),
        ("孔乙己", {}, 1, "only 上大人 and 可知礼"),
        ("八花九子 七土", {}, 1, "flowers"),
        ("上大人 上大人 七土", {}, 2, "without the 口"),
        ("对:孔孔孔 对:二二二 对:四四四", {}, 0, "every 3 black 对"),
        ("对:大大大", {}, 2, "对 of 大 as a 坎"),
        ("大大大", {}, 1, "as black"),
        ("六六六", {}, 2, "as red"),
        ("五五五", {}, 3, "card by card"),
        ("五五五", {}, 2, "It is 精"),
        ("统:七七七花七", {}, 6, "as a 坎"),
    ],
)
def test_a_wrong_count_is_told_its_slip(hand, fields, answer, slip):
    right, reply = said(task("count_hu", hand=hand, **fields), answer)
    assert not right and slip in reply


@pytest.mark.parametrize(
    ("hand", "fields", "hu"),
    [
        (HAND, {}, 18),
        (HAND, {"ask": "points"}, 1),
        (HAND, {"on_discard": "五"}, 14),
        ("五五花五", {}, 6),
        ("五五花五", {"main_jing": "五"}, 12),
        ("上上上 上上", {}, 2),
        ("三三三 四四四 五五五", {}, 11),
        ("花五花五别杠", {"rules": {"wild_table": "high"}}, 9),
    ],
)
def test_the_count(hand, fields, hu):
    assert task("count_hu", hand=hand, **fields).answers() == [hu]


def test_a_real_winning_hand_is_counted_and_arranged_as_the_scorer_does(won_record):
    state = state_after(won_record.events, won_record.rules)
    hand = state.hand(state.winner)
    assert task("count_hu", hand=format_hand(hand)).grade(score(hand).hu).right
    arranging = task("arrange", hand=format_hand(hand), best=False)
    assert all(arranging.grade(answer).right for answer in arranging.answers())


def test_every_best_arrangement_is_right_in_any_order():
    step = task("arrange", hand="二三四五六 上大人")
    for way in ("二三四 五六 上大人", "四五六 三二 人上大"):
        assert all(step.grade(order).right for order in permutations(piles(way)))


@pytest.mark.parametrize(
    ("answer", "slip"),
    [
        ("三四五 三四五 三四五", "counts 6 胡 and the best counts 11"),
        ("三三三 四四四", "Still in no group"),
        ("三三四 三四四 五五五", "two are alike"),
        ("三三三 四四 四五 五五", "3 口"),
        ("三三三四四四 五五五", "three cards"),
    ],
)
def test_a_wrong_arrangement_is_told_its_slip(answer, slip):
    right, reply = said(task("arrange", hand="三三三四四四五五五"), piles(answer))
    assert not right and slip in reply


def test_an_arrangement_keeps_the_cap():
    step = task("arrange", hand="五五五花五花五别杠 四六", best=False)
    assert "at most 5" in said(step, piles("五五五 花五花五别杠 四六"))[1]
    assert step.grade(piles("五五五 花五花五 四别杠六")).right


@pytest.mark.parametrize(
    ("group", "picked", "right", "words"),
    [
        ("ju", "人大上", True, "right"),
        ("ju", "化别杠千", True, "right"),
        ("ju", "上大别杠", False, "别杠 stands only"),
        ("ju", "上大孔", False, "needs 人, and you took 孔"),
        ("ju", "孔孔孔", False, "a 坎, not a 句"),
        ("ju", "上孔千", False, "no two"),
        ("kou", "上人", True, "right"),
        ("kou", "孔孔", True, "right"),
        ("kou", "上孔", False, "not a pair"),
        ("kan", "上大人", False, "a 句, not a 坎"),
        ("kan", "孔孔上", False, "not all one character"),
    ],
)
def test_picking_a_group(group, picked, right, words):
    step = task("pick_group", hand="上大人孔孔孔化千别杠", group=group)
    verdict, reply = said(step, parse_cards(picked))
    assert verdict == right and words in reply


def test_the_main_jing_takes_a_true_tie_and_explains_a_false_one():
    assert task("main_jing", hand="化三千 七十土").answers() == ["三", "七"]
    unequal = task("main_jing", hand="化花三千 七十土")
    assert "scores more" in said(unequal, "七")[1] and "no 五" in said(unequal, "五")[1]
    assert "melds" in said(task("main_jing", hand="化三千 对:五五五"), "三")[1]
    assert task("main_jing", hand="化花三千 七十土 七").answers() == ["七"]
    by_score = task("main_jing", hand="化花三千 七十土 七", rules={"main_jing": "best_score"})
    assert by_score.answers() == ["三"]


def test_equally_good_discards_are_all_right():
    step = task("move", hand="上大人 上大人 化花三千 七十土 五五花五 二二二 四四四 八八八 可 礼")
    assert step.grade({"type": "discard", "card": "可"}).right
    assert step.grade({"type": "discard", "card": "礼"}).right
    right, reply = said(step, {"type": "discard", "card": "花五"})
    assert not right and "五" in reply


def test_a_worked_move_lists_the_other_discards_as_one_and_then_says_why():
    hand = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 六六 孔"
    worked = task("move", hand=hand).worked()
    answer, why = str(worked.text).split("\n\n")
    assert answer.startswith("The move: **Discard 二**. Also right: discarding 孔, ")
    assert answer.lower().count("discard") == 2 and "孔" in why and "二" in why
    assert [plan.action.card for plan in worked.plans] == ["二", "孔"]


def test_a_teacher_accepts_more_and_writes_replies():
    throw = {"type": "discard", "card": "花五"}
    replies = [{"answer": {"type": "discard", "card": "二"}, "text": {"en": "Keep {the} 坎."}}]
    step = task("move", hand=f"{READY} 孔", accept=[throw], replies=replies)
    assert step.grade(throw).right and step.grade({"type": "discard", "card": "孔"}).right
    assert said(step, replies[0]["answer"]) == (False, "Keep {the} 坎.")
    assert task("move", hand=f"{READY} 孔").grade(replies[0]["answer"]).plans
    assert not step.grade(replies[0]["answer"]).plans
    only = task("move", hand=f"{READY} 孔", accept=[throw], only_accepted=True)
    assert only.worked().answer == throw
    assert not only.grade({"type": "discard", "card": "孔"}).right


def test_a_choice_of_several_wants_them_all():
    options = [{"text": {"en": name}, "right": name != "c"} for name in "abc"]
    several, single = task("choice", options=options, several=True), task("choice", options=options)
    assert several.grade([1, 0]).right and "1 more" in said(several, [0])[1]
    assert [single.grade([at]).right for at in range(3)] == [True, True, False]
    with pytest.raises(HuapaiError):
        single.grade([0, 1])


def test_a_game_is_judged_by_its_goal(won_record):
    records, events = {"r": won_record.model_dump(mode="json")}, won_record.events
    winner, hu = events[-1].seat, events[-1].hu

    def judged(upto=None, events=events, **fields):
        step = task("play", records, **{"record": "r", "seat": winner} | fields)
        verdict = step.judge_game(events[:upto])
        return verdict and verdict.right

    assert judged() and judged(hu=hu) and judged(goal="ready", upto=-1)
    assert judged(upto=-1) is None and judged(goal="ready", upto=1) is None
    assert judged(hu=hu + 1) is False
    by_a_bot = (*events[:-1], events[-1].model_copy(update={"auto": "trustee"}))
    assert judged(events=by_a_bot) is False and judged(events=by_a_bot, goal="ready")
    assert judged(seat=(winner + 1) % 3) is False and judged(seat=(winner + 1) % 3, goal="finish")
    at, meld = next((at, e) for at, e in enumerate(events) if e.type in ("dui", "zhao", "tong"))
    assert judged(seat=meld.seat, goal=meld.type, upto=at + 1)
    assert judged(seat=meld.seat, goal=meld.type, upto=at) is None
