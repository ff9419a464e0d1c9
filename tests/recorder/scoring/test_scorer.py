from collections import Counter
from random import Random

import pytest

from recorder.hands.groups import Hand
from recorder.hands.notation import parse_hand
from recorder.scoring.hu_table import points_for
from recorder.scoring.listing import list_arrangements
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import score
from recorder.wording.score_text import explain_group
from schemas.errors import IllegalError
from schemas.rules import DEFAULT_RULES, PRESETS, Rules
from tests.recorder.scoring import brute_force
from tests.recorder.solver.oracle import random_discard, random_position, random_rules

#: Seven groups and a 口 that are worth nothing, so that one more group shows its own value.
NOTHING = "孔乙己 孔乙己 八九子 八九子 八九十 对:化化化 对:千千千 二四"
#: The same with no 九, and worth 3.
THREE = "孔乙己 孔乙己 对:化化化 对:千千千 对:大大大 对:人人人 对:可可可 二四"
HIGH, AS_TONG = Rules(wild_table="high"), Rules(zhao_table="as_tong")


@pytest.mark.parametrize(
    ("group", "hu", "points"),
    [
        ("上上上", 2, 0),
        ("统:上上上上", 4, 0),
        ("泛:上上上上上", 8, 0),
        ("六六六", 1, 0),
        ("统:六六六六", 2, 0),
        ("泛:六六六六六", 4, 0),
        ("可知礼", 1, 0),
        ("对:上上上", 1, 0),
        ("招:上上上上", 2, 0),
        ("招泛:上上上上上", 4, 0),
        ("对:六六六", 1, 0),  # The third black 对.
        ("孔乙己", 3, 0),  # Three times 孔乙己 is three 坎.
        # A lone 精 is 主精, so these are doubled.
        ("七十土", 2, 0),
        ("花七十土", 4, 0),
        ("对:五五五", 6, 0),
        ("五五五", 10, 0),
        ("五五花五", 12, 0),
        ("五花五花五", 14, 0),
        ("花五花五别杠", 16, 0),
        ("统:五五五花五", 24, 2),
        ("统:五五花五花五", 28, 3),
        ("统:花五花五别杠别杠", 36, 4),
        ("泛:五五五花五花五", 56, 8),
        ("泛:七七七别杠别杠", 56, 8),
    ],
)
def test_one_group(group, hu, points):
    result = score(parse_hand(f"{group} {NOTHING}"))
    assert (result.hu, result.points) == (hu, points)


@pytest.mark.parametrize(
    ("group", "rules", "hu"),
    [
        ("花五花五别杠", HIGH, 18),
        ("统:花五花五别杠别杠", HIGH, 48),
        ("统:五花五花五别杠", HIGH, 36),
        ("对:花五花五别杠", HIGH, 12),
        ("招:五花五花五别杠", HIGH, 24),
        ("招:五花五花五别杠", PRESETS["common"], 36),
        ("招:上上上上", AS_TONG, 4),
        ("招泛:上上上上上", AS_TONG, 8),
    ],
)
def test_one_group_under_house_rules(group, rules, hu):
    assert score(parse_hand(f"{group} {NOTHING}"), rules).hu == hu


@pytest.mark.parametrize(
    ("group", "hu"),
    [
        ("九九花九", 2),
        ("九花九花九", 3),
        ("统:九九九花九", 3),
        ("统:九九花九花九", 4),
        ("泛:九九九花九花九", 6),
    ],
)
def test_black_flowers(group, hu):
    assert score(parse_hand(f"{group} {THREE}")).hu == hu + 3


RICH = "泛:七七七别杠别杠 招:四四四四 对:二二二 对:人人人 礼礼礼 孔花乙己 八花九子 八花九十 花五五"
SIX = "上大人 可知礼 化三千 七十土 八九子 孔乙己"


