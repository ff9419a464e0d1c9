"""Several games in a row: who is paid, and who deals next."""

from typing import NamedTuple

from recorder.state import SEATS, next_seat


class MatchOptions(NamedTuple):
    #: The losers each pay for a drawn card, and the discarder alone for a 点炮.
    losers_pay: bool = False
    #: The deal passes to the next seat unless the dealer wins.
    deal_passes: bool = False


def payments(
    winner: int | None, points: int, fed_by: int | None, options: MatchOptions
) -> tuple[int, ...]:
    """What one game adds to each seat's total."""
    if winner is None:
        return (0,) * len(SEATS)
    if not options.losers_pay:
        return tuple(points if seat == winner else 0 for seat in SEATS)
    payers = [seat for seat in SEATS if seat != winner] if fed_by is None else [fed_by]
    return tuple(
        points * len(payers) if seat == winner else -points * (seat in payers) for seat in SEATS
    )


def next_dealer(dealer: int, winner: int | None, options: MatchOptions) -> int:
    if options.deal_passes:
        return dealer if winner == dealer else next_seat(dealer)
    return dealer if winner is None else winner
