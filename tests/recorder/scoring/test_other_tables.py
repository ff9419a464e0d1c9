"""Counts, refusals and explanations under the rules of other tables."""

import csv
from pathlib import Path

import pytest

from recorder import api
from recorder.hands.notation import format_hand, parse_hand
from recorder.hands.unseen_cards import possible_melds
from recorder.scoring.hu_table import points_for
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import score
from recorder.solver import analysis
from recorder.wording import analysis_text, score_text
from schemas.errors import IllegalError
from schemas.rules import PRESETS, Rules, choose_rules

with (Path(__file__).parent / "other_tables.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))

JINGZHOU, REGROUP = PRESETS["jingzhou"], Rules(regroup_tong=True, min_hu=0)
NO_HU = "孔乙己 孔乙己 八九子 八九子 八九十 对:化化化 对:千千千 对:六六六 二四"
#: 22 cards in seven groups and half a 口, worth 5 胡.
REST = "上大人 可知礼 化三千 七十土 八九子 孔乙己 八九十 二"


@pytest.mark.parametrize("row", CASES, ids=range(len(CASES)))
def test_a_hand_counted_elsewhere(row):
    rules = choose_rules(dict(rule.split("=") for rule in row["rules"].split(",")))
    result = score(parse_hand(row["hand"], rules=rules), rules, row["on_discard"] or None)
    assert (result.hu, result.points) == (int(row["hu"]), int(row["points"]))


@pytest.mark.parametrize(
    ("way", "points"),
    [
        ("ladder", [0, 1, 1, 1, 2, 2, 2, 2]),
        ("per_hu", [0, 17, 20, 21, 22, 23, 25, 26]),
        ("round_up", [0, 20, 20, 25, 25, 25, 25, 30]),
        ("round_nearest", [0, 20, 20, 20, 20, 25, 25, 25]),
    ],
)
def test_each_way_of_points(way, points):
    assert [points_for(hu, Rules(points=way)) for hu in (16, 17, 20, 21, 22, 23, 25, 26)] == points


@pytest.mark.parametrize("way", ["ladder", "round_up", "round_nearest"])
@pytest.mark.parametrize("least", [0, 11, 17, 60])
def test_the_steps_shown_are_whole_and_true(way, least):
    rules = Rules(points=way, min_hu=least)
    for hu in range(90):
        rungs = score_text.ladder(hu, rules)
        assert len(rungs) == 5
        assert sum(rung["reached"] for rung in rungs) == (hu >= least)
        for rung in rungs:
            ends = [points_for(each, rules) for each in (rung["from"], rung["to"], rung["to"] + 1)]
            assert ends[0] == ends[1] == rung["points"] < ends[2]


@pytest.mark.parametrize(("way", "points"), [("per_hu", 0), ("round_up", 0), ("round_nearest", 20)])
def test_no_hu_wins_where_none_is_needed(way, points):
    rules, hand = Rules(min_hu=0, points=way, black_dui_bonus=False), parse_hand(NO_HU)
    result = score(hand, rules)
    assert (result.hu, result.wins, result.points) == (0, True, points)
    assert analysis.distance(hand, rules) == 0
    assert str(analysis_text.name_worth(result)) == f"0 胡, {points} points"
    assert str(score_text.explain_result(result, rules)).startswith(f"0 胡 wins {points} points.")


@pytest.mark.parametrize(
    ("kan", "hu"), [("花五别杠别杠", 12), ("花五花五别杠", 9), ("五别杠别杠", 7), ("五花五花五", 7)]
)
def test_only_a_flower_and_two_wilds_is_the_highest_kan(kan, hu):
    for table in ("high", "highest"):  # In turn, so that a cache that mixed them up would show.
        (group,) = count_so_far(parse_hand(kan), Rules(wild_table=table)).tally.groups
        assert group.hu == 2 * (hu if table == "highest" else min(hu, 9))
        told = str(score_text.explain_sum(group, Rules(wild_table=table)))
        assert ("highest table" in told) == (group.hu == 24)


def test_five_jing_are_named_when_none_is_held():
    rules = Rules(jing="five")
    told = score_text.explain_main_jing(count_so_far(parse_hand("上大人"), rules).tally, rules)
    assert str(told) == "No 乙, 三, 五, 七 or 九 is held, so there is no 主精."


def test_a_flower_moves_into_a_face_down_meld_and_the_count_says_so():
    hand = parse_hand(f"{REST.replace('七', '花七')}四 统:七七七别杠")
    tally = score(hand, REGROUP).tally
    assert tally.hu > score(hand, Rules()).hu
    assert format_hand(tally.hand).endswith("统:七七花七别杠")
    assert str(score_text.explain_score(tally, REGROUP)["regrouping_text"]) == (
        "换统: 统:七七七别杠 taken back into the hand, and 统:七七花七别杠 laid instead."
    )


def test_melds_stay_as_they_lie_unless_that_costs_hu():
    assert score(parse_hand(f"{REST}四 统:六六六六"), REGROUP).tally.regrouping is None


def test_a_fan_may_become_two_tong_unless_a_discard_made_it():
    hand = parse_hand("泛:上上上上上 可可可可 六六六六 八九子 孔乙己 二三四 七十土 化三千")
    assert not score(hand).round
    melds = score(hand, REGROUP).tally.melds
    assert [(meld.kind, meld.character) for meld in melds] == [("tong", "可"), ("tong", "六")]
    face_up = hand._replace(melds=(hand.melds[0]._replace(claimed=True),))
    assert not score(face_up, REGROUP).round


def test_the_winning_discard_is_in_no_meld_that_is_laid_again():
    hand = parse_hand("统:上上上上 大人 可可可可 八九子 孔乙己 二三四 七十土 化三千 六六")
    assert score(hand, REGROUP).wins
    assert score(hand, REGROUP, "六").wins
    assert not score(hand, REGROUP, "可").round
    waits = analysis.waits(hand.remove("可"), REGROUP)
    assert "可" in [wait.card for wait in waits]
    told = [
        str(analysis_text.explain_nearest_win(w))
        for w in analysis.nearest(hand.remove("可"), REGROUP)
    ]
    assert any("Get 可" in each and "统:可可可可 laid instead" in each for each in told)


@pytest.mark.parametrize(
    ("typed", "rules", "words"),
    [
        ("对:上上上 对:大大大 对:人人人", JINGZHOU, r"position 13 .* at most 2 对 \(max_dui\)"),
        ("对:上上上", Rules(max_dui=0), "max_dui"),
        ("对:五五别杠", JINGZHOU, "hidden_wild"),
        ("招:五五五别杠", JINGZHOU, "hidden_wild"),
        ("招泛:五五五花五别杠", JINGZHOU, "hidden_wild"),
        ("别杠别杠", Rules(wilds=1), r"1 别杠 \(wilds\)"),
    ],
)
def test_an_impossible_hand_is_refused_by_its_rule(typed, rules, words):
    with pytest.raises(IllegalError, match=words):
        parse_hand(typed, rules=rules)
    for ask in (api.score, api.analyze):
        with pytest.raises(IllegalError, match=r"\((max_dui|hidden_wild|wilds)\)"):
            ask(parse_hand(typed), rules)


def test_only_melds_that_can_be_typed_are_offered():
    hand = parse_hand("对:上上上 对:大大大")
    melds = possible_melds(hand, (), 26, JINGZHOU)
    assert {meld.kind for meld in melds} == {"zhao", "zhaofan", "tong", "fan"}
    assert {meld.kind for meld in melds if "别杠" in meld.cards} == {"tong", "fan"}


def test_a_seen_wild_that_the_deck_lacks_is_refused_by_its_rule():
    with pytest.raises(IllegalError, match="wilds"):
        analysis.analyze(parse_hand(f"{REST} 五五别杠"), Rules(wilds=1), ["别杠"])


def test_a_hidden_wild_is_won_on_only_from_a_player_who_held_both():
    assert score(parse_hand(f"{REST}四 五五别杠"), JINGZHOU, "别杠").round
    with pytest.raises(IllegalError, match="hidden_wild"):
        score(parse_hand(f"{REST}四 五别杠别杠"), JINGZHOU, "别杠")


def test_a_hidden_wild_is_no_discard_to_consider():
    hand = parse_hand(f"{REST}四 五子别杠")
    cards = [option.card for option in analysis.analyze(hand, JINGZHOU).discards]
    assert sorted(cards) == sorted(set(hand.cards) - {"别杠"})
    assert analysis_text.explain_kept_wild(hand, JINGZHOU)
    assert analysis_text.explain_kept_wild(hand, Rules()) is None
