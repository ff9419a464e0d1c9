import pytest

from recorder.game.match import next_dealer, payments, people_allowed, playing, resting
from schemas.match import Paying
from schemas.rules import PRESETS, Rules

RULES = PRESETS["common"]


@pytest.mark.parametrize(
    ("discarder_pays", "three", "two"),
    [
        ("one_share", (0, 5, -5), (-5, 5)),
        ("both_shares", (0, 10, -10), (-5, 5)),
        ("each_pays", (-5, 10, -5), (-5, 5)),
        ("other_pays_less", (-4, 9, -5), (-5, 5)),
    ],
)
def test_who_pays_for_a_discard(discarder_pays, three, two):
    paying = Paying(losers_pay=True, extra=2, discarder_pays=discarder_pays)
    assert payments(1, 3, 2, paying, RULES) == three
    assert payments(1, 3, 0, paying, Rules(seats=2)) == two
    assert payments(1, 3, None, paying, RULES) == (-5, 10, -5)
    assert payments(None, 0, None, paying, RULES) == (0, 0, 0)


def test_nobody_pays_by_default_and_the_extra_is_only_part_of_a_share():
    assert payments(1, 3, 2, Paying(extra=2), RULES) == (0, 3, 0)


@pytest.mark.parametrize(
    ("dealing", "after"),
    [
        ("winner", [3, 0, 2, 3]),
        ("unless_dealer_wins", [3, 0, 0, 3]),
        ("always", [0, 0, 0, 0]),
        ("after_winner", [0, 2, 3, 3]),
        ("passes_after_draw", [3, 0, 0, 0]),
    ],
)
def test_the_next_dealer_among_four(dealing, after):
    assert (playing(3, 4), resting(3, 4)) == ((0, 2, 3), 1)
    assert [next_dealer(3, winner, dealing, 4) for winner in (3, 0, 2, None)] == after


def test_only_a_fourth_person_rests():
    assert (people_allowed(RULES), people_allowed(Rules(seats=2))) == ((3, 4), (2,))
    assert (playing(1, 3), resting(1, 3), playing(1, 2)) == ((0, 1, 2), None, (0, 1))
