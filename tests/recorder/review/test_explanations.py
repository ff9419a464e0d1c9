"""Explanations in positions from real games, where a wrong cause once slipped in."""

import pytest

from recorder.bots.self_play import play_game
from recorder.game.position import Position, position_view
from recorder.game.replay import state_at
from recorder.game.view import view
from recorder.hands.notation import parse_cards, parse_hand
from recorder.review import judge
from recorder.review.plan_json import plans_json
from recorder.review.plan_text import plan_lines
from schemas.events import Discard, MakeMeld, Pass
from schemas.rules import PRESETS, Rules
from tests.recorder.review.test_claims import check_verdict
from tests.recorder.review.test_reasons import position

SIX_GROUPS = "上大人 可知礼 化三千 七十土 八九子 孔乙己"


def explained(hand, seen, wall, card):
    judgement = judge(position_view(Position(parse_hand(hand), seen=parse_cards(seen), wall=wall)))
    verdict = judgement.verdict(Discard(seat=0, card=card))
    check_verdict(judgement, verdict)
    return verdict


@pytest.mark.parametrize(
    ("hand", "seen", "wall", "card", "english", "chinese"),
    [
        pytest.param(
            "上人人人可可孔己化千千千子子三花五六六六十十十别杠 对:上上上",
            "大大大孔乙化化化土子二九九花九", 31, "三",
            "Throwing 三 splits 化三, which one more 千 would complete while 千千千 stays whole. "
            "The coach prefers throwing 上: 25 cards can bring you closer rather than 14; "
            "only then can 千, 三, 四 help.",
            "“千千千”也不用动",
            id="a card that is held is not missing",
        ),
        pytest.param(
            "上大人可知知礼礼礼孔乙己化千五花五七八花九别杠 对:子子子 统:四四四四",
            "上上人孔孔化化化千千千土土土子二六六七七花七八八九花九别杠", 11, "礼",
            "Throwing 礼 breaks up your 坎 礼礼礼 (2 胡).", "拆了“礼礼礼”这一坎",
            id="the 坎 that is broken is named",
        ),
        pytest.param(
            "上人人人可可孔己化千千千花五六六六十十十别杠 对:上上上 对:子子子",
            "大大大孔乙化化化土子二三三花三九九花九", 31, "花五",
            "splits the pair 花五别杠 (别杠 as 五), which a third 五", "别杠当五",
            id="a 别杠 is said to stand for its card",
        ),
        pytest.param(
            "大大花乙己己己千千土二花三六六六花七八八十别杠别杠 对:上上上 对:九九花九",
            "上人人人可礼礼孔孔孔孔化化化化化千土土土土子子子子二二四四四四花五十十", 8, "六",
            "splits your 坎 花三别杠别杠 (16 胡, or 32 as a 统)", "26 胡而不是 20 胡",
            id="a win of half the worth is not blamed on 1 胡",
        ),
        pytest.param(
            "大大礼己己己化化千二花三四花五六六六八八九花九十十别杠 对:上上上", "", 36, "花五",
            "33 cards can bring you closer, but after throwing 花五 only 大, 花三, 别杠 (5 unseen)",
            "拆了对子“花五别杠”",
            id="fewer cards are blamed on a group, not on 胡",
        ),
        pytest.param(
            "大大礼己己己化化千二花三四六六六八八九花九十十别杠别杠 对:上上上",
            "孔子花五", 33, "礼",
            "Throwing 礼 keeps the richer hand just as near (23 胡, 2 cards to go)", "打礼也行",
            id="a discard is not blamed for a 坎 that the player can keep",
        ),
        pytest.param(
            "知孔孔化化千三三三花三花三四五五花五六六七八九 对:二二二 对:十十十",
            "上大大大人知知知礼礼礼礼土土土子子子四四四四", 21, "九",
            "Throwing 九 splits 八九; it also puts off the 统 of 三.", "九先留着",
            id="a bad discard costs more than the 统 that is put off",
        ),
        pytest.param(
            "上上人人知知知礼乙花乙化化土子二二三五六六七花七八十别杠别杠",
            "可可礼礼礼土四", 32, "礼",
            "Throwing 礼 keeps the richer hand just as near", "小牌能和时得放过",
            id="a card that the coach's hand does not need is not said to spoil it",
        ),
        pytest.param(
            "上大人人可知礼乙千千千二二四七花七花七九十别杠 招:土土土土 对:孔孔孔",
            "知化子子子六六八八八", 27, "人",
            "such as 21 胡, unless you make the 统 of 七 later", "小得多（比如 21 胡）",
            id="a cheap 听牌 is set against the 统 that it leaves out",
        ),
        pytest.param(
            "大大乙花乙己己己千千土二花三六六花七八八十别杠别杠 对:上上上 对:九九花九",
            "上人人人人可礼礼孔孔孔孔化化化化化千土土土土子子子子二二二二四四四四五花五六十十十",
            2, "别杠", "This hand is all but hopeless", "基本没希望了",
            id="a hopeless hand is called so",
        ),
    ],
)  # fmt: skip
def test_a_discard_is_told_its_true_cause(hand, seen, wall, card, english, chinese):
    text = explained(hand, seen, wall, card).text
    assert english in str(text) and chinese in text.render("zh")


