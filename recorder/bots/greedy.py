"""The `greedy` bot: the lowest distance, then the most accepted cards. It takes every win."""

from random import Random

from recorder.game.holding import after
from recorder.game.view import View
from recorder.hands.groups import FULL_SIZE
from recorder.solver.analysis import best_discard, card_worth, load_solver
from schemas.events import Action, Discard, MakeMeld, Win
from schemas.rules import Rules


def choose(view: View, chance: Random) -> Action:
    for action in view.actions:
        if isinstance(action, Win):
            return action
    rules = reachable_rules(view)
    if meld := best_meld(view, rules):
        return meld
    if view.phase != "turn":
        return view.actions[-1]
    return discard_of(view, best_discard(view.hand, rules, view.seen).card)


def discard_of(view: View, card: str) -> Discard:
    return next(a for a in view.actions if isinstance(a, Discard) and a.card == card)


def reachable_rules(view: View) -> Rules:
    """The table's rules or, if only a new meld could bring enough 胡, the same with `min_hu` 0."""
    if load_solver().distance(view.hand, view.rules, view.seen) is None:
        return view.rules.model_copy(update={"min_hu": 0})
    return view.rules


def best_meld(view: View, rules: Rules) -> MakeMeld | None:
    """A 对 that brings the hand closer, or a meld with a draw that leaves it no further off."""
    melds = [action for action in view.actions if isinstance(action, MakeMeld)]
    if not melds:
        return None

    def distance_after(action: Action) -> int:
        hand, seen = after(view, action)
        distance = load_solver().distance(hand, rules, seen)
        # A 对 that completes the hand cannot win, and a card must still go.
        return FULL_SIZE if distance is None else max(distance, 1)

    def rank(meld: MakeMeld) -> tuple[int, int]:
        worth = sum(card_worth(card, rules) for card in meld.cards)
        return distance_after(meld) + (meld.type == "dui"), -worth

    now = load_solver().distance(view.hand, rules, view.seen)
    (cost, _), best = min(((rank(meld), meld) for meld in melds), key=lambda pair: pair[0])
    return best if now is None or cost <= now else None
