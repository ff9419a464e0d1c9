"""Grades and reasons under the rules of other tables, and where losers pay."""

from statistics import fmean

import pytest

from recorder import coach
from recorder.bots.self_play import play_game
from recorder.game.replay import states
from recorder.game.view import view
from recorder.hands.notation import parse_hand
from recorder.review import GameReview, judge, review_game, why_not_win
from recorder.review.grades import accuracy, grade
from recorder.review.mistake_kinds import habit_of
from recorder.review.report import report
from recorder.review.turning_points import Standing, find_turning_points
from schemas.errors import IllegalError
from schemas.events import Draw
from schemas.match import Paying
from schemas.rules import PRESETS, Rules, choose_rules
from tests.recorder.review.test_judgement import candidate
from tests.recorder.review.test_reasons import position
from tutorials.grading.positions import state_for_hand

PAYING = Paying(losers_pay=True, discarder_pays="both_shares", extra=2)


@pytest.mark.parametrize("unit", [1, 9, 25])
def test_grades_accuracy_and_turning_points_go_by_the_unit(unit):
    best, *others = (candidate(p * unit)._replace(unit=unit) for p in (1, 0.96, 0.9, 0.8, 0.5))
    assert [grade(each, best) for each in others] == ["good", "inaccuracy", "mistake", "blunder"]
    assert accuracy([(each, best) for each in others]) == 37.5
    steps = [[Standing(2, (), 0.3, points * unit)] for points in (1, 1.15, 1.4)]
    draws = [Draw.model_validate({"seat": 0, "card": "上", "from": "top"})] * 3
    assert [turn.event for turn in find_turning_points(draws, steps, (), unit)] == [2]


def test_accuracy_stays_a_percentage_when_every_choice_loses_points():
    best = candidate(-1)._replace(pays=1.5)
    assert accuracy([(candidate(-1.25)._replace(pays=1.75), best)]) == 37.5
    assert accuracy([(candidate(-9), best)]) == 0


def test_the_same_moves_cost_about_the_same_however_points_are_counted():
    """Every discard of the same positions, with wins worth about 3 points, 25, and 50 net."""
    record = play_game(["greedy"] * 3, 3, PRESETS["jingzhou"])
    tables = [state for state in states(record) if state.phase == "turn" and state.actor == 0]

    def mean_cost(points, paying):
        rules = record.rules.model_copy(update={"points": points})
        views = [view(state, 0, paying)._replace(rules=rules) for state in tables[:4]]
        ranked = [coach.evaluate(seen) for seen in views]
        return fmean((own[0].points - each.points) / each.unit for own in ranked for each in own)

    usual = mean_cost("ladder", Paying())
    for points, paying in [("per_hu", Paying()), ("round_up", Paying()), ("per_hu", PAYING)]:
        assert mean_cost(points, paying) == pytest.approx(usual, rel=0.35)


def test_a_game_of_a_match_where_losers_pay_is_reviewed_so_and_says_so():
    free = play_game(["beginner", "greedy"], 2, choose_rules({"preset": "common", "seats": 2}))
    record = free.model_copy(update={"match": {"paying": PAYING.model_dump()}})
    review = review_game(record, [0])
    paid = record.events[-1].points + PAYING.extra
    assert sorted(each.points for each in review.steps[-1]) == [-paid, paid]
    assert any(each.pays for d in review.seats[0].decisions for each in d.candidates)
    assert GameReview.model_validate_json(review.model_dump_json()) == review
    told = report(review, ["A", "B"])
    assert told["losers_pay"] and "the losers pay" in str(told["notes"][0])
    assert str(told["notes"][1]).startswith("Here 3.3 points matter as much as 1")
    deal = free.model_copy(update={"events": free.events[:1]})
    assert report(review_game(deal), ["A", "B"])["notes"] == []
    with pytest.raises(IllegalError, match="no seat 2, only 0, 1"):
        review_game(deal, [2])


def test_a_dangerous_discard_is_told_what_it_would_pay():
    hand = parse_hand("上上 大 可可 知 孔孔 己 化化 千 土土 子子 二二 四四 六六 八八 十十")
    state = state_for_hand(hand, (), None, PRESETS["common"])
    del state.wall[9:]
    judgement = judge(view(state, 0, PAYING))
    found = judgement.verdict(max(judgement.candidates, key=lambda each: each.risk).action)
    assert found.is_mistake and habit_of(found.reason) == "danger"
    assert "and you would pay about" in str(found.text)


def test_a_card_that_wins_only_in_a_tong_laid_again_must_be_drawn():
    hand = "上大人 可知礼 五五花五 七七七 化化化 孔乙己 九十 二二 统:八八八八"
    text = str(why_not_win(position(hand, offered="化", rules=PRESETS["jingzhou"])))
    assert text.startswith("化 would make the hand 圆, but under these rules you must draw it")
    assert "You are 听牌, and still need one of 化" in text


def test_a_win_of_no_points_is_not_called_short():
    hand = "孔乙己 孔乙己 八九子 八九十 二四 对:六六六 对:土土土 对:化化化 对:千千千"
    state = state_for_hand(
        parse_hand(hand), (), None, Rules(min_hu=0, points="per_hu", black_dui_bonus=False)
    )
    judgement = judge(view(state, 0))
    assert "The hand wins, with 0 胡" in str(why_not_win(judgement.view))
    assert all(str(judgement.verdict(action).text) for action in judgement.view.actions)