def test_a_near_best_move_names_the_better_and_does_not_belittle_the_gap():
    hand = "知知礼礼孔乙乙己土土二花三四四五花七八花九别杠 对:大大大 对:化化化"
    verdict = judge(position(hand, "上上上孔二九九花九", "土")).verdict(Pass(seat=0))
    assert str(verdict.text).endswith(
        "The coach prefers the 对 of 土: 17 cards can bring you closer, but after passing only "
        "知, 礼 (6 unseen)."
    )


@pytest.mark.parametrize(
    ("rest", "quick", "rich"), [("二四 六六 孔", "孔", "二"), ("二三四 子二", "二", "孔")]
)
def test_the_quickest_and_the_richest_are_both_shown_whichever_is_played(rest, quick, rich):
    for card in (quick, rich):
        verdict = explained(f"{SIX_GROUPS} 五花五别杠 {rest}", "", 36, card)
        assert str(verdict.text).startswith(f"Throwing {quick} is quicker, but ")
        assert f"The coach prefers throwing {rich}, slower but richer: " in str(verdict.text)
        merits = {plan.action.card: plan.merit for plan in verdict.plans}
        assert merits == {quick: "quicker", rich: "richer"}


@pytest.fixture(scope="module")
def broken_kan():
    hand = "上大人可知知礼礼礼孔乙己化千五花五七八花九别杠 对:子子子 统:四四四四"
    return explained(hand, "上上人孔孔化化化千千千土土土子二六六七七花七八八九花九别杠", 11, "礼")


def test_plans_mark_what_is_missing_and_what_differs(broken_kan):
    mine, my_groups, theirs, their_groups = plan_lines(plans_json(broken_kan.plans), str)
    assert mine.startswith("You: throwing 礼 · 21 胡 · 1 card to go · ")
    assert theirs.startswith("Coach: throwing 可 · 23 胡 · 1 card to go · ")
    shared = "七八花九 上大人 五花五别杠 孔乙己 化千 统:四四四四 对:子子子"
    assert my_groups == f"  *[可]知礼 *可知礼 {shared}"
    assert their_groups == f"  *知知[知] *礼礼礼 {shared}"


def test_a_learner_who_tries_again_is_shown_nothing_of_the_better_move(broken_kan):
    assert str(broken_kan.objection) == "Throwing 礼 breaks up your 坎 礼礼礼 (2 胡)."
    (plan,) = broken_kan.own_plans
    assert plan.role == "played" and not any(group.differs for group in plan.groups)


def test_the_checks_catch_a_false_figure_and_a_false_plan(broken_kan):
    hand = parse_hand("上大人可知知礼礼礼孔乙己化千五花五七八花九别杠 对:子子子 统:四四四四")
    seen = parse_cards("上上人孔孔化化化千千千土土土子二六六七七花七八八九花九别杠")
    judgement = judge(position_view(Position(hand, seen=seen, wall=11)))
    (first, second), (mine, theirs) = broken_kan.reason, broken_kan.plans
    for false in (
        {"reason": (first | {"loss": first["loss"] | {"group": ["五花五别杠", ""]}}, second)},
        {"reason": (first, second | {"gain": second["gain"] | {"its_hu": 24}})},
        {"plans": (mine._replace(spare=("礼",)), theirs)},
    ):
        with pytest.raises(AssertionError):
            check_verdict(judgement, broken_kan._replace(**false))


