"""The network's features for a hand between turns: its forecasts, and what they leave out."""

from collections import Counter
from functools import cache, lru_cache
from math import log
from typing import Final, NamedTuple

import numpy as np

from recorder.coach.forecast import (
    AMPLE,
    CHANCE,
    CLAIMED,
    DRAW_CHANCE,
    DRAWN,
    ENDING,
    EXTRA_HU,
    FED,
    GAME,
    POINTS,
    PROGRESS,
    forecasts,
)
from recorder.coach.network import Floats
from recorder.game.holding import Holding
from recorder.game.view import View
from recorder.hands.groups import SENTENCES, Hand, Kind
from recorder.scoring.hu_table import per_hu_table, set_hu
from recorder.solver.chain import LAYERS, ORDER
from recorder.solver.position import encode
from recorder.solver.search import IMPOSSIBLE
from recorder.solver.tables import tables_for
from schemas.cards import CHARACTER, CHARACTERS, FACES, FLOWERED, RED, WILD
from schemas.rules import Rules, Setup


def _discard_weight(face: str, setup: Setup) -> float:
    """How readily players throw a face, against the average card: cards of little use go first."""
    if face == WILD or CHARACTER[face] in setup.jing:
        return 0.2 if face in setup.jing else 0.02
    sentences = sum(face in sentence for sentence in SENTENCES)
    return 0.2 if face in FLOWERED else {1: 1.5, 2: 1.0, 3: 0.7}.get(sentences, 0.55)


_GROWS_INTO: Final[dict[Kind, Kind]] = {"kan": "tong", "tong": "fan", "zhao": "zhaofan"}

#: A row begins with the log-odds of winning and the log of a win's points, by the widest forecast
#: that was run. Then come the features that need the wide forecast.
LOG_ODDS, LOG_POINTS, WIDE = 0, 1, slice(2, 6)
#: The same two by the narrow forecast.
NARROW = slice(6, 8)


class TableFacts(NamedTuple):
    """What a seat sees beyond its cards. `lag` is how many others draw before it next does."""

    rules: Rules
    wall: int
    lag: int
    their_discards: int
    their_melds: int


class Description(NamedTuple):
    """A hand's row of features, and the figures that are used without the network."""

    row: list[float]
    distance: int | None
    #: The typical 胡 of the hands aimed at.
    hu: float
    #: False if no win can come of it.
    hopeful: bool


def table_facts(view: View, lag: int) -> TableFacts:
    others = [seat for seat in view.rules.setup.seats if seat != view.seat]
    return TableFacts(
        view.rules,
        view.wall_count,
        lag,
        their_discards=sum(len(view.discards[seat]) for seat in others),
        their_melds=sum(len(view.melds[seat]) for seat in others),
    )


def describe(holding: Holding, table: TableFacts, wide: bool) -> Description:
    hand, seen = holding
    rules, setup = table.rules, table.rules.setup
    seats = len(setup.seats)
    draws = max(0, table.wall - table.lag + seats - 1) // seats
    unseen = len(setup.deck) - len(hand.all_cards) - len(seen)
    rates = _rates(unseen, draws, table.their_discards, rules.win_on_discard, setup)
    distance, shape, found = forecasts(
        encode(hand, seen, rules), tables_for(rules), _gains(hand, rules), rates, wide
    )
    narrow, wider = found.tolist()
    best = wider if wider[CHANCE] else narrow
    chance = max(best[CHANCE], 1e-9)
    (odds, points), (narrow_odds, narrow_points) = _summary(best), _summary(narrow)
    near = min(distance, 6)
    row = [
        *(odds, points),
        *(best is wider, odds - narrow_odds, points - narrow_points, wider[PROGRESS] * 2),
        *(narrow_odds, narrow_points, log(narrow[PROGRESS] + 0.02) + 1.5),
        narrow[AMPLE] / max(narrow[CHANCE], 1e-9),
        *(near == 1, near == 2, near == 3, near - 2.5, min(distance - shape, 2)),
        *(table.wall / 12 - 2, 2 / (draws + 1), min(max(near + 2 - draws, 0), 4) / 2, draws == 0),
        *(table.lag == 0, table.lag == 1, table.their_melds / 2 - 1, len(hand.melds) / 2),
        *(rules.win_on_discard, rules.wild_table == "high", min(rules.min_hu - 17, 16) / 8),
        *_potential(holding, setup),
    ]
    hopeful = best[CHANCE] > 0 and (table.wall > 0 or rules.win_on_discard)
    hu = rules.min_hu + best[EXTRA_HU] / chance if best[CHANCE] else 0.0
    return Description(row, None if distance == IMPOSSIBLE else distance, hu, hopeful)


