"""The rules and slips behind someone else's count, and where the presets disagree."""

from random import Random

import pytest

from recorder.hands.notation import parse_hand
from recorder.scoring.scorer import score
from recorder.wording.dispute import settle
from recorder.wording.other_counts import disagreements, score_under
from schemas.rules import PRESETS, Rules
from tutorials.practice.random_hands import round_hand

SOURCE, COMMON = PRESETS["source"], PRESETS["common"]
QUARREL = parse_hand("上大人 可知礼 孔乙己 八九子 花五花五别杠 化三千 二三四 七十 招:大大大大")
EIGHTEEN = parse_hand("上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六")


def changes(groups):
    return {str(group["name"]): (group["ours"], group["theirs"]) for group in groups}


def outcomes(hand, rules, on_discard=None):
    found = disagreements(hand, rules, on_discard)
    return {name: str(each.outcome) for each in found for name in each.presets}


@pytest.mark.parametrize(
    ("hand", "said", "rules", "on_discard", "kind", "words", "groups"),
    [
        (QUARREL, 25, SOURCE, None, "rule", "high 胡 for flowers", {"坎 of 五": (16, 18)}),
        (
            *(QUARREL, 27, SOURCE, None, "rule"),
            "high 胡 for flowers, 招 counts as 统. These count it so: Common rules, 荆州 rules.",
            {"坎 of 五": (16, 18), "招 of 大": (2, 4)},
        ),
        (
            *(QUARREL, 23, COMMON, None, "rule", "Traditional rules"),
            {"坎 of 五": (18, 16), "招 of 大": (4, 2)},
        ),
        (QUARREL, 15, SOURCE, None, "slip", "before 主精", {"坎 of 五": (16, 8)}),
        (
            *(QUARREL, 17, SOURCE, None, "slip", "with 三 doubled"),
            {"坎 of 五": (16, 8), "句 化三千": (1, 2), "句 二三四": (1, 2)},
        ),
        (QUARREL, 22, SOURCE, None, "slip", "招 of 大 as black", {"招 of 大": (2, 1)}),
        (QUARREL, 2, SOURCE, None, "slip", "points, not its 胡", {}),
        (EIGHTEEN, 18, COMMON, "五", "last_card", "五 was drawn", {"对 of 五": (10, 14)}),
        (EIGHTEEN, 14, COMMON, None, "last_card", "a discarded 五", {"坎 of 五": (14, 10)}),
    ],
)
def test_the_simplest_cause_comes_first(hand, said, rules, on_discard, kind, words, groups):
    first = settle(hand, said, rules, on_discard).causes[0]
    assert (first.kind, changes(first.groups)) == (kind, groups)
    assert words in str(first.text)


def test_rival_rules_are_all_named_before_any_slip():
    assert [cause.kind for cause in settle(QUARREL, 25, SOURCE).causes] == ["rule"] * 3


def test_a_number_may_be_the_hu_as_another_table_rounds_it():
    *_, rounded = settle(EIGHTEEN, 20, SOURCE).causes[:2]
    assert "18 胡 as points" in str(rounded.text) and "rounded up to 5" in str(rounded.text)
    assert not any("as points" in str(each.text) for each in settle(EIGHTEEN, 21, SOURCE).causes)


def test_a_worse_arrangement_shows_the_groups_that_it_breaks_and_makes():
    hand = parse_hand("上上上 大大大 人人人 化三千 七十土 八九子 五花五别杠 二四 对:六六六")
    causes = settle(hand, score(hand).hu - 3, SOURCE).causes
    (worse,) = (cause for cause in causes if "arrangement" in str(cause.text))
    assert changes(worse.groups)["坎 of 上"] == (2, None)
    assert changes(worse.groups)["句 上大人"] == (None, 1)


def test_a_right_count_and_one_that_nothing_gives():
    assert settle(QUARREL, 23, SOURCE).agreed
    agreed, text, causes = settle(QUARREL, 99, SOURCE)
    assert (agreed, causes) == (False, []) and "No house rule and no single slip" in str(text)


def test_the_presets_that_disagree_are_grouped_with_their_groups():
    common, five = disagreements(QUARREL, SOURCE)
    assert (common.presets, str(common.outcome)) == (("common", "jingzhou"), "27 胡")
    assert changes(common.groups) == {"坎 of 五": (16, 18), "招 of 大": (2, 4)}
    assert (five.presets, str(five.outcome)) == (("five_jing",), "29 胡")


def test_presets_that_disagree_on_the_win_itself():
    assert outcomes(EIGHTEEN, Rules(min_hu=19))["source"] == "18 胡, which wins"
    assert outcomes(EIGHTEEN, COMMON, "上")["source"] == "no win on a discard"
    short = parse_hand("上大人 可知礼 化三千 孔乙己 八九子 五五五 二四 招:大大大大 对:六六六")
    assert outcomes(short, COMMON)["source"] == "15 胡, too few to win"
    duis = parse_hand("上大人 可知礼 化三千 七十土 五花五别杠 二四 对:六六六 对:八八八 对:子子子")
    assert outcomes(duis, SOURCE)["jingzhou"] == "this hand is not allowed"


def test_a_hand_that_is_round_only_at_another_table():
    hand = parse_hand("上大人 可知礼 化三千 七十土 八九子 孔别杠己 五花五花五 上大 对:六六六")
    assert outcomes(hand, SOURCE) == {"five_jing": "21 胡, which wins"}
    assert outcomes(hand, PRESETS["five_jing"])["source"] == "not 圆, so no win"
    assert "not 圆" in str(settle(hand, 20, SOURCE).text)
    assert "乙 and 九 are 精" in str(settle(hand, 21, SOURCE).causes[0].text)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_presets_count_is_explained_and_the_groups_add_up(preset):
    rules, chance = PRESETS[preset], Random(preset)
    for _ in range(12):
        hand = round_hand(chance, rules, chance.randrange(4), wilds=True)
        ours = score(hand, rules).hu
        for other in PRESETS.values():
            theirs = score_under(hand, other, None)
            if theirs and theirs.hu not in (None, ours):
                assert "rule" in [cause.kind for cause in settle(hand, theirs.hu, rules).causes]
        for said in range(max(ours - 8, 0), ours + 9):
            for cause in settle(hand, said, rules).causes:
                moved = sum((g["theirs"] or 0) - (g["ours"] or 0) for g in cause.groups)
                assert moved == said - ours or "points" in str(cause.text)
