"""The `beginner` bot: it knows what makes a hand 圆, and has a newcomer's habits.

It forgets to count 胡 until late, overlooks the cards on the table, cannot resist a 对, clings to
pairs, sometimes misses a 统, and does not always find the discard that accepts most.
It never misses a win.
"""

from random import Random
from typing import Final

from recorder.bots.greedy import best_meld, discard_of, reachable_rules
from recorder.game.view import View
from recorder.solver.analysis import discards, shape_distance
from schemas.cards import CHARACTER, WILD
from schemas.events import Action, MakeMeld, Win

# How often each habit shows.
_CLAIMS_ANY_DUI: Final = 0.7
_MISSES_A_MELD: Final = 0.25
_CLINGS_TO_PAIRS: Final = 0.4
_SETTLES_FOR_LESS: Final = 0.35


def choose(view: View, chance: Random) -> Action:
    for action in view.actions:
        if isinstance(action, Win):
            return action
    shape = shape_distance(view.hand, rules=view.rules)
    counts_hu = shape is not None and shape <= chance.randrange(2)
    rules = reachable_rules(view) if counts_hu else view.rules.model_copy(update={"min_hu": 0})
    meld = best_meld(view, rules)
    if meld and chance.random() >= _MISSES_A_MELD:
        return meld
    if view.phase != "turn":
        duis = [a for a in view.actions if isinstance(a, MakeMeld) and a.type == "dui"]
        return duis[0] if duis and chance.random() < _CLAIMS_ANY_DUI else view.actions[-1]
    options = [option for option in discards(view.hand, rules) if option.card != WILD]
    if chance.random() < _CLINGS_TO_PAIRS:
        held = [CHARACTER[card] for card in view.hand.cards]
        options = [o for o in options if held.count(CHARACTER[o.card]) == 1] or options
    if not options:
        return view.actions[-1]
    as_near = [option for option in options if option.distance == options[0].distance]
    settles = chance.random() < _SETTLES_FOR_LESS
    return discard_of(view, (chance.choice(as_near) if settles else options[0]).card)
