"""The rates at which cards arrive and the game ends, in the rows that `forecast.py` names."""

from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from recorder.coach.forecast import BURDEN, CLAIMED, DRAW_CHANCE, DRAWN, ENDING, FED, GAME, GROWN
from recorder.coach.network import Floats, Model
from recorder.coach.reading import Reading, read_faces
from recorder.game.view import View
from recorder.hands.groups import SENTENCES, Hand
from recorder.hands.restrictions import may_dui
from recorder.solver.chain import INDEX, NO_FACE, WILD_FACE
from schemas.cards import CHARACTER, FACES, FLOWERED, WILD
from schemas.rules import Rules, Setup

#: A 对 takes the place of a draw, so it is worth less than one more card.
_DUI: Final = 0.75
#: What a 招 adds to a 坎, against what a 统 adds, where the two are not counted alike.
_LESSER_ZHAO: Final = 0.2
#: The share of a later risk that is borne in the games that the seat goes on to win. In those the
#: others are less often 听牌.
_BURDEN: Final = 0.75


class TableFacts(NamedTuple):
    """What a seat sees beyond its cards. `lag` is how many others draw before it next does."""

    rules: Rules
    wall: int
    lag: int
    their_discards: int
    their_melds: int
    #: None under the traditional rules, whose networks were fitted to fixed rates.
    reading: Reading | None

    @property
    def draws(self) -> int:
        """The draws that the wall has left for this seat."""
        seats = len(self.rules.setup.seats)
        return max(0, self.wall - self.lag + seats - 1) // seats


def is_traditional(rules: Rules) -> bool:
    """Whether no rule of other tables is used."""
    return rules.format_version == 1


def table_facts(view: View, lag: int, model: Model) -> TableFacts:
    others = [seat for seat in view.rules.setup.seats if seat != view.seat]
    return TableFacts(
        view.rules,
        view.wall_count,
        lag,
        their_discards=sum(len(view.discards[seat]) for seat in others),
        their_melds=sum(len(view.melds[seat]) for seat in others),
        reading=None if is_traditional(view.rules) else read_faces(model.faces, view),
    )


def rates_for(hand: Hand, unseen: int, table: TableFacts) -> Floats:
    rules, draws = table.rules, table.draws
    if table.reading is None:
        return _fixed_rates(unseen, draws, table.their_discards, rules.win_on_discard, rules.setup)
    others = len(rules.setup.seats) - 1
    drawn, thrown = table.reading.drawn, others * table.reading.thrown
    rates = np.zeros((GAME + 1, NO_FACE + 1))
    rates[DRAWN, :NO_FACE] = drawn
    if may_dui(hand, rules):
        rates[CLAIMED, :NO_FACE] = _DUI * thrown
    rates[FED, :NO_FACE] = thrown * rules.win_on_discard
    claimable = np.full(NO_FACE, 1 if rules.zhao_table == "as_tong" else _LESSER_ZHAO, np.float64)
    for meld in hand.melds:
        faces = [INDEX[face] for face in (meld.character, f"花{meld.character}") if face in INDEX]
        claimable[faces] = meld.kind == "tong" and rules.fan_on_discard
    claimable[WILD_FACE] = 0
    rates[GROWN, :NO_FACE] = (drawn + claimable * thrown) * unseen
    rates[BURDEN, :NO_FACE] = _BURDEN * table.reading.later_risk
    # With two seats the wall hardly ever runs out, but the other hand still ripens.
    ripening = 0.008 * min(table.their_discards, 12) * (others == 1)
    rates[GAME, ENDING] = others * (0.06 + 0.03 * rules.win_on_discard) + 1 / (draws + 1) + ripening
    rates[GAME, DRAW_CHANCE] = min(draws, 3.5 if others > 1 else 5) / max(unseen, 1)
    return rates


@lru_cache(maxsize=1024)
def _fixed_rates(
    unseen: int, draws: int, their_discards: int, win_on_discard: bool, setup: Setup
) -> Floats:
    thrown = np.array([_discard_weight(face, setup) for face in FACES])
    rates = np.zeros((GAME + 1, NO_FACE + 1))
    # A card that anyone would throw, and nobody has, is the likelier to be in the wall.
    rates[DRAWN, :NO_FACE] = 1 / np.maximum(unseen + their_discards * (1 - thrown), unseen / 2 + 1)
    from_others = (len(setup.seats) - 1) * thrown / max(unseen, 1)
    rates[CLAIMED, :NO_FACE] = _DUI * from_others
    rates[FED, :NO_FACE] = from_others * win_on_discard
    rates[GROWN] = 1
    rates[GAME, ENDING] = 0.12 + 0.06 * win_on_discard + 1 / (draws + 1)
    rates[GAME, DRAW_CHANCE] = min(draws, 3.5) / max(unseen, 1)
    return rates


def _discard_weight(face: str, setup: Setup) -> float:
    """How readily players throw a face, against the average card: cards of little use go first."""
    if face == WILD or CHARACTER[face] in setup.jing:
        return 0.2 if face in setup.jing else 0.02
    sentences = sum(face in sentence for sentence in SENTENCES)
    return 0.2 if face in FLOWERED else {1: 1.5, 2: 1.0, 3: 0.7}.get(sentences, 0.55)
