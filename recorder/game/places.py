"""The game's own words for the seats, which are counted from the dealer."""

from schemas.messages import Message
from schemas.rules import Rules


def name_place(seat: int, dealer: int, rules: Rules) -> Message:
    seats = len(rules.setup.seats)
    after_dealer = (seat - dealer) % seats
    if after_dealer == 0:
        return Message("the dealer")
    if after_dealer == seats - 1:
        return Message("the last player (末家)")
    if after_dealer == 1:
        return Message("the second player (二家)")
    return Message("the player {n} after the dealer", n=after_dealer)
