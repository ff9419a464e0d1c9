"""The coach under other ways of counting points and of paying."""

import pytest

from recorder import coach
from recorder.bots.self_play import play_game
from recorder.coach.stakes import Endings, Stakes, ladder_of, stakes
from recorder.game.match import payments
from recorder.game.replay import states
from recorder.game.view import view
from recorder.hands.notation import parse_hand
from schemas.events import Win
from schemas.match import NOBODY_PAYS, Paying
from schemas.rules import DEFAULT_RULES, PRESETS, Rules, choose_rules
from tests.recorder.coach.test_coach import SIX_GROUPS, by_card, turn
from tutorials.grading.positions import state_for_hand

COMMON = PRESETS["common"]
ONE_SHARE = Paying(losers_pay=True)
BOTH_SHARES = Paying(losers_pay=True, discarder_pays="both_shares", extra=5)


@pytest.mark.parametrize(
    ("rules", "paying", "expected"),
    [
        (DEFAULT_RULES, NOBODY_PAYS, 1),
        (COMMON, NOBODY_PAYS, 1),
        (Rules(min_hu=0), NOBODY_PAYS, 1),
        (PRESETS["jingzhou"], Paying(extra=5), 1),
        (Rules(points="per_hu"), NOBODY_PAYS, 9),
        (Rules(points="round_up"), NOBODY_PAYS, 10),
        (Rules(points="per_hu", min_hu=50), NOBODY_PAYS, 20),
        (PRESETS["five_jing"], NOBODY_PAYS, 12.33),
        (DEFAULT_RULES, ONE_SHARE, 3),
        (Rules(seats=2), ONE_SHARE, 2),
        (COMMON, ONE_SHARE, 2.25),
        (COMMON, BOTH_SHARES, 8),
    ],
)
def test_the_unit_follows_what_a_typical_win_is_worth(rules, paying, expected):
    assert coach.unit(rules, paying) == expected


@pytest.mark.parametrize(
    ("points", "least", "step"),
    [("ladder", 1, 1), ("per_hu", 17, 5), ("round_up", 20, 5), ("round_nearest", 20, 5)],
)
def test_every_way_of_counting_is_a_ladder(points, least, step):
    ladder = ladder_of(Rules(points=points))
    assert ladder == (least, step)
    assert [ladder.rung(least), ladder.rung(least + 2 * step)] == pytest.approx([1, 3])


@pytest.mark.parametrize(
    ("way", "expected"),
    [
        ("one_share", Stakes(1.5, 3, 5, 2.5)),
        ("both_shares", Stakes(2, 4, 10, 3.5)),
        ("each_pays", Stakes(2, 4, 5, 4)),
        ("other_pays_less", Stakes(2, 3.5, 5, 3.7)),
    ],
)
def test_stakes_are_the_mean_of_the_payments(way, expected):
    endings = Endings(fed=0.5, drawn_by_other=0.3, feeds=0.2, fed_by_third=0.3, their_points=3)
    paying = Paying(losers_pay=True, extra=2, discarder_pays=way)
    assert stakes(endings, COMMON, paying) == pytest.approx(expected)


def test_flat_points_leave_less_to_gain_by_playing_on():
    hand = f"{SIX_GROUPS} 五花五别杠 二四 对:六六六"

    def playing_on(points):
        found = coach.evaluate(turn(hand, Rules(points=points, seats=2), wall=55))
        (win,) = (each for each in found if isinstance(each.action, Win))
        return max(each.points for each in by_card(found).values()) / win.points

    assert playing_on("per_hu") < 1 and playing_on("per_hu") < playing_on("ladder")


@pytest.mark.parametrize(("offered", "shares"), [(None, 2), ("二", 1)])
def test_a_win_is_worth_what_the_losers_pay(offered, shares):
    hand = parse_hand(f"{SIX_GROUPS} 泛:五五五花五别杠 对:六六六 四 {'' if offered else '二'}")
    state = state_for_hand(hand, (), offered, COMMON)
    found = coach.evaluate(view(state, 0, Paying(losers_pay=True, extra=3)))
    (win,) = (each for each in found if isinstance(each.action, Win))
    assert (win.points, win.pays) == (shares * (win.action.points + 3), 0)


def test_a_hand_gives_way_to_safety_only_if_the_discarder_pays():
    seen = turn(
        "上大人 可知礼 化三千 七十土 孔乙己 五五花五 二二 四 六 八 八 子 十", COMMON, wall=9
    )
    free, dear = (coach.evaluate(seen._replace(paying=way)) for way in (NOBODY_PAYS, BOTH_SHARES))
    assert dear[0].risk < free[0].risk
    assert dear[0].points < 0 <= free[-1].points
    assert dear[0].pays < dear[-1].pays and not free[0].pays


@pytest.mark.parametrize("seats", [2, 3])
def test_prospects_after_the_game_are_its_payments(seats):
    rules = choose_rules({"preset": "common", "seats": seats})
    ends = ([*states(play_game(["greedy"] * seats, seed, rules))][-1] for seed in range(20))
    end = next(end for end in ends if end.fed_by is not None)
    found = [coach.prospects(view(end, seat, BOTH_SHARES)).points for seat in range(seats)]
    assert tuple(found) == payments(end.winner, end.result.points, end.fed_by, BOTH_SHARES, rules)
