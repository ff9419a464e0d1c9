from functools import cache
from random import Random

import pytest

from recorder import coach
from recorder.bots import load_bot
from recorder.bots.self_play import play_game
from recorder.coach import features
from recorder.coach.network import fitted_model
from recorder.coach.rates import table_facts
from recorder.game.dealing import seeded_deal
from recorder.game.engine import start
from recorder.game.holding import Holding
from recorder.game.replay import states
from recorder.game.view import view
from recorder.hands.notation import parse_hand
from recorder.solver import analysis
from schemas.events import Discard, Pass, Win
from schemas.rules import PRESETS, Rules
from tests.recorder.bots.test_whole_games import with_other_secrets

SIX_GROUPS = "上大人 可知礼 化三千 七十土 八九子 孔乙己"
SETTINGS = PRESETS | {"two": Rules(seats=2, wilds=1, max_dui=0, points="round_nearest")}


def turn(text, rules=PRESETS["source"], wall=24, gone=()):
    """Seat 0 in its turn with this hand."""
    state, hand = start(seeded_deal(0, rules, dealer=0), rules), parse_hand(text, (26,))
    state.cards[0], state.melds[0] = list(hand.cards), list(hand.melds)
    state.phase, state.turn, state.wall, state.discards[1] = "turn", 0, ["上"] * wall, list(gone)
    return view(state, 0)


def by_card(candidates):
    return {each.action.card: each for each in candidates if isinstance(each.action, Discard)}


@cache
def tables(preset):
    return list(states(play_game(["greedy"] * SETTINGS[preset].seats, 3, SETTINGS[preset])))


@pytest.mark.parametrize("preset", SETTINGS)
def test_every_action_is_ranked_once_with_figures_that_fit_together(preset):
    for state in (state for state in tables(preset) if state.actor is not None):
        seen = view(state, state.actor)
        found = coach.evaluate(seen)
        assert sorted(repr(each.action) for each in found) == sorted(map(repr, seen.actions))
        points = [each.points for each in found]
        assert points == sorted(points, reverse=True)
        assert coach.prospects(seen) == (found[0].chance, found[0].points)
        assert load_bot("coach")(seen, Random(0)) == found[0].action
        assert found[0].noise == 0 and all(each.noise > 0 for each in found[1:] if points[0])
        for each in found:
            assert 0 <= each.chance <= 1 and each.chance <= each.points + 1e-6
            assert each.accepts == sum(each.faces.values())
            assert 0 <= each.risk < 1 and (seen.rules.win_on_discard or not each.risk)


@pytest.mark.parametrize(
    ("rules", "count", "points", "risk"),
    [
        (PRESETS["source"], 88, 32.4621, 0.0),
        (PRESETS["common"], 129, 46.3142, 6.5448),
        (Rules(min_hu=25, win_on_discard=True), 123, 29.0232, 1.0651),
    ],
)
def test_the_traditional_rules_keep_the_figures_of_stored_reviews(rules, count, points, risk):
    """If these change, so must `coach.VERSION`."""
    game = states(play_game(["beginner", "greedy", "coach"], 7, rules))
    found = [each for state in game if state.actor == 2 for each in coach.evaluate(view(state, 2))]
    sums = [sum(each.points for each in found), sum(each.risk for each in found)]
    assert (coach.VERSION, len(found), sums) == (
        "3",
        count,
        pytest.approx([points, risk], abs=1e-3),
    )


def test_a_tong_that_can_be_laid_again_is_valued_at_its_best():
    hand = "上大人 可知礼 五五花五 七七七 化化化化 孔乙己 九十 二 土 统:八八八八"
    fixed, free = (
        by_card(coach.evaluate(turn(hand, Rules(wilds=1, regroup_tong=regroup))))["土"]
        for regroup in (False, True)
    )
    assert fixed.distance > free.distance == 1 and fixed.chance < free.chance


@pytest.mark.parametrize("preset", ["jingzhou", "five_jing"])
def test_a_row_says_how_many_jing_there_are_where_the_fit_looks(preset):
    seen = view(tables(preset)[0], 0)
    table = table_facts(seen, 0, fitted_model())
    row = features.describe(Holding(seen.hand, seen.seen), table, False, None).row
    assert row[features.FIVE_JING] == (preset == "five_jing")


def test_a_discard_carries_the_solvers_exact_figures():
    seen = view(state := next(s for s in tables("source") if s.phase == "turn"), state.actor)
    found = by_card(coach.evaluate(seen))
    for option in analysis.discards(seen.hand, seen.rules, seen.seen):
        assert (found[option.card].distance, found[option.card].faces) == option[1::2]


@pytest.mark.parametrize("preset", SETTINGS)
def test_hidden_cards_change_nothing(preset):
    for state in [state for state in tables(preset) if state.actor is not None][::4]:
        other = with_other_secrets(state, state.actor, Random(0))
        assert coach.evaluate(view(other, state.actor)) == coach.evaluate(view(state, state.actor))


def test_a_rich_win_is_taken():
    best = coach.evaluate(turn(f"{SIX_GROUPS} 泛:五五五花五别杠 二四 对:六六六"))[0]
    assert isinstance(best.action, Win)
    assert (best.chance, best.points) == (1, best.action.points)


@pytest.mark.parametrize("wall", [0, 3, 9, 18])
def test_a_small_win_is_taken_when_little_of_the_game_is_left(wall):
    found = coach.evaluate(turn(f"{SIX_GROUPS} 五花五别杠 二四 对:六六六", wall=wall))
    assert isinstance(found[0].action, Win)


def test_a_fifth_main_jing_is_declared():
    found = coach.evaluate(turn(f"{SIX_GROUPS} 统:五五花五花五 五 二 对:六六六"))
    assert found[0].action.type == "fan"


def test_a_wild_card_is_among_the_worst_discards():
    found = by_card(coach.evaluate(turn(f"{SIX_GROUPS} 五花五别杠 二四 孔 大 六")))
    assert found["别杠"].points < found["孔"].points / 2


def test_chances_fall_as_the_wall_and_the_waits_run_out():
    hand = f"{SIX_GROUPS} 五花五别杠 二三四 孔 大"

    def chance(**table):
        return by_card(coach.evaluate(turn(hand, **table)))["大"].chance

    assert chance(wall=24) > chance(wall=6) > chance(wall=0) == 0
    assert chance(wall=24) > chance(wall=24, gone="孔孔孔己己己己乙乙")


def test_a_discard_grows_riskier_as_the_game_goes_on():
    hand = f"{SIX_GROUPS} 五花五别杠 二三四 孔 大"
    early, late = (by_card(coach.evaluate(turn(hand, PRESETS["common"], wall))) for wall in (35, 8))
    assert all(early[card].risk < late[card].risk for card in early)


def test_a_hopeless_hand_still_gets_a_move():
    hand = "上大人 可知礼 孔乙己 八九子 对:化化化 对:千千千 对:二二二 对:四四四 六 土"
    best = coach.evaluate(turn(hand, Rules(min_hu=60)))[0]
    assert (best.distance, best.points) == (None, 0)
    assert isinstance(best.action, Discard | Pass)


def test_prospects_after_the_game_are_its_result_and_a_spectator_has_none():
    end = tables("source")[-1]
    assert coach.prospects(view(end, end.winner)) == (1, end.result.points)
    assert coach.prospects(view(end, (end.winner + 1) % 3)) == (0, 0)
    with pytest.raises(ValueError, match="spectator"):
        coach.prospects(view(end, None))
