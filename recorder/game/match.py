"""Several games in a row: how each can end, who is paid, and who deals next."""

from typing import NamedTuple

from recorder.scoring.hu_table import points_for
from schemas.messages import Message
from schemas.rules import Rules


class MatchOptions(NamedTuple):
    #: The losers each pay for a drawn card, and the discarder alone for a 点炮.
    losers_pay: bool = False
    #: The deal passes to the next seat unless the dealer wins.
    deal_passes: bool = False


def payments(
    winner: int | None,
    points: int,
    fed_by: int | None,
    options: MatchOptions,
    rules: Rules,
) -> tuple[int, ...]:
    """What one game adds to each seat's total. `fed_by` threw the winning card, for a 点炮."""
    seats = rules.setup.seats
    if winner is None:
        return (0,) * len(seats)
    if not options.losers_pay:
        return tuple(points if seat == winner else 0 for seat in seats)
    payers = [seat for seat in seats if seat != winner] if fed_by is None else [fed_by]
    return tuple(
        points * len(payers) if seat == winner else -points * (seat in payers) for seat in seats
    )


def next_dealer(dealer: int, winner: int | None, options: MatchOptions, rules: Rules) -> int:
    if options.deal_passes:
        return dealer if winner == dealer else rules.setup.next_seat(dealer)
    return dealer if winner is None else winner


def result_objection(
    winner: int | None, hu: int | None, fed_by: int | None, rules: Rules
) -> Message | None:
    """Why no game could have ended so, for a result that is noted down at a real table."""
    if winner is None:
        blank = hu is None and fed_by is None
        return None if blank else Message("A drawn game has no 胡 and no 点炮.")
    if hu is None:
        return Message("Enter the winner's 胡.")
    if not points_for(hu, rules):
        return Message("The hand has {hu} 胡, and a win needs {least}.", hu=hu, least=rules.min_hu)
    if fed_by is not None and not rules.win_on_discard:
        return Message("Under these rules a discard cannot complete a hand.")
    if fed_by == winner:
        return Message("Nobody wins on their own discard.")
    return None
