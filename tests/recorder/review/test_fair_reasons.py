"""Positions in which a sound move was once flagged, or a reason left its cause out."""

import pytest

from recorder.bots.self_play import play_game
from recorder.game.replay import state_at
from recorder.game.view import view
from recorder.review import GameReview, judge, review_game
from recorder.review.grades import grade
from schemas.rules import PRESETS, Rules
from tests.recorder.review.test_claims import check_verdict
from tests.recorder.review.test_explanations import told

SOURCE, JINGZHOU, TWO = PRESETS["source"], PRESETS["jingzhou"], Rules(seats=2)


def played(seed, rules, event):
    record = play_game(["beginner", "greedy", "beginner"], seed, rules)
    move = record.events[event]
    judgement = judge(view(state_at(record, event - 1), move.seat))
    verdict = judgement.verdict(move)
    check_verdict(judgement, verdict)
    return verdict


def test_a_discard_that_only_adds_a_cheap_win_is_near_best():
    verdict = played(1100, SOURCE, 55)
    assert verdict.grade == "good" and verdict.loss > 0.15
    assert "(26 胡, 2 cards to go), but to make it you must pass up the cheap" in str(verdict.text)


def test_a_discard_that_breaks_the_rich_hands_kan_is_not_excused():
    hand = "上大人知礼化千土土土三五花五花五六七花七花七八八 统:二二二二 对:人人人"
    verdict = told(hand, "大可知乙乙乙花乙花乙化化化子子三八九十", 49, "七", TWO)
    assert verdict.is_mistake and "richer hand open" not in str(verdict.text)
    assert "breaks up your 坎 七花七花七" in str(verdict.text)


def test_a_stored_review_keeps_its_excuses():
    record = play_game(["beginner", "greedy", "beginner"], 709, PRESETS["five_jing"])
    review = review_game(record.model_copy(update={"events": record.events[:4]}))
    stored = GameReview.model_validate_json(review.model_dump_json())
    passed = next(each for seat in stored.seats for each in seat.decisions if each.event == 2)
    assert passed.excused == (passed.played,) and not passed.clearly_best
    assert grade(passed.candidates[passed.played], passed.candidates[0]) == passed.grade == "good"


@pytest.mark.parametrize(
    ("hand", "seen", "wall", "card", "rules", "said", "unsaid"),
    [
        pytest.param(
            "上大人可可礼礼孔乙己己己己千子二二二三四四花五七七花七十", "", 61, "子", TWO,
            "needs 礼礼 as the 口", "spends", id="a pair is not spent on itself",
        ),
        pytest.param(
            "上大大大人人孔孔孔孔乙己子子四花五七八九九 对:化化化 对:土土土", "可可知礼化", 31,
            "七", SOURCE, "30 cards", "short of 17", id="both moves leave a 圆 that is short",
        ),
        pytest.param(
            "上大大大人人可知知礼孔孔乙己化千千土土五六八八八九别杠", "子", 60, "人", TWO,
            "one more 花五 would make a 坎 of 14", "more 五", id="the 胡 need the flower",
        ),
        pytest.param(
            "孔花乙千千千子子三四五花五七八八九十别杠 对:大大大 对:六六六 对:礼礼礼",
            "上人知乙四六", 28, "七", SOURCE, "only then can 六, 七 help", "ways",
            id="the cards that make the difference are named",
        ),
    ],
)  # fmt: skip
def test_a_reason_tells_what_sets_the_moves_apart(hand, seen, wall, card, rules, said, unsaid):
    text = str(told(hand, seen, wall, card, rules).text)
    assert said in text and unsaid not in text


def test_a_risk_is_told_where_the_chances_round_alike():
    verdict = played(1113, PRESETS["common"], 45)
    assert str(verdict.text).endswith("safer, with a risk of 点炮 of 3% against 10%.")


def test_the_last_dui_is_not_blamed_on_one_hu():
    verdict = played(1114, JINGZHOU, 43)
    assert "last 对 that these rules allow you, and leaves 14 cards" in str(verdict.text)
