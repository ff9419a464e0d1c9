"""The ranking for grading: no move is worth less than it is when followed by the best move.

The coach's estimate of a move assumes that the hand goes for its nearest wins. That is enough to
find the best move, but it underrates one after which the best can still be played: a discard that
only adds a cheap win, or a move that leaves a 统 in the hand. Such a move is worth at least what
the hand is with both moves made, since the card that it keeps for a turn can do no harm.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import Final

import numpy as np

from recorder.coach.candidates import PUT_OFF, Candidate
from recorder.coach.estimates import Estimate, estimate
from recorder.coach.lookahead import Lookahead, tongs
from recorder.coach.network import fitted_model
from recorder.coach.ranking import DIGITS
from recorder.coach.reach import MORE_CLAIMS, Reach, claimable, reach
from recorder.game.holding import Holding, after
from recorder.game.view import View
from recorder.hands.groups import meld_character
from schemas.events import Discard, MakeMeld, Win

#: The most of the best move's worth that another is raised to, so that the best stays first.
_NEARLY: Final = 0.999
#: A move aims at wins of up to so many 胡 more than its typical one.
_BEYOND_TYPICAL: Final = 2


def reassess(view: View, ranked: Sequence[Candidate]) -> list[Candidate]:
    """The same candidates, best first. Each that allows for a later move has it as `next_move`."""
    best, *others = ranked
    if not others or best.gains <= 0 or isinstance(best.action, Win):
        return list(ranked)
    orders = _Orders(view, best)
    return [best, *sorted(map(orders.raised, others), key=lambda each: -each.points)]


class _Orders:
    """Each move of a view, with the best move made after it."""

    def __init__(self, view: View, best: Candidate) -> None:
        self.view, self.best = view, best
        self.lookahead = Lookahead(view, fitted_model())
        self._gains: dict[Holding, float] = {}

    def raised(self, move: Candidate) -> Candidate:
        action, best = move.action, self.best
        if isinstance(best.action, Discard):
            return self._against_discard(move, best.action)
        if isinstance(action, Win):
            return move
        if not (meld := self._meld_left(move)):
            return self._with_held_tong(move) if self.view.phase == "claim" else move
        move = move._replace(next_move=meld, spares_meld=self._spares(move, meld))
        if isinstance(action, MakeMeld):
            # The best meld can follow at once.
            return self._at_least(move, meld, self._kept(after(self.view, action).declare(meld)))
        if self.view.phase == "qing_tong":
            # The seat makes the same meld before its first discard, and loses no draw.
            return self._at_least(move, meld, 1)
        both = after(self.view, action).declare(meld)
        return self._at_least(move, meld, self._kept(both) * (1 - move.risk) * PUT_OFF)

    def _spares(self, move: Candidate, meld: MakeMeld) -> bool:
        """Whether a small meld would set a discard's hand back, or halve the cards that help it."""
        best = self.best
        if not (isinstance(move.action, Discard) and move.distance and best.distance):
            return False
        is_small = meld_character(meld.cards) not in self.view.rules.setup.jing
        return is_small and (move.distance, 2 * best.accepts) < (best.distance, move.accepts)

    def _with_held_tong(self, move: Candidate) -> Candidate:
        """An answer to a discard, where both it and the best leave a 统 in the hand to be made."""
        own = self.lookahead.with_tong(move.action)
        if own is None or not (its := self.lookahead.with_tong(self.best.action)):
            return move
        return self._at_least(move, None, own / max(its, self.best.gains) * (1 - move.risk))

    def _against_discard(self, move: Candidate, then: Discard) -> Candidate:
        view, best = self.view, self.best
        is_as_near = 0 < (move.distance or 0) <= (best.distance or 0)
        if not (isinstance(move.action, Discard) and is_as_near):
            return move
        holding = after(view, move.action)
        if move.distance == best.distance:
            if Reach(0, best.accepts).beats(Reach(0, move.accepts)):
                return move
            own = claimable(holding, move.faces, view.rules)
            its = claimable(after(view, then), best.faces, view.rules)
            return move._replace(keeps_up=its < own + MORE_CLAIMS and self._keeps_up(holding))
        move = move._replace(keeps_up=self._keeps_up(holding))
        return self._at_least(move, then, self._kept(holding.discard(then.card)) * (1 - move.risk))

    def _keeps_up(self, holding: Holding) -> bool:
        """Whether the best move leads at no size of win that it aims at, and ties at some."""
        is_tied = False
        for hu, its in self._aims.items():
            own = reach(holding, self.view.rules, hu)
            if its.beats(own):
                return False
            is_tied |= own.distance == its.distance
        return is_tied

    @cached_property
    def _aims(self) -> dict[int, Reach]:
        """By 胡, the best move's reach, as long as that is no further than its quickest win."""
        holding, rules = after(self.view, self.best.action), self.view.rules
        sizes = range(rules.min_hu, round(self.best.hu) + _BEYOND_TYPICAL + 1)
        found = ((hu, reach(holding, rules, hu)) for hu in sizes)
        return dict(takewhile(lambda pair: pair[1].distance == self.best.distance, found))

    def _meld_left(self, move: Candidate) -> MakeMeld | None:
        """The best move's 统 or 泛, or a 统 of its character, if this move leaves the cards."""
        view, best = self.view, self.best.action
        if not isinstance(best, MakeMeld) or view.wall_count <= self.lookahead.seats:
            return None
        character, held = meld_character(best.cards), after(view, move.action).hand.cards
        if isinstance(move.action, MakeMeld) and (
            view.phase == "claim" or meld_character(move.action.cards) == character
        ):
            return None
        needed = Counter(view.hand.cards) - Counter(after(view, best).hand.cards)
        if view.phase != "claim" and needed <= Counter(held):
            return best
        if best.type not in ("tong", "zhao") or isinstance(move.action, MakeMeld):
            return None
        holding = after(view, move.action)
        own = (tong for tong in tongs(holding, view) if meld_character(tong.cards) == character)
        return max(own, key=lambda tong: self._kept(holding.declare(tong)), default=None)

    def _kept(self, both: Holding) -> float:
        """The share of the best move's hand that is left in this one, which is a card short."""
        whole = self._worth(after(self.view, self.best.action))
        return min(self._worth(both) / whole, 1) if whole else 0

    def _worth(self, holding: Holding) -> float:
        if holding not in self._gains:
            ahead = self.lookahead
            table = ahead.table._replace(lag=ahead.seats - 1)
            (found,) = estimate(ahead.model, [holding], table, ahead.stakes, wide=True)
            self._gains[holding] = found.gains
        return self._gains[holding]

    def _at_least(
        self, move: Candidate, then: Discard | MakeMeld | None, share: float
    ) -> Candidate:
        if any(isinstance(action, Win) for action in self.view.actions):
            return move  # It has passed a win up, and is measured as playing on.
        best, share = self.best, min(share, _NEARLY)
        gains = np.array([best.gains * share])
        ahead = self.lookahead
        later = Estimate(ahead.now, best.chance * share, gains, best.hu, ahead.stakes, move.risk)
        if not move.points < round(later.points, DIGITS) < best.points:
            return move
        return move._replace(
            chance=round(later.chance, DIGITS),
            points=round(later.points, DIGITS),
            pays=round(later.pays, DIGITS),
            hu=best.hu,
            next_move=then,
        )
