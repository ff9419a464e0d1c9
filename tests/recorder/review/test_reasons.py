"""Reasons in set positions. Each move is given its figures, so no test leans on the model."""

import pytest

from recorder import coach
from recorder.game.view import view
from recorder.hands.notation import parse_cards, parse_hand
from recorder.review import Judgement, name_action, why_not_win
from schemas.rules import DEFAULT_RULES, PRESETS
from tutorials.grading.positions import state_for_hand

SLOWER, CHEAPER = {"chance": 0.2, "points": 0.4}, {"chance": 0.4, "points": 0.4}
MELDS = "对:大大大 对:子子子 对:化化化 对:千千千"


def position(hand, seen="", offered=None, rules=DEFAULT_RULES):
    return view(state_for_hand(parse_hand(hand), parse_cards(seen), offered, rules), 0)


def verdict(seen, played, best, figures):
    named = {str(name_action(each.action)): each for each in coach.evaluate(seen)}
    better = named[best]._replace(chance=0.4, points=0.8, noise=0, risk=0.01)
    worse = named[played]._replace(**{"noise": 0, "risk": 0.01} | figures)
    return Judgement(seen, (better, worse)).verdict(worse.action)


def test_a_missed_win_is_named_with_its_count():
    seen = position(f"五五花五 七七七 可知礼 二三四 孔己 {MELDS}")
    found = verdict(seen, "Discard 孔", "Win (和)", SLOWER)
    assert str(found.text).startswith("You could have won, with 21 胡 for 1 point.")


@pytest.mark.parametrize(
    ("hand", "offered", "rules", "english"),
    [
        ("五五五 八八八 可知礼 二二二 孔己", None, "source",
         "The hand is 圆, but its 15 胡 is 2 short of 17."),
        ("五五五 八八八 可知礼 二二二 孔己", None, "source",
         "One more 五 would allow the 统 of 五, for 10 胡 more."),
        ("五五花五 七七七 可知礼 二二 孔己", "乙", "source",
         "乙 would make the hand 圆, but under these rules you must draw it yourself."),
        ("五五五 八八八 可知礼 二二 孔己", "乙", "common",
         "乙 would make the hand 圆, but with only 14 of the 17 胡 needed."),
        ("五五花五 七七七 可知礼 二二 孔己", "乙", "common", "The hand wins, with 20 胡"),
        ("五五花五 七七七 可知礼 二二 孔上土", None, "source", "is 2 cards from a win. One way"),
    ],
)  # fmt: skip
def test_why_a_hand_does_not_win(hand, offered, rules, english):
    seen = position(f"{hand} {MELDS}", offered=offered, rules=PRESETS[rules])
    assert english in str(why_not_win(seen))


def test_a_complete_hand_after_a_dui_is_told_that_it_needs_a_draw():
    state = state_for_hand(
        parse_hand(f"五五花五 七七七 可知礼 二三四 孔己 {MELDS}"), (), None, DEFAULT_RULES
    )
    state.after_dui = True
    assert "a 对 brings no draw" in str(why_not_win(view(state, 0)))
