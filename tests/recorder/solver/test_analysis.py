import csv
import doctest
import json
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from random import Random

import pytest

from recorder.hands.groups import Hand
from recorder.hands.notation import parse_cards, parse_hand
from recorder.hands.unseen_cards import unseen
from recorder.scoring.piles import PILE_HEIGHT, PILES
from recorder.scoring.scorer import score
from recorder.solver import analysis
from schemas.errors import IllegalError
from schemas.messages import ROOT
from schemas.rules import DEFAULT_RULES, Rules, choose_rules
from tests.recorder.solver import oracle

with (Path(__file__).parent / "positions.tsv").open(encoding="utf-8") as file:
    POSITIONS = list(csv.DictReader(file, delimiter="\t"))

DECK = DEFAULT_RULES.setup.deck
READY = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二 对:六六六"
ANY_HU = Rules(min_hu=0)


@pytest.mark.parametrize("row", POSITIONS, ids=range(len(POSITIONS)))
def test_positions_solved_as_integer_programs(row):
    rules = choose_rules(dict(rule.split("=") for rule in row["rules"].split(",") if rule))
    result = analysis.analyze(parse_hand(row["hand"]), rules, parse_cards(row["seen"]))
    assert result.distance == json.loads(row["distance"])
    assert result.shape_distance == json.loads(row["shape_distance"])


def agree_with_the_oracle(hand, rules, seen):
    result = analysis.analyze(hand, rules, seen)
    assert (result.distance, result.accepted) == oracle.accepted(hand, rules, seen)
    any_hu = rules.model_copy(update={"min_hu": 0})
    assert result.shape_distance == oracle.solve(hand, any_hu, seen)[0]
    return result


@pytest.mark.parametrize("seed", range(60))
def test_distance_and_accepted_cards_equal_the_oracle(seed):
    chance = Random(seed)
    melds, swaps = chance.choice([(0, 0), (2, 1), (4, 1), (5, 2), (6, 3), (7, 4), (8, 1)])
    rules = oracle.random_rules(chance)
    hand, seen = oracle.random_position(chance, melds, swaps, chance.choice([25, 26]), rules)
    if melds < 4:  # The oracle is too slow to rebuild a large hand for its 胡.
        rules = rules.model_copy(update={"min_hu": min(rules.min_hu, 11)})
    agree_with_the_oracle(hand, rules, seen)


@pytest.mark.parametrize("seed", range(8))
def test_discards_equal_the_oracle(seed):
    chance = Random(seed)
    rules = oracle.random_rules(chance)
    hand, seen = oracle.random_position(chance, 6, seed % 3, 26, rules)
    options = analysis.discards(hand, rules, seen)
    kept = {"别杠"} if rules.hidden_wild else set()
    assert sorted(option.card for option in options) == sorted(set(hand.cards) - kept)
    for card, distance, accepts, faces in options:
        assert (distance, faces) == oracle.accepted(hand.remove(card), rules, (*seen, card))
        assert accepts == sum(faces.values())


@pytest.mark.parametrize("seed", range(24))
def test_under_regrouping_every_wait_and_ready_discard_is_found(seed):
    chance = Random(seed)
    rules = oracle.random_rules(chance, regroup_tong=True)
    hand, seen = oracle.random_position(chance, chance.randrange(3, 8), seed % 2, 26, rules)
    left, result = unseen(hand, seen, rules), analysis.analyze(hand, rules, seen)
    for card, distance, _, faces in result.discards:
        kept = hand.remove(card)
        scores = {face: score(kept.add(face), rules) for face in left if left[face]}
        wins = [(face, left[face], each.hu) for face, each in scores.items() if each.wins]
        assert sorted(analysis.waits(kept, rules, (*seen, card))) == sorted(wins)
        assert (distance == 1) == bool(wins)
        assert not wins or faces == {face: n for face, n, _ in wins}
    for goal in result.nearest:
        assert Counter(sum((group.missing for group in goal.groups), ())) == Counter(goal.missing)
    assert Counter(chain(*analysis.arrange(hand, rules, seen))) == Counter(hand.cards)


@pytest.mark.parametrize("seed", range(25))
def test_the_parts_of_an_analysis_agree_on_dealt_hands(seed):
    chance = Random(seed)
    rules = oracle.random_rules(chance)
    cards = chance.sample(rules.setup.deck, 26 + seed)
    hand, seen = Hand(tuple(cards[:26])), cards[26:]
    result = analysis.analyze(hand, rules, seen)
    order = [(option.distance, -option.accepts) for option in result.discards]
    assert order == sorted(order)
    best = analysis.best_discard(hand, rules, seen)
    assert best == result.discards[0]
    kept, seen_then = hand.remove(best.card), (*seen, best.card)
    assert best.faces == {
        face: left
        for face, left in unseen(kept, seen_then, rules).items()
        if left and analysis.distance(kept.add(face), rules, seen_then) < best.distance
    }
    assert result.nearest
    assert [goal.hu for goal in result.nearest] == sorted(
        (goal.hu for goal in result.nearest), reverse=True
    )
    for goal in result.nearest:
        assert len(goal.missing) == result.distance
        assert Counter(goal.keep + goal.spare) == Counter(hand.cards)
        assert Counter(sum((group.missing for group in goal.groups), ())) == Counter(goal.missing)
        won = score(Hand(goal.keep + goal.missing), rules)
        assert won.wins
        assert won.hu == goal.hu == sum(group.hu for group in goal.groups) + goal.bonus
    piles = analysis.arrange(hand, rules, seen)
    assert len(piles) <= PILES
    assert max(map(len, piles)) <= PILE_HEIGHT
    assert Counter(card for pile in piles for card in pile) == Counter(hand.cards)