def _summary(forecast: list[float]) -> tuple[float, float]:
    """The log-odds of winning, and the log of the points of a win."""
    chance = min(max(forecast[CHANCE], 1e-5), 0.99)
    return log(chance / (1 - chance)), log(max(forecast[POINTS] / chance, 1))


def _potential(holding: Holding, setup: Setup) -> list[float]:
    """What could grow into 胡 or melds, whether or not a near hand uses it."""
    cards, jings, in_deck = holding.hand.cards, setup.jing, _deck_by_character(setup)
    held = dict.fromkeys((*CHARACTERS, WILD), 0)
    for card in cards:
        held[CHARACTER[card]] += 1
    wilds = held.pop(WILD)
    gone = [CHARACTER[card] for card in holding.seen]
    alive = {c: in_deck[c] - n - gone.count(c) for c, n in held.items() if n > 1}
    *_, third, second, most = sorted(held.pop(jing) for jing in jings)
    top = max(jings, key=lambda jing: cards.count(jing) + 1.1 * cards.count(f"花{jing}"))
    to_come = in_deck[top] + in_deck[WILD] - most - wilds - gone.count(top) - gone.count(WILD)
    pairs = [c for c, n in held.items() if n == 2]
    return [
        *(wilds, most - 2, second - 1, third, cards.count(f"花{top}")),
        *(to_come / 3 * (most + wilds == 2), to_come / 3 * (most + wilds == 3), most + wilds > 3),
        sum(cards.count(f"花{jing}") for jing in jings) / 2,
        sum(cards.count(face) for face in FLOWERED if CHARACTER[face] not in jings) / 2,
        sum(alive[c] for c in pairs) / 6 - 1.5,
        sum(alive[c] for c in pairs if c in RED) / 4,
        sum(alive[c] for c, n in held.items() if n == 3) / 3,
        sum(n > 3 for n in held.values()),
        any(meld.character in jings and len(meld.cards) == 4 for meld in holding.hand.melds),
    ]


@cache
def _deck_by_character(setup: Setup) -> Counter[str]:
    return Counter(CHARACTER[card] for card in setup.deck)


@lru_cache(maxsize=1024)
def _rates(
    unseen: int, draws: int, their_discards: int, win_on_discard: bool, setup: Setup
) -> Floats:
    """The rates at which cards arrive and the game ends, in the rows that `forecast.py` names."""
    thrown = np.array([_discard_weight(face, setup) for face in FACES])
    rates = np.zeros((GAME + 1, len(FACES)))
    # A card that anyone would throw, and nobody has, is the likelier to be in the wall.
    rates[DRAWN] = 1 / np.maximum(unseen + their_discards * (1 - thrown), unseen / 2 + 1)
    from_others = (len(setup.seats) - 1) * thrown / max(unseen, 1)
    # A 对 takes the place of a draw, so it is worth less than one more card.
    rates[CLAIMED] = 0.75 * from_others
    rates[FED] = from_others * win_on_discard
    rates[GAME, ENDING] = 0.12 + 0.06 * win_on_discard + 1 / (draws + 1)
    rates[GAME, DRAW_CHANCE] = min(draws, 3.5) / max(unseen, 1)
    return rates


def _gains(hand: Hand, rules: Rules) -> Floats:
    """By layer and flowers in its 坎: the 胡 that one more card adds, plain or flowered."""
    gains = _kan_gains(rules)
    for meld in hand.melds:
        flowers = sum(card not in CHARACTERS for card in meld.cards)
        gains = gains.copy()
        gains[ORDER.index(meld.character)] = _gain(meld.kind, meld.character, flowers, rules)
    return gains


@per_hu_table
def _kan_gains(rules: Rules) -> Floats:
    gains = [_gain("kan", character, flowers, rules) for character in ORDER for flowers in range(4)]
    return np.array(gains, np.float64).reshape(LAYERS, 4, 2)


def _gain(kind: Kind, character: str, flowers: int, rules: Rules) -> list[int]:
    now = set_hu(kind, character, flowers, rules)
    if kind not in _GROWS_INTO:
        return [0, 0]
    return [set_hu(_GROWS_INTO[kind], character, flowers + new, rules) - now for new in (0, 1)]
