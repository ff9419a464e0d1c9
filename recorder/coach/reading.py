"""Reading the table: what the others' discards and melds say of each face, and of the ending."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np

from recorder.coach.network import Floats, Network, logistic
from recorder.coach.stakes import Endings, Stakes, ladder_of, stakes
from recorder.game.view import View
from recorder.hands.groups import SENTENCES, meld_character
from recorder.hands.unseen_cards import unseen
from recorder.scoring.hu_table import set_hu
from schemas.cards import CHARACTER, CHARACTERS, FACES, WILD
from schemas.rules import Rules, Setup

_KINDS: Final = (*CHARACTERS, WILD)
_AT: Final = {face: _KINDS.index(CHARACTER[face]) for face in FACES}
#: For each face, the place of its character in `_KINDS`.
_OF_FACE: Final = np.array(list(_AT.values()))
#: Each character of each sentence, and the other two.
_OWN, _FIRST, _SECOND = np.array(
    [[_AT[c] for c in (s[n:] + s[:n])] for s in SENTENCES for n in range(len(s))]
).T

# The outputs of the network for faces.
RISK, CLAIMED, IN_WALL, THROWN = range(4)
#: A spare card is typically thrown so many turns later. In each the others make so many melds.
_TURNS_AHEAD, _MELDS_A_TURN = 2, 0.2


class Reading(NamedTuple):
    """By face, in the order of `FACES`."""

    #: The chance that discarding it is a 点炮, and that it is claimed for a meld.
    risk: Floats
    claimed: Floats
    #: How much likelier than the usual discard it is to be a 点炮 two turns from now.
    later_risk: Floats
    #: For each unseen copy: the chance of being the next card drawn, and another seat's discard.
    drawn: Floats
    thrown: Floats


def read_faces(network: Network, view: View) -> Reading:
    left = unseen_by_face(view)
    rows = face_rows(view, left)
    outputs = network(rows).mean(axis=0)
    ahead = _progress(view, _TURNS_AHEAD)
    rows[:, : len(ahead)] = ahead
    later = logistic(network(rows).mean(axis=0)[:, RISK])
    drawn = logistic(outputs[:, IN_WALL] + wall_odds(view, left))
    thrown = np.exp(outputs[:, THROWN])
    if view.rules.hidden_wild:
        thrown[FACES.index(WILD)] = 0
    thrown /= max(float(thrown @ left), 1e-9)
    later -= (thrown * left) @ later
    return Reading(
        risk=logistic(outputs[:, RISK]) * view.rules.win_on_discard,
        claimed=logistic(outputs[:, CLAIMED]),
        later_risk=later * view.rules.win_on_discard,
        drawn=drawn / max(float(drawn @ left), 1e-9),
        thrown=thrown,
    )


def read_stakes(network: Network, view: View) -> Stakes:
    if not view.paying.losers_pay:
        return Stakes()
    return stakes(read_endings(network, view), view.rules, view.paying)


def read_endings(network: Network, view: View) -> Endings:
    rules = view.rules
    fed, *ways, rungs = network(np.array([table_row(view)])).mean(axis=0)[0]
    # The last way is 黄庄, which the others are measured against.
    odds = np.exp([*ways, 0]) * possible_endings(rules)
    drawn_by_other, feeds, fed_by_third, _ = (odds / odds.sum()).tolist()
    ladder = ladder_of(rules)
    return Endings(
        float(logistic(fed)) * rules.win_on_discard,
        drawn_by_other,
        feeds,
        fed_by_third,
        their_points=ladder.least + ladder.step * float(np.exp(rungs)),
    )


def possible_endings(rules: Rules) -> list[bool]:
    """Whether a seat can lose to a drawn card, its own discard, a third seat's, and 黄庄."""
    return [True, rules.win_on_discard, rules.win_on_discard and rules.seats > 2, True]


def unseen_by_face(view: View) -> Floats:
    left = unseen(view.hand, view.seen, view.rules)
    return np.array([max(left[face], 0) for face in FACES], np.float64)


def wall_odds(view: View, left: Floats) -> float:
    """The log-odds that an unseen card is in the wall, if nothing else is known of it."""
    return float(np.log((view.wall_count + 0.5) / max(left.sum() - view.wall_count, 0.5)))