def test_a_meld_that_is_put_off_is_what_the_plans_differ_in():
    hand = "知孔孔化化千三三三花三花三四五五花五六六七八九 对:二二二 对:十十十"
    verdict = explained(hand, "上大大大人知知知礼礼礼礼土土土子子子四四四四", 21, "知")
    assert str(verdict.text).startswith("Throwing 知 puts off the 统 of 三")
    for plan, melded in zip(verdict.plans, (False, True), strict=True):
        (fan,) = (group for group in plan.groups if group.kind == "fan")
        assert fan.differs and fan.melded == melded
    assert str(plans_json(verdict.plans)[1]["title"]) == "Coach: the 统 of 三, then its 泛"


def test_a_pass_in_qing_tong_is_no_mistake_since_the_meld_can_still_be_made():
    record = play_game(["beginner", "greedy", "beginner"], 709, PRESETS["five_jing"])
    verdicts = []
    for index in (2, 3):
        passed = record.events[index]
        judgement = judge(view(state_at(record, index - 1), passed.seat))
        assert judgement.best.action.type == "tong"
        verdicts.append(judgement.verdict(passed))
        check_verdict(judgement, verdicts[-1])
    other, dealer = verdicts
    assert (other.grade, dealer.grade) == ("good", "good")
    assert str(other.text).startswith("Passing costs little, as long as you make the 统")
    assert str(dealer.text).startswith("Passing costs the dealer nothing")
    assert "3 cards to go (the quickest way needs 2)" in str(plans_json(other.plans)[0]["caption"])


def test_a_plan_keeps_the_other_meld_that_can_still_be_made():
    hand = parse_hand("大人知知知孔孔孔孔乙己土子二二三三花三四四五花五六八十别杠")
    judgement = judge(position_view(Position(hand, wall=30)))
    verdict = judgement.verdict(MakeMeld(type="tong", seat=0, cards=("孔",) * 4))
    check_verdict(judgement, verdict)
    assert "统 of 孔 takes cards that you need for 孔乙己" in str(verdict.text)
    assert verdict.plans[0].puts_off and verdict.plans[0].hu > 30


def test_two_causes_of_like_size_are_both_told():
    hand = "上大人可知礼乙化化土二三五花五六六七九九花九十别杠 统:八八八八"
    judgement = judge(position(hand, "人乙己己十", "六"))
    verdict = judgement.verdict(Pass(seat=0))
    check_verdict(judgement, verdict)
    assert "16 cards" in str(verdict.text) and "pay about 20% more" in str(verdict.text)


def told(hand, seen, wall, card, rules):
    shown = Position(parse_hand(hand), seen=parse_cards(seen), wall=wall, rules=rules)
    judgement = judge(position_view(shown))
    verdict = judgement.verdict(Discard(seat=0, card=card))
    check_verdict(judgement, verdict)
    return verdict


def test_a_nearer_move_is_not_said_to_cost_a_kan_that_it_can_keep():
    hand = "可知礼孔乙己化千土子子四四花五六六七花七花七八八十十 对:人人人"
    seen = "大大礼礼礼礼孔己己己化千千千土土土二二花三"
    text = str(told(hand, seen, 50, "十", Rules(seats=2)).text)
    assert text.startswith("Throwing 十 keeps the richer hand just as near (21 胡, 3 cards to go)")


def test_a_flower_that_both_hands_wait_for_is_in_both_plans():
    hand = "可可可孔孔乙己己己化千土二三三四七七花七十 招:礼礼礼礼 统:九九花九花九"
    verdict = told(hand, "上大人知孔孔孔己化子子三", 47, "己", Rules(seats=2))
    assert verdict.plans[0].missing == verdict.plans[1].missing


def test_a_discard_that_slows_the_hand_with_the_meld_is_told_what_it_breaks():
    hand = "上大大大人可知知知礼乙乙花乙己己化千子四七花七花七八九别杠别杠"
    seen = "上上上上人人人人孔孔化化化千土土土子二花九十"
    text = str(told(hand, seen, 27, "大", PRESETS["jingzhou"]).text)
    assert text.startswith("Throwing 大 breaks up your 坎 大大大; it also puts off the 统 of 七")