@pytest.mark.parametrize(
    ("hand", "preset", "on_discard", "hu", "points"),
    [
        (RICH, "source", None, 66, 10),
        (RICH, "common", None, 67, 11),
        (
            "统:上上上上 对:大大大 化三千 孔乙己 三花三花三 七十土 八九子 十十十 人人",
            "common",
            None,
            23,
            2,
        ),
        (f"{SIX} 五花五别杠 二四 对:六六六", "source", None, 18, 1),
        (f"{SIX} 五花五花五 二四 对:六六六", "source", None, 18, 1),
        (f"{SIX} 五花五花五 二四 对:六六六", "source", "五", 14, 0),
    ],
)
def test_whole_hands(hand, preset, on_discard, hu, points):
    result = score(parse_hand(hand), PRESETS[preset], on_discard)
    assert (result.hu, result.points) == (hu, points)


@pytest.mark.parametrize(
    "hand",
    [
        "上上上上 孔乙己 孔乙己 八九子 八九子 八九十 对:化化化 对:千千千 二",
        "对:五五五 花五花五别杠 孔乙己 孔乙己 八九子 八九子 八九十 对:化化化 上人",
        f"泛:五五五花五花五 {SIX} 二二 六六 子",
    ],
    ids=["an undeclared 扎", "past the cap", "a group short"],
)
def test_not_round(hand):
    result = score(parse_hand(hand), Rules(min_hu=0))
    assert (result.round, result.wins, result.hu, result.points) == (False, False, None, 0)


@pytest.mark.parametrize("size", [2, 23, 25, 29])
def test_only_26_cards_are_scored(size):
    cards = parse_hand(f"二四 {SIX} 上上上 大大大 人人人").cards
    with pytest.raises(IllegalError, match=f"has {size}"):
        score(Hand(cards[:size]))


@pytest.mark.parametrize(
    ("hu", "min_hu", "points"), [(16, 17, 0), (17, 17, 1), (21, 17, 1), (22, 17, 2), (0, 0, 1)]
)
def test_the_ladder(hu, min_hu, points):
    assert points_for(hu, Rules(min_hu=min_hu)) == points


def test_a_group_is_told_as_its_sum():
    kan = score(parse_hand(f"五花五花五 {NOTHING}")).tally.groups[0]
    said = explain_group(kan, DEFAULT_RULES)
    assert str(said) == "坎 of 五: a 精 坎 is 5, its 2 flowers make 7, doubled as 主精 makes 14"
    assert said.render("zh") == "一坎五：精坎 5 胡，带 2 张花是 7，主精翻倍是 14"


@pytest.mark.parametrize("seed", range(8))
def test_the_scorer_equals_a_brute_force(seed):
    chance, round_hands = Random(seed), 0
    for _ in range(40):
        rules, swaps = random_rules(chance), chance.choice([0, 0, 0, 1])
        hand, _ = random_position(chance, chance.randrange(6), swaps, 26, rules)
        on_discard = random_discard(chance, hand, rules)
        result = score(hand, rules, on_discard)
        assert result.hu == brute_force.best_hu(hand, rules, on_discard), (hand, on_discard)
        if tally := result.tally:
            round_hands += 1
            assert result.wins == (tally.hu >= rules.min_hu)
            assert (
                max(each.hu for each in list_arrangements(tally.hand, rules, on_discard))
                == tally.hu
            )
            assert len(tally.groups) == 9
            assert Counter(c for g in tally.groups for c in g.cards) == Counter(hand.all_cards)
            assert sum(r.hu for g in tally.groups for r in g.reasons) + tally.bonus == tally.hu
    assert round_hands > 20


@pytest.mark.parametrize(
    ("hand", "hu", "spare"),
    [
        ("上大人 五五", 1, "五五"),
        ("五五花五 四六", 12, "四六"),
        ("对:六六六 对:八八八 对:十十十 别杠", 1, "别杠"),
        ("七十土 七七", 10, "土十"),
    ],
)
def test_worth_so_far_counts_only_whole_groups(hand, hu, spare):
    found = count_so_far(parse_hand(hand), DEFAULT_RULES)
    assert (found.tally.hu, "".join(found.spare)) == (hu, spare)
