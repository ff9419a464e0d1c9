"""Everything takes the seats, the deck and the 精 from `rules.setup`.

The setups take turns in one process: a table or a kernel that kept one would fail on the next.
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
from recorder.scoring.partial_hand import count_so_far
from schemas.errors import IllegalError
from schemas.rules import DEFAULT_RULES, PRESETS, Rules

TWO_SEATS, NO_WILD, FIVE_JING = Rules(seats=2, wilds=1), Rules(wilds=0), Rules(jing="five")
TABLES = {**PRESETS, "two seats, one wild": TWO_SEATS, "no wild": NO_WILD}


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("bot", BOTS)
def test_a_game_is_played_to_its_end(rules, bot):
    chance = Random(0)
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


def test_no_setup_compiles_a_kernel_of_its_own():
    from recorder.coach.forecast import _forecast
    from recorder.solver.search import nearest_dag

    for rules in TABLES.values():
        state = start(seeded_deal(0, rules), rules)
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
    with pytest.raises(IllegalError, match=r"the deck has 0.*\(wilds\)"):
        parse_hand("别杠", rules=NO_WILD)
    with pytest.raises(IllegalError, match=r"not the 110 cards.*\(wilds\)"):
        start(seeded_deal(0, DEFAULT_RULES), NO_WILD)
    with pytest.raises(IllegalError, match="3 hands, and the table has 2 seats"):
        start(seeded_deal(0, DEFAULT_RULES), TWO_SEATS)
