"""Several games in a row: who plays, how each game can end, who is paid, and who deals next.

People are numbered round the table in the order of play. There are as many as the rules have
seats, or four for three seats.
"""

from typing import Final

from recorder.scoring.hu_table import is_enough
from schemas.match import Dealing, Paying
from schemas.messages import Message
from schemas.rules import Rules

MOST_PEOPLE: Final = 4


def people_allowed(rules: Rules) -> tuple[int, ...]:
    """How many people can hold a match under these rules."""
    seats = len(rules.setup.seats)
    return (seats, MOST_PEOPLE) if seats == MOST_PEOPLE - 1 else (seats,)


def resting(dealer: int, people: int) -> int | None:
    """歇家: of four people, the one opposite the dealer."""
    return (dealer + people // 2) % people if people == MOST_PEOPLE else None


def playing(dealer: int, people: int) -> tuple[int, ...]:
    """The person in each seat of a game."""
    return tuple(person for person in range(people) if person != resting(dealer, people))


def payments(
    winner: int | None, points: int, fed_by: int | None, paying: Paying, rules: Rules
) -> tuple[int, ...]:
    """What one game adds to each seat's total. `fed_by` threw the winning card, for a 点炮."""
    seats = rules.setup.seats
    if winner is None:
        return (0,) * len(seats)
    if not paying.losers_pay:
        return tuple(points if seat == winner else 0 for seat in seats)
    share = points + paying.extra
    by_discarder, by_other = {
        "one_share": (share, 0),
        "both_shares": (share * (len(seats) - 1), 0),
        "each_pays": (share, share),
        "other_pays_less": (share, max(share - 1, 0)),
    }["each_pays" if fed_by is None else paying.discarder_pays]
    paid = {seat: by_discarder if seat == fed_by else by_other for seat in seats if seat != winner}
    return tuple(sum(paid.values()) if seat == winner else -paid[seat] for seat in seats)


def next_dealer(dealer: int, winner: int | None, dealing: Dealing, people: int) -> int:
    """The person who deals the next game. `dealer` and `winner` are people too."""
    passed_on = (dealer + 1) % people
    if dealing == "always":
        return passed_on
    if winner is None:
        return passed_on if dealing == "passes_after_draw" else dealer
    if dealing == "winner":
        return winner
    if dealing == "after_winner":
        seated = playing(dealer, people)
        return seated[(seated.index(winner) + 1) % len(seated)]
    return dealer if winner == dealer else passed_on


def result_objection(
    winner: int | None, hu: int | None, fed_by: int | None, rules: Rules
) -> Message | None:
    """Why no game could have ended so, for a result that is noted down at a real table."""
    if winner is None:
        blank = hu is None and fed_by is None
        return None if blank else Message("A drawn game has no 胡 and no 点炮.")
    if hu is None:
        return Message("Enter the winner's 胡.")
    if not is_enough(hu, rules):
        return Message("The hand has {hu} 胡, and a win needs {least}.", hu=hu, least=rules.min_hu)
    if fed_by is not None and not rules.win_on_discard:
        return Message("Under these rules a discard cannot complete a hand.")
    if fed_by == winner:
        return Message("Nobody wins on their own discard.")
    return None
