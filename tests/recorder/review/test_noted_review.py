import pytest

from recorder.review import review_game
from tests.noting import noted_record
from tests.recorder.game.test_noted import played


def verdicts(review):
    (seat,) = review.seats
    return [decision.model_dump(exclude={"event"}) for decision in seat.decisions]


@pytest.mark.parametrize("seed", [1, 3, 10])
def test_a_known_seat_is_reviewed_as_in_the_complete_game(seed):
    whole = played(seed)
    whole = whole.model_copy(update={"events": whole.events[:70]})
    seat = seed % whole.rules.seats
    expected = verdicts(review_game(whole, [seat]))
    found = review_game(noted_record(whole, (seat,), passes=(), groups=False))
    assert verdicts(found) == expected
    assert set(found.unreviewed) == set(whole.rules.setup.seats) - {seat}
