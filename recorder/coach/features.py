"""The network's features for a hand between turns: its forecasts, and what they leave out."""

from collections import Counter
from functools import cache, lru_cache
from math import log
from typing import Final, NamedTuple

import numpy as np

from recorder.coach.forecast import AMPLE, CHANCE, EXTRA_HU, POINTS, PROGRESS, forecasts
from recorder.coach.network import Floats
from recorder.coach.rates import TableFacts, rates_for
from recorder.coach.reading import Reading
from recorder.coach.stakes import ladder_of
from recorder.game.holding import Holding
from recorder.hands.groups import GROWS_INTO, Hand, Kind
from recorder.scoring.hu_table import per_hu_table, points_for, set_hu
from recorder.solver.chain import INDEX, LAYERS, ORDER
from recorder.solver.position import encode
from recorder.solver.search import IMPOSSIBLE
from recorder.solver.tables import tables_for
from schemas.cards import CHARACTER, CHARACTERS, FLOWERED, RED, WILD
from schemas.rules import Rules, Setup

#: A row begins with the log-odds of winning and the log of a win's rung, by the widest forecast
#: that was run. Then come the features that need the wide forecast.
LOG_ODDS, LOG_RUNGS, WIDE = 0, 1, slice(2, 6)
#: The same two by the narrow forecast.
NARROW = slice(6, 8)
#: Under the rules of other tables, the feature that says whether there are five 精.
FIVE_JING = 42
#: The forecast tells no wins apart that have more 胡 than this to spare.
_MOST_SPARE: Final = 400


class Description(NamedTuple):
    """A hand's row of features, and the figures that are used without the network."""

    row: list[float]
    distance: int | None
    #: The typical 胡 of the hands aimed at.
    hu: float
    #: False if no win can come of it.
    hopeful: bool


def describe(holding: Holding, table: TableFacts, wide: bool, thrown: str | None) -> Description:
    """`thrown` is the discard that made the hand, if it is still to be offered to the others."""
    hand, seen = holding
    rules, setup = table.rules, table.rules.setup
    draws, head_start = table.draws, ladder_of(rules).head_start
    unseen = len(setup.deck) - len(hand.all_cards) - len(seen)
    distance, shape, found = forecasts(
        encode(hand, seen, rules),
        tables_for(rules),
        _worth(rules),
        growth_gains(hand, rules),
        rates_for(hand, unseen, table),
        wide,
    )
    narrow, wider = found.tolist()
    best = wider if wider[CHANCE] else narrow
    chance = max(best[CHANCE], 1e-9)
    odds, points = _summary(best, head_start)
    narrow_odds, narrow_points = _summary(narrow, head_start)
    near = min(distance, 6)
    row = [
        *(odds, points),
        *(best is wider, odds - narrow_odds, points - narrow_points, wider[PROGRESS] * 2),
        *(narrow_odds, narrow_points, log(narrow[PROGRESS] + 0.02) + 1.5),
        narrow[AMPLE] / max(narrow[CHANCE], 1e-9),
        *(near == 1, near == 2, near == 3, near - 2.5, min(distance - shape, 2)),
        *(
            min(table.wall, 36) / 12 - 2,
            2 / (draws + 1),
            min(max(near + 2 - draws, 0), 4) / 2,
            draws == 0,
        ),
        *(table.lag == 0, table.lag == 1, table.their_melds / 2 - 1, len(hand.melds) / 2),
        *(rules.win_on_discard, rules.wild_table != "standard", min(rules.min_hu - 17, 16) / 8),
        *_potential(holding, setup),
    ]
    if table.reading:
        row += _other_tables(holding, table, table.reading, thrown)
    hopeful = best[CHANCE] > 0 and (table.wall > 0 or rules.win_on_discard)
    hu = rules.min_hu + best[EXTRA_HU] / chance if best[CHANCE] else 0.0
    return Description(row, None if distance == IMPOSSIBLE else distance, hu, hopeful)


def _summary(forecast: list[float], head_start: float) -> tuple[float, float]:
    """The log-odds of winning, and the log of the rung of a win."""
    chance = min(max(forecast[CHANCE], 1e-5), 0.99)
    return log(chance / (1 - chance)), log(max(forecast[POINTS] / chance - head_start, 1))


@lru_cache(maxsize=256)
def _worth(rules: Rules) -> Floats:
    """By the 胡 to spare, a win's points, in steps of the ladder."""
    points = [points_for(rules.min_hu + spare, rules) for spare in range(_MOST_SPARE + 1)]
    return np.array(points, np.float64) / ladder_of(rules).step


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


def _other_tables(
    holding: Holding, table: TableFacts, reading: Reading, thrown: str | None
) -> list[float]:
    """The rules of other tables, and how readily the cards come that would make or grow a set."""
    (cards, melds), rules = holding.hand, table.rules
    jings, others = rules.setup.jing, len(rules.setup.seats) - 1
    left = rules.setup.copies.copy()
    for card in (*holding.hand.all_cards, *holding.seen):
        left[card] -= 1
    drawn, offered = dict.fromkeys((*CHARACTERS, WILD), 0.0), dict.fromkeys(CHARACTER.values(), 0.0)
    for (face, n), draw, throw in zip(
        left.items(), reading.drawn.tolist(), reading.thrown.tolist(), strict=True
    ):
        drawn[CHARACTER[face]] += n * draw
        offered[CHARACTER[face]] += n * throw * others
    # By whether it is a 精 and how many are held, up to four: the rates of one more.
    draws, offers = np.zeros((2, 2, 5)).tolist()
    held = Counter(CHARACTER[card] for card in cards if card != WILD)
    for character, n in held.items():
        draws[character in jings][min(n, 4)] += drawn[character]
        offers[character in jings][min(n, 4)] += offered[character]
    growing = [0.0, 0.0]
    for meld in melds:
        if len(meld.cards) == 4:
            character = meld.character
            fed = offered[character] * (meld.kind == "tong" and rules.fan_on_discard)
            growing[character in jings] += drawn[character] + fed
    room = min(rules.max_dui - sum(meld.kind == "dui" for meld in melds), 3)
    return [
        *(others == 1, rules.jing == "five", min(ladder_of(rules).head_start, 5) / 2.5),
        *(room == 0, room == 1, room == 2, rules.hidden_wild, rules.zhao_table != "as_tong"),
        *(min(table.their_discards / others, 14) / 4 - 1, 20 * drawn[WILD]),
        4 * reading.claimed[INDEX[thrown]] if thrown else 0,
        *(10 * rate for rate in (*draws[True][1:4], draws[False][3])),
        *(5 * offers[is_jing][2] * (room > 0) for is_jing in (False, True)),
        *(10 * offers[is_jing][3] for is_jing in (False, True)),
        *(20 * rate for rate in growing),
        sum(held[jing] > 3 for jing in jings),
        len(held) / 3 + len(melds) * 2 / 3 - 5,
    ]


@cache
def _deck_by_character(setup: Setup) -> Counter[str]:
    return Counter(CHARACTER[card] for card in setup.deck)


def growth_gains(hand: Hand, rules: Rules) -> Floats:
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
    if kind not in GROWS_INTO:
        return [0, 0]
    return [set_hu(GROWS_INTO[kind], character, flowers + new, rules) - now for new in (0, 1)]
