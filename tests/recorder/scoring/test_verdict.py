import pytest

from recorder.hands.notation import parse_hand
from recorder.scoring.scorer import score
from recorder.wording.verdict import explain_verdict
from schemas.rules import DEFAULT_RULES

SIX_GROUPS = "上大人 可知礼 化三千 七十土 孔乙己 对:六六六"


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("五花五别杠 八九子 二子", "Not 圆: 子 and 二 make no 口."),
        ("五花五别杠 上可孔 二二", "Not 圆: 上, 可 and 孔 make no group."),
        ("五花五别杠 上可孔 化子", "上, 可, 孔, 化, 子 are left over"),
        ("泛:五五五花五花五 上大人 二四", "wins"),
        ("八八八 上大人 二四", "short of the 17"),
        ("别杠别杠五 统:五五花五花五 二二", "五, 别杠, 别杠 would make more than 5"),
    ],
)
def test_a_full_hand_is_told_why_it_does_not_win(rest, words):
    hand = parse_hand(f"{SIX_GROUPS} {rest}", (26,))
    assert words in str(explain_verdict(hand, score(hand), DEFAULT_RULES))