def test_waits_say_how_many_are_left_and_what_each_is_worth():
    hand = parse_hand(READY)
    waits = analysis.waits(hand, seen=parse_cards("四四四四四 二"))
    assert {wait.card: wait.left for wait in waits} == oracle.accepted(
        hand, Rules(), parse_cards("四四四四四 二")
    )[1]
    assert analysis.Wait("二", 3, 18) in waits
    assert analysis.Wait("花三", 2, 20) in waits


def test_a_round_hand_short_of_hu_is_not_a_win():
    result = analysis.analyze(parse_hand(READY + " 四"), Rules(min_hu=19))
    assert (result.shape_distance, result.distance) == (0, 1)


@pytest.mark.parametrize(
    ("text", "shape_distance"),
    [
        # Six 三 are over the cap as two 坎, but three of them may lie in sentences.
        ("化化化 千千千 三三三花三花三别杠 上大人 可知礼 孔乙己 八九子 二二", 0),
        ("三三三花三花三别杠 上大人 上大人 可知礼 可知礼 孔孔孔 子子子 土土", 1),
        ("化化化 千千千 花三花三别杠 上大人 可知礼 孔乙己 八九子 二二 对:三三三", 0),
        ("三三三 上大人 上大人 可知礼 可知礼 孔孔孔 子子子 土土 对:花三别杠别杠", 1),
    ],
)
def test_the_cap(text, shape_distance):
    hand = parse_hand(text)
    assert score(hand).round == (shape_distance == 0)
    assert analysis.shape_distance(hand) == shape_distance
    assert analysis.distance(hand, ANY_HU) == shape_distance


def test_a_kan_of_the_character_that_the_kou_lacks():
    hand = parse_hand("三花三花三 化千 上大人 孔乙己 八九子 六六六 土土土 十十十 四四四")
    hu = score(hand).hu
    assert analysis.distance(hand, Rules(min_hu=hu)) == 0
    assert analysis.distance(hand, Rules(min_hu=hu + 1)) == 1


@pytest.mark.parametrize("seed", range(10))
def test_a_round_hand_wins_at_exactly_its_hu(seed):
    chance = Random(seed)
    for _ in range(60):
        rules = oracle.random_rules(chance)
        hand, _ = oracle.random_position(chance, chance.randrange(4), 0, 26, rules)
        hu = score(hand, rules).hu
        assert (analysis.shape_distance(hand, rules=rules) == 0) == (hu is not None)
        if hu is not None and hu < 60:
            assert analysis.distance(hand, rules.model_copy(update={"min_hu": hu})) == 0
            assert analysis.distance(hand, rules.model_copy(update={"min_hu": hu + 1})) != 0


def test_no_possible_hand_is_null():
    result = analysis.analyze(parse_hand(READY + " 四"), Rules(min_hu=60))
    assert (result.distance, result.nearest, result.accepted) == (None, (), {})
    assert {(option.distance, option.accepts) for option in result.discards} == {(None, 0)}
    hand = parse_hand("上上大大可可知知孔孔己己化化千千土土子子二二六六十")
    everything_else = tuple((Counter(DECK) - Counter(hand.cards)).elements())
    assert analysis.shape_distance(hand, everything_else) is None


def test_a_hand_far_from_round():
    hand = parse_hand("上上大大可可知知孔孔己己化化千千土土子子二二六六十")
    gone = Counter(DECK) - Counter(hand.cards) - Counter("四" * 5 + "八" * 5)
    assert analysis.shape_distance(hand, tuple(gone.elements())) is None
    # With only these to draw, the hand keeps one pair and takes eight 坎.
    pairs = "上大可知孔己化千"
    gone = Counter(DECK) - Counter(hand.cards) - Counter(pairs)
    assert analysis.shape_distance(hand, tuple(gone.elements())) == 8


def test_bad_positions_are_refused():
    with pytest.raises(IllegalError, match="This one has 3"):
        analysis.analyze(parse_hand("上大人"))
    with pytest.raises(IllegalError, match="3 of 别杠"):
        analysis.analyze(parse_hand(READY), seen=("别杠", "别杠"))


def test_the_worked_example_in_the_docs():
    result = doctest.testfile(str(ROOT / "docs/coach.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_json_has_the_documented_fields():
    result = json.loads(json.dumps(analysis.analyze(parse_hand(READY)).to_json()))
    assert (result["shape_distance"], result["distance"], result["discards"]) == (1, 1, [])
    assert {"card": "二", "left": 4, "hu": 18} in result["waits"]
    assert result["nearest"][0]["missing"] == ["花三"]


def test_threads_get_the_same_answers():
    hands = [Hand(tuple(Random(seed).sample(DECK, 25))) for seed in range(200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analysis.accepted, hands)) == list(map(analysis.accepted, hands))


def test_importing_does_not_load_numba():
    code = "import sys, recorder.analysis, recorder.bots.greedy; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
