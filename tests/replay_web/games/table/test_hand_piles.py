from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replay_web.games.table.hand_piles import PILE_LIMITS, sync_with_hand
from schemas.cards import FACES
from schemas.rules import DEFAULT_RULES

any_piles = st.tuples(*(st.lists(st.sampled_from(FACES), max_size=most) for most in PILE_LIMITS))


@given(any_piles, st.permutations(DEFAULT_RULES.setup.deck), st.integers(1, 26))
def test_fitted_piles_hold_exactly_the_hand(piles, deck, size):
    fitted = sync_with_hand(list(piles), deck[:size])
    assert Counter(card for pile in fitted for card in pile) == Counter(deck[:size])
    assert all(len(pile) <= most for pile, most in zip(fitted, PILE_LIMITS, strict=True))
    assert sync_with_hand(fitted, deck[:size]) == fitted


def test_a_sixth_drawn_card_pushes_the_oldest_to_the_nearest_pile_with_room():
    piles = [[]] * 6 + [["上"], list("二三四五六七八"), list("可知礼孔己")]
    hand = [card for pile in piles for card in pile]
    assert sync_with_hand(piles, [*hand, "土"])[6:] == [["上", "可"], piles[7], list("知礼孔己土")]


@pytest.mark.both_databases
def test_an_arrangement_is_kept_through_draws_and_discards(open_table):
    player = open_table(seed=3)
    seen = player.play_until(lambda seen: seen["phase"] == "turn")
    assert seen["piles"] is None
    grouped = player.patch(arrange=True).json["piles"]
    assert sorted(card for pile in grouped for card in pile) == sorted(seen["hand"])
    own = [seen["hand"][start::8] for start in range(8)] + [[]]
    assert player.patch(piles=own).json["version"] == seen["version"]
    card = own[0].pop(1)
    player.attempt({"type": "discard", "card": card}, piles=own)
    seen = player.play_until(lambda seen: seen["phase"] == "turn")
    assert seen["piles"] == [*own[:8], [seen["hand"][-1]]]


@pytest.mark.parametrize("piles", [[[]] * 8, [["上"] * 8] + [[]] * 8, [[]] * 8 + [["上"] * 6]])
def test_piles_of_the_wrong_shape_are_refused(open_table, piles):
    assert open_table().patch(piles=piles).status_code == 400
