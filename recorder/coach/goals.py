"""The winning hands that a forecast is made of, each with a rough weight, for explaining it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import comb, factorial
from typing import Final

import numpy as np

from recorder.coach.candidates import Goal
from recorder.coach.features import growth_gains
from recorder.coach.forecast import CLAIMED, DRAWN, ENDING, FED, GAME, needs
from recorder.coach.network import Floats, fitted_model
from recorder.coach.rates import rates_for, table_facts
from recorder.game.holding import Holding
from recorder.game.view import View
from recorder.hands.groups import FULL_SIZE
from recorder.hands.unseen_cards import unseen
from recorder.solver import search
from recorder.solver.chain import NO_FACE, Ints
from recorder.solver.position import encode
from recorder.solver.tables import tables_for
from schemas.cards import CHARACTER, CHARACTERS, FACES, WILD, sort_cards
from schemas.rules import Rules

#: Only so many of the likeliest are listed.
_MOST_GOALS: Final = 250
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
    rates = _rates(view, holding)
    cards, spare_hu, growth, kans = _needs(view, holding, rates, size)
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
    rows = rows[sizes[rows] == size][:_MOST_GOALS]
    figures = (spare_hu + rules.min_hu, growth, weight)
    columns = (each[rows].tolist() for each in figures)
    return _without_luck(map(Goal, _faces(cards[rows], size), *columns), rules)


def winning_needs(view: View, holding: Holding, size: int) -> dict[tuple[str, ...], int]:
    """The sets of `size` cards that a win would use all of, each with its most 胡."""
    cards, spare_hu, _, _ = _needs(view, holding, _rates(view, holding), size)
    rows = cards.sum(axis=1) == size
    hu = (spare_hu[rows] + view.rules.min_hu).tolist()
    return dict(zip(_faces(cards[rows], size), hu, strict=True))


def _rates(view: View, holding: Holding) -> Floats:
    table = table_facts(view, len(view.rules.setup.seats) - 1, fitted_model())
    return rates_for(holding.hand, sum(unseen(*holding, view.rules).values()), table)


def _needs(
    view: View, holding: Holding, rates: Floats, size: int
) -> tuple[Ints, Ints, Floats, Ints]:
    (hand, seen), rules = holding, view.rules
    gains = growth_gains(hand, rules)
    return needs(encode(hand, seen, rules), tables_for(rules), gains, rates, size)


def _faces(cards: Ints, size: int) -> Iterator[tuple[str, ...]]:
    """Rows of counts by face, each of `size` cards, as the cards themselves."""
    faces = np.tile(_FACES, len(cards)).repeat(cards.ravel()).reshape(len(cards), size)
    return map(tuple, faces.tolist())


def _without_luck(found: Iterable[Goal], rules: Rules) -> list[Goal]:
    """A goal that has a flower or a 别杠 where a plainer card would do is counted as that one.

    Otherwise one plan could seem richer than another only for being luckier in its draws.
    """
    by_need = {goal.missing: goal for goal in found}
    plainer: dict[str, tuple[str, ...]] = {
        f"花{character}": (character,) for character in CHARACTERS
    }
    plainer[WILD] = (*rules.setup.jing, *(f"花{jing}" for jing in rules.setup.jing))
    lucky = [need for need in by_need if not plainer.keys().isdisjoint(need)]
    for need in sorted(lucky, key=lambda need: (-need.count(WILD), -sum(map(len, need)))):
        others = (
            sort_cards((*need[:n], face, *need[n + 1 :]))
            for n, card in enumerate(need)
            for face in plainer.get(card, ())
        )
        if plain := next((by_need[other] for other in others if other in by_need), None):
            weight = plain.weight + by_need.pop(need).weight
            by_need[plain.missing] = plain._replace(weight=weight)
    return sorted(by_need.values(), key=lambda goal: -goal.weight)


def winning_cards(holding: Holding, missing: tuple[str, ...], rules: Rules) -> tuple[str, ...]:
    """The loose cards of the best hand that can be made once the `missing` cards have come."""
    hand, seen = holding
    others = Counter(unseen(hand, seen, rules)) - Counter(missing)
    encoded, tables = encode(hand, (*seen, *others.elements()), rules), tables_for(rules)
    near, _, position, nodes, edges = search.nearest_dag(encoded, tables, 0, FULL_SIZE)
    if near < len(missing):
        near = len(missing)
        nodes, edges = search.nearest_dag(encoded, tables, near, FULL_SIZE)[3:]
    rows = search.nearest_hands(position, near, nodes, edges)
    counts = rows[rows[:, NO_FACE].argmax(), :NO_FACE].tolist()
    return tuple(face for face, n in zip(FACES, counts, strict=True) for _ in range(n))
