"""Only hard positions turn the ceilings on, and those are beyond the oracle. So force them on."""

from random import Random

import pytest

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.hands.notation import parse_hand
from recorder.scoring.scorer import score
from recorder.solver import analysis, search
from recorder.solver.ceilings import hu_ceilings
from recorder.solver.chain import NO_FACE, WIDE
from recorder.solver.contest import STRONGEST
from recorder.solver.dag import BEST, FROM, HU, LACKING, TO, best_ahead, build_dag
from recorder.solver.position import NEEDED, TOTALS, decode, encode
from recorder.solver.queries import faces_in
from recorder.solver.shape import outcome_sets
from recorder.solver.tables import Tables, tables_for
from schemas.rules import Rules
from tests.recorder.solver import oracle

NO_CEILINGS = 0


def solve(hand, rules, seen, strongest):
    """The distance, `lacking_faces`, and how many edges of the DAG are on no winning path."""
    tables = Tables(*tables_for(rules))
    position = decode(encode(hand, seen, rules), tables)
    outcomes = outcome_sets(position, tables, WIDE)
    ceilings = hu_ceilings(position, tables, WIDE, strongest or 1)
    for budget in range(FULL_SIZE + 1):
        nodes, edges = build_dag(
            position, tables, outcomes, WIDE, budget, 1 << 16, strongest, *ceilings
        )
        assert len(nodes)
        if (nodes[:, LACKING] >= 0).any():
            ahead = best_ahead(nodes, edges, budget)
            through = nodes[edges[:, FROM], BEST] + edges[:, HU] + ahead[edges[:, TO]]
            wasted = (through < position[TOTALS, NEEDED]).sum()
            return budget, search.lacking_faces(position, budget, nodes, edges).tolist(), wasted
    return None, [0] * (NO_FACE + 1), 0


def rules_between(chance, least, most):
    return oracle.random_rules(chance, min_hu=chance.randint(least, most), regroup_tong=False)


@pytest.mark.parametrize("seed", range(24))
def test_ceilings_agree_with_the_oracle(seed):
    chance = Random(seed)
    melds = chance.choice([7, 7, 8])
    rules, size = rules_between(chance, 0, 60), chance.choice([25, 26])
    hand, seen = oracle.random_position(chance, melds, chance.randrange(3), size, rules)
    distance, accepted = oracle.accepted(hand, rules, seen)
    for strongest in (1, STRONGEST):
        found, lacks, _ = solve(hand, rules, seen, strongest)
        assert (found, set(faces_in(lacks[NO_FACE]))) == (distance, set(accepted))


@pytest.mark.parametrize("seed", range(30))
def test_ceilings_cut_every_losing_edge_and_no_other(seed):
    chance = Random(seed)
    rules = rules_between(chance, 17, 40)
    cards = chance.sample(rules.setup.deck, 26 + seed % 3 * 5)
    hand, seen = Hand(tuple(cards[:26])), cards[26:]
    distance, lacks, _ = solve(hand, rules, seen, NO_CEILINGS)
    assert solve(hand, rules, seen, 1)[:2] == (distance, lacks)
    assert solve(hand, rules, seen, STRONGEST) == (distance, lacks, 0)


@pytest.mark.parametrize("kou", ["可知", "可礼", "知礼", "上人", "大人", "化千", "八九", "土土"])
@pytest.mark.parametrize("strongest", [1, STRONGEST])
def test_a_round_hand_wins_at_exactly_its_hu(kou, strongest):
    hand = parse_hand(f"二三四 四五六 化三千 七十土 八九子 孔乙己 五花五别杠 对:六六六 {kou}")
    hu = score(hand).hu
    assert solve(hand, Rules(min_hu=hu), (), strongest)[0] == 0
    assert solve(hand, Rules(min_hu=hu + 1), (), strongest)[0] == 1


def test_a_hard_hand_has_a_small_dag():
    hand = parse_hand("上土己十四上子礼子六四礼孔知知千可子二人知二子土别杠别杠")
    rules = Rules(min_hu=50)
    *_, edges = search.nearest_dag(encode(hand, (), rules), tables_for(rules), 0, FULL_SIZE)
    # Without ceilings it has a quarter of a million.
    assert len(edges) < 1000
    result = analysis.analyze(hand, rules)
    assert result.distance == 19
    assert result.nearest
    for goal in result.nearest:
        assert len(goal.missing) == 19
        assert score(Hand(goal.keep + goal.missing), rules).wins
