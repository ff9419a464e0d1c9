"""The winning hands that a forecast is made of, each with a rough weight, for explaining it."""

from collections import Counter
from math import comb, factorial
from typing import Final

import numpy as np

from recorder.coach.candidates import Goal
from recorder.coach.features import growth_gains
from recorder.coach.forecast import CLAIMED, DRAWN, ENDING, FED, GAME, needs
from recorder.coach.network import fitted_model
from recorder.coach.rates import rates_for, table_facts
from recorder.game.holding import Holding
from recorder.game.view import View
from recorder.hands.groups import FULL_SIZE
from recorder.hands.unseen_cards import unseen
from recorder.solver import search
from recorder.solver.chain import NO_FACE
from recorder.solver.position import encode
from recorder.solver.tables import tables_for
from schemas.cards import CHARACTER, FACES
from schemas.rules import Rules

#: Only so many of the likeliest are listed.
MOST_GOALS: Final = 250
#: How often a turn brings a typical hand some card worth keeping.
_PROGRESS: Final = 0.3
_WAYS: Final = np.array([[comb(left, n) for n in range(4)] for left in range(6)])
_FACES: Final = np.array(FACES, object)


def goals(view: View, holding: Holding, size: int = 0) -> list[Goal]:
    """The nearest winning hands or, given a small `size`, those that lack so many cards.

    The likeliest come first.
    """
    (hand, seen), rules = holding, view.rules
    left = unseen(hand, seen, rules)
    table = table_facts(view, len(rules.setup.seats) - 1, fitted_model())
    rates = rates_for(hand, sum(left.values()), table)
    cards, spare_hu, growth, kans = needs(
        encode(hand, seen, rules), tables_for(rules), growth_gains(hand, rules), rates, size
    )
    sizes = cards.sum(axis=1)
    size = size or int(sizes.max(initial=0))
    held = Counter(CHARACTER[card] for card in hand.cards)
    claimable = kans * [held[CHARACTER[face]] > 1 for face in FACES] * (spare_hu[:, None] > 0)
    drawn, claimed, fed = rates[[DRAWN, CLAIMED, FED], :NO_FACE]
    # Any one of the cards may be the last, which a discard can supply.
    rate = drawn + claimable * claimed + fed / max(size, 1)
    ways = _WAYS[[max(left.get(face, 0), 0) for face in FACES], cards]
    weight = (ways * (rate / (rates[GAME, ENDING] + _PROGRESS)) ** cards).prod(axis=1)
    weight *= factorial(size)
    rows = (-weight).argsort(kind="stable")
    rows = rows[sizes[rows] == size][:MOST_GOALS]
    missing = np.tile(_FACES, len(rows)).repeat(cards[rows].ravel()).reshape(len(rows), size)
    figures = (spare_hu + rules.min_hu, growth, weight, ways.prod(axis=1))
    columns = (each[rows].tolist() for each in figures)
    return list(map(Goal, map(tuple, missing.tolist()), *columns))


def winning_cards(holding: Holding, goal: Goal, rules: Rules) -> tuple[str, ...]:
    """The loose cards of the best hand that can be made once the goal's cards have come."""
    hand, seen = holding
    others = Counter(unseen(hand, seen, rules)) - Counter(goal.missing)
    encoded, tables = encode(hand, (*seen, *others.elements()), rules), tables_for(rules)
    near, _, position, nodes, edges = search.nearest_dag(encoded, tables, 0, FULL_SIZE)
    if near < len(goal.missing):
        near = len(goal.missing)
        nodes, edges = search.nearest_dag(encoded, tables, near, FULL_SIZE)[3:]
    rows = search.nearest_hands(position, near, nodes, edges)
    counts = rows[rows[:, NO_FACE].argmax(), :NO_FACE].tolist()
    return tuple(face for face, n in zip(FACES, counts, strict=True) for _ in range(n))
