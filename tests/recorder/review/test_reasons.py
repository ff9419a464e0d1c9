"""Reasons in set positions. Each move is given its figures, so no test leans on the model."""

import pytest

from recorder import coach
from recorder.game.view import view
from recorder.hands.notation import parse_cards, parse_hand
from recorder.review import Judgement, name_action, why_not_win
from recorder.review.mistake_kinds import habit_of
from schemas.rules import DEFAULT_RULES, PRESETS, Rules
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


SETS = "五五花五 七七七 可知礼"


@pytest.mark.parametrize(
    ("loose", "played", "best", "figures", "kind", "english"),
    [
        (f"{SETS} 二二 孔己 上", "己", "上", SLOWER, "slower",
         "The coach prefers throwing 上: you are 听牌 on 乙, 二 (8 cards), rather than 2 cards"),
        (f"{SETS} 八九花九十 上", "花九", "九", CHEAPER, "lost_hu",
         "花九 fits wherever the plain card does"),
        ("五五别杠 七七七 可知礼 二二 孔己 上", "别杠", "上", CHEAPER, "lost_hu",
         "Throwing 别杠 gives up a card that can be any of 花三, 花五, 花七"),
        (f"{SETS} 二二 孔己 上", "孔", "上", SLOWER | {"risk": 0.5}, "danger",
         "孔 is dangerous to throw now: the risk of 点炮 is 50%."),
    ],
)  # fmt: skip
def test_a_wrong_discard(loose, played, best, figures, kind, english):
    found = verdict(position(f"{loose} {MELDS}"), f"Discard {played}", f"Discard {best}", figures)
    assert english in str(found.text) and habit_of(found.reason) == kind
    assert str(found.text).startswith(str(found.objection))
    assert "coach" not in str(found.objection)


@pytest.mark.parametrize(
    ("loose", "played", "best", "rules", "kind", "english"),
    [
        ("可可可 二二 孔己", "对 of 可", "Pass (过)", {}, "bad_meld",
         "可可可 is a 坎 already, and so a finished group without the 对 of 可."),
        ("可知礼 可礼 孔己", "对 of 可", "Pass (过)", {}, "bad_meld",
         "The 对 of 可 takes cards that you need for 可知礼 and 可礼, so it brings you no nearer"),
        ("可可可 二二 孔己", "对 of 可", "招 of 可", {}, "missed_meld",
         "The 对 of 可 scores 1 胡 and draws no card, though you hold enough for a 招"),
        ("可可 二二 孔己 上", "Pass (过)", "对 of 可", {}, "missed_meld",
         "Passing leaves your pair of 可 waiting for a third (2 unseen)"),
        ("可可 二二 土土 上", "对 of 可", "Pass (过)", {"max_dui": 5}, "bad_meld",
         "The 对 of 可 is the last 对 that these rules allow you"),
    ],
)  # fmt: skip
def test_a_wrong_answer_to_a_discard(loose, played, best, rules, kind, english):
    seen = position(f"五五花五 七七七 {loose} {MELDS}", offered="可", rules=Rules(**rules))
    found = verdict(seen, played, best, SLOWER)
    assert str(found.text).startswith(english) and habit_of(found.reason) == kind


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