def table_row(view: View) -> list[float]:
    """Features of the rules, of how far the game has gone, and of the others' melds."""
    rules, others = view.rules, _others(view)
    melds = [view.melds[seat] for seat in others]
    shown = [
        sum(
            set_hu(kind, meld_character(cards), sum(c not in CHARACTERS for c in cards), rules)
            for kind, cards, _ in own
            if cards
        )
        for own in melds
    ]
    duis = [sum(meld.kind == "dui" for meld in own) for own in melds]
    return [
        *_progress(view, 0),
        max(shown) ** 0.5 / 2,
        sum(meld.face_down for own in melds for meld in own),
        sum(meld.kind in ("fan", "zhaofan") for own in melds for meld in own),
        sum(count >= rules.max_dui for count in duis) / len(others),
        *(min(rules.min_hu - 17, 24) / 8, rules.seats == 2, rules.jing == "five"),
        *(rules.win_on_discard, rules.hidden_wild, 1 - rules.wilds / 2),
        rules.zhao_table == "as_tong",
    ]


def _progress(view: View, turns: int) -> list[float]:
    """The first features of a row: how far the game will have gone in so many turns each."""
    seats = view.rules.seats
    wall = max(view.wall_count - turns * seats, 0)
    rounds = sum(event.type == "discard" for event in view.history) / seats + turns
    melds = [len(view.melds[seat]) + turns * _MELDS_A_TURN for seat in _others(view)]
    return [
        *(min(wall, 36) / 12 - 2, 3 / (wall + 3), min(rounds, 16) / 4 - 1, 2 / (rounds + 2)),
        *(sum(melds) / 2 - 1, max(melds) / 2),
    ]


def face_rows(view: View, left: Floats) -> Floats:
    """One row of features for each face, of which `left` are unseen."""
    piles = [view.discards[seat] for seat in _others(view)]
    own = view.discards[view.seat or 0]
    theirs, recent, mine = _count(sum(piles, ())), _recent(*piles), _count(own)
    by_character = np.bincount(_OF_FACE, left, len(_KINDS)).astype(np.float64)
    first, second = by_character[_FIRST], by_character[_SECOND]

    def over_sentences(values: Floats) -> Floats:
        return np.bincount(_OWN, values, len(_KINDS)).astype(np.float64)

    def of_partners(values: Floats) -> Floats:
        return over_sentences(values[_FIRST] + values[_SECOND])

    columns = [
        *(by_character / 2 - 1, by_character == 0, by_character == 1, by_character == 2),
        *(theirs, recent, mine, _recent(own), _count(piles[0]) > 0, _count(piles[-1]) > 0),
        over_sentences(first * second) ** 0.5 / 4,
        over_sentences(np.minimum(first, second)) / 4,
        over_sentences(np.maximum(first, second)) / 6,
        *(of_partners(theirs) / 2, of_partners(recent), of_partners(mine) / 2),
    ]
    table = np.tile(table_row(view), (len(FACES), 1))
    fixed = _fixed_columns(view.rules.setup)
    return np.column_stack([table, np.array(columns).T[_OF_FACE], left / 2 - 1, fixed])


@cache
def _fixed_columns(setup: Setup) -> Floats:
    is_jing = [face == WILD or CHARACTER[face] in setup.jing for face in FACES]
    return np.column_stack([is_jing, np.eye(len(FACES))])


def _others(view: View) -> list[int]:
    """The other seats, from the next one on."""
    setup = view.rules.setup
    return [setup.next_seat(view.seat or 0, steps) for steps in range(1, len(setup.seats))]


def _count(cards: tuple[str, ...]) -> Floats:
    counts = np.zeros(len(_KINDS))
    for card in cards:
        counts[_AT[card]] += 1
    return counts


def _recent(*piles: tuple[str, ...]) -> Floats:
    """Discards by character, each counting half as much as the one after it."""
    counts = np.zeros(len(_KINDS))
    for pile in piles:
        for age, card in enumerate(reversed(pile)):
            counts[_AT[card]] += 0.5**age
    return counts
