"""Reasons in set positions. Each move is given its figures, so no test leans on the model."""

import pytest

from recorder import coach
from recorder.game.view import view
from recorder.hands.notation import parse_cards, parse_hand
from recorder.review import Judgement, Verdict, name_action, why_not_win
from recorder.review.mistake_kinds import habit_of
from recorder.review.reason_facts import fact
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


@pytest.mark.parametrize(
    ("hand", "seen", "played", "best", "figures", "kind", "english", "chinese"),
    [
        (
            f"五五花五 七七七 可知礼 二三四 孔己 {MELDS}",
            "乙乙乙花乙",
            "花五",
            "孔",
            CHEAPER,
            "lost_hu",
            "Throwing 花五 leaves 七 as your 主精 and costs 6 胡. "
            "That makes a win worth about 1.0 points instead of 2.0. Better to throw 孔. "
            "孔 is in no group, and 孔乙己 needs one more 乙, with only 1 left.",
            "打掉花五，主精就变成七，少了 6 胡。",
        ),
        (
            f"五五花五 七七七 可知礼 二二 孔己 上 {MELDS}",
            "",
            "己",
            "上",
            SLOWER,
            "slower",
            "That misses 听牌: you could be waiting on 乙, 花乙, 二 (8 cards). "
            "Better to throw 上. 上 goes with nothing else in your hand.",
            "本来可以听乙、花乙、二，共 8 张。不如打上。上是孤张",
        ),
        (
            f"五五花五 七七七 可知礼 八九花九十 上 {MELDS}",
            "",
            "花九",
            "九",
            CHEAPER,
            "lost_hu",
            "花九 fits wherever 九 does and scores more",
            "要打先打素的",
        ),
        (
            f"五五别杠 七七七 可知礼 二二 孔己 上 {MELDS}",
            "",
            "别杠",
            "上",
            CHEAPER,
            "lost_hu",
            "别杠 is the last card to throw",
            "别杠是最不该打的牌",
        ),
        (
            f"五五花五 七七七 可知礼 二二 孔己 上 {MELDS}",
            "",
            "孔",
            "上",
            {"chance": 0.2, "points": 0.4, "risk": 0.5},
            "danger",
            "Throwing 孔 gives another seat the win (点炮) 50% of the time",
            "打孔点炮的可能有 50%",
        ),
    ],
)
def test_a_wrong_discard(hand, seen, played, best, figures, kind, english, chinese):
    found = verdict(position(hand, seen), f"Discard {played}", f"Discard {best}", figures)
    assert english in found.text.render("en")
    assert chinese in found.text.render("zh")
    assert habit_of(found.reason) == kind
    assert "Better to throw" not in str(found.objection)
    assert str(found.text).startswith(str(found.objection))


@pytest.mark.parametrize(
    ("loose", "offered", "played", "best", "kind", "english"),
    [
        ("五五花五 七七七 可可可 二二 孔己", "可", "对 of 可", "Pass (过)", "bad_meld",
         "The 对 of 可 only replaces a 坎 that you already hold, and costs 1 胡."),
        ("五五花五 七七七 可知礼 可礼 孔己", "可", "对 of 可", "Pass (过)", "bad_meld",
         "The 对 of 可 takes the 可 out of 可知礼, so it makes one group by breaking another."),
        ("五五花五 七七七 可可可 二二 孔己", "可", "对 of 可", "招 of 可", "missed_meld",
         "The 招 of 可 is 2 胡 and draws a card; the 对 of 可 is 1 and draws none."),
        ("五五花五 七七七 可可 二二 孔己 上", "可", "Pass (过)", "对 of 可", "missed_meld",
         "The 对 of 可 completes a group and adds 1 胡. You are then 听牌, waiting on 乙"),
    ],
)  # fmt: skip
def test_a_wrong_answer_to_a_discard(loose, offered, played, best, kind, english):
    found = verdict(position(f"{loose} {MELDS}", offered=offered), played, best, SLOWER)
    assert str(found.text).startswith(english)
    assert habit_of(found.reason) == kind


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


def test_the_objection_to_an_early_win_leaves_the_discard_to_be_found():
    early = fact("early_win", hu=17, points=1, chance=0.6, worth=4.0)
    verdict = Verdict(None, "mistake", 0.3, (early, fact("throw_on", card="孔")))
    assert "孔" in str(verdict.text) and "孔" not in str(verdict.objection)
