"""After 黄庄: what each seat was waiting for, and who was holding it."""

from typing_extensions import TypedDict

from recorder.game.state import State
from recorder.solver import analysis


class FinalWait(TypedDict):
    """A card that would have won, its 胡, and the other seats that had it loose in their hands."""

    card: str
    hu: int
    held_by: list[int]


class FinalHand(TypedDict):
    """A hand when the wall ran out. `distance` is null if it has unknown cards or cannot win."""

    known: bool
    distance: int | None
    waits: list[FinalWait]


def final_hands(state: State) -> list[FinalHand] | None:
    """By seat. None unless the game is drawn, after which no hand is secret."""
    if state.phase != "over" or state.winner is not None:
        return None
    return [_final_hand(state, seat) for seat in state.rules.setup.seats]


def _final_hand(state: State, seat: int) -> FinalHand:
    """A wait counts even if its last copy had gone: the hand was still 听牌 on it."""
    if not state.knows(seat):
        return {"known": False, "distance": None, "waits": []}
    hand, rules = state.hand(seat), state.rules
    if hand.size not in analysis.SIZES:
        # The wall ran out while it was owed a card for its meld.
        distance = analysis.load_solver().distance(hand, rules, ())
        return {"known": True, "distance": distance, "waits": []}
    others = [other for other in rules.setup.seats if other != seat]
    return {
        "known": True,
        "distance": analysis.distance(hand, rules),
        "waits": [
            {"card": card, "hu": hu, "held_by": [n for n in others if card in state.cards[n]]}
            for card, _, hu in analysis.waits(hand, rules)
        ],
    }
