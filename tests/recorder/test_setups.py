"""Everything takes the seats, the deck and the 精 from `rules.setup`.

No house rule changes those yet, so subclasses of `Rules` do. The standard setup takes its turn
among them, in the same process: a table or a kernel that kept one setup would fail on the next.
"""

from collections import Counter
from random import Random

import pytest

from recorder import coach
from recorder.bots import BOTS, load_bot
from recorder.game.dealing import seeded_deal
from recorder.game.engine import apply, start
from recorder.game.replay import state_after
from recorder.game.view import view
from recorder.hands.groups import characters_of
from recorder.hands.notation import parse_hand
from recorder.hands.unseen_cards import possible_melds
from recorder.scoring.listing import list_arrangements
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import score
from recorder.solver import analysis
from schemas.errors import IllegalError
from schemas.rules import DEFAULT_RULES, PRESETS, Rules, Setup, deck_with
from tests.recorder.scoring import brute_force
from tests.recorder.solver import oracle


def rules_with(seats=3, wilds=2, jing="三五七"):
    own = Setup(tuple(range(seats)), deck_with(wilds), tuple(jing))

    class OtherRules(Rules):
        @property
        def setup(self):
            return own

    return OtherRules


KINDS = {
    "standard": Rules,
    "two seats, one wild": rules_with(seats=2, wilds=1),
    "no wild": rules_with(wilds=0),
    "five jing": rules_with(jing="乙三五七九"),
}
TWO_SEATS, NO_WILD, FIVE_JING = (kind() for kind in list(KINDS.values())[1:])
every_setup = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


@every_setup
@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_is_played_to_its_end(kind, bot, preset):
    rules, chance = kind(**PRESETS[preset].model_dump()), Random(0)
    state, seats = start(seeded_deal(1, rules), rules), rules.setup.seats
    assert state.turn == seats[state.dealer - 1]
    while state.actor is not None:
        seen = view(state, state.actor)
        assert len(seen.counts) == len(seen.melds) == len(seats)
        apply(state, load_bot(bot)(seen, chance))
        cards = Counter(state.wall)
        for seat in seats:
            cards.update([*state.hand(seat).all_cards, *state.discards[seat]])
        assert cards == Counter(rules.setup.deck)
    assert {event.seat for event in state.events if event.type == "discard"} == set(seats)
    assert state_after(state.events, rules) == state


@every_setup
def test_the_scorer_equals_a_brute_force(kind):
    chance = Random(0)
    for _ in range(60):
        rules = oracle.random_rules(chance, kind)
        hand, _ = oracle.random_position(chance, chance.randrange(3, 7), 0, 26, rules.setup)
        on_discard = chance.choice([None, chance.choice(hand.cards)])
        hu = brute_force.best_hu(hand, rules, on_discard)
        assert score(hand, rules, on_discard).hu == hu, (hand, on_discard)
        listed = list_arrangements(hand, rules, on_discard)
        assert max((tally.hu for tally in listed), default=None) == hu


@every_setup
@pytest.mark.parametrize("seed", range(12))
def test_the_solver_equals_the_oracle(kind, seed):
    chance = Random(seed)
    rules = oracle.random_rules(chance, kind)
    melds, swaps = chance.choice([(4, 1), (5, 2), (6, 3), (7, 4)])
    hand, seen = oracle.random_position(chance, melds, swaps, chance.choice([25, 26]), rules.setup)
    result = analysis.analyze(hand, rules, seen)
    assert (result.distance, result.accepted) == oracle.accepted(hand, rules, seen)
    assert result.shape_distance == oracle.solve(hand, kind(min_hu=0), seen)[0]


@every_setup
def test_a_round_hand_wins_at_exactly_its_hu(kind):
    chance = Random(0)
    for _ in range(300):
        rules = oracle.random_rules(chance, kind)
        hand, _ = oracle.random_position(chance, chance.randrange(4), 0, 26, rules.setup)
        hu = score(hand, rules).hu
        assert (analysis.shape_distance(hand, rules=rules) == 0) == (hu is not None)
        if hu is not None and hu < 60:
            assert analysis.distance(hand, rules.model_copy(update={"min_hu": hu})) == 0
            assert analysis.distance(hand, rules.model_copy(update={"min_hu": hu + 1})) != 0


def test_no_setup_compiles_a_kernel_of_its_own():
    from recorder.coach.forecast import _forecast
    from recorder.solver.search import nearest_dag

    for kind in KINDS.values():
        state = start(seeded_deal(0, kind()), kind())
        assert coach.evaluate(view(state, state.actor))
    assert len(nearest_dag.signatures) == len(_forecast.signatures) == 1


def test_a_wild_card_stands_for_any_jing():
    assert characters_of("别杠", Rules()) == tuple("三五七")
    assert characters_of("别杠", FIVE_JING) == tuple("乙三五七九")
    assert characters_of("花九", Rules()) == ("九",)
    with pytest.raises(IllegalError, match="only for 三, 五 or 七"):
        parse_hand("对:九九别杠")
    with pytest.raises(IllegalError, match="only for 乙, 三, 五, 七 or 九"):
        parse_hand("对:八八别杠", rules=FIVE_JING)
    (meld,) = parse_hand("对:九九别杠", rules=FIVE_JING).melds
    assert meld in possible_melds(parse_hand(""), (), 26, FIVE_JING)
    assert meld not in possible_melds(parse_hand(""), (), 26, Rules())


def test_a_dui_of_jing_is_no_black_dui():
    hand = parse_hand("对:六六六 对:八八八 对:九九九")
    standard, five = (count_so_far(hand, rules).tally for rules in (Rules(), FIVE_JING))
    assert (standard.hu, standard.bonus, standard.main_jing) == (1, 1, None)
    assert (five.hu, five.bonus, five.main_jing) == (6, 0, "九")


def test_cards_and_deals_of_another_setup_are_refused():
    with pytest.raises(IllegalError, match="the deck has 0"):
        parse_hand("别杠", rules=NO_WILD)
    with pytest.raises(IllegalError, match="not the 110 cards"):
        start(seeded_deal(0, DEFAULT_RULES), NO_WILD)
    with pytest.raises(IllegalError, match="3 hands, and the table has 2 seats"):
        start(seeded_deal(0, DEFAULT_RULES), TWO_SEATS)
