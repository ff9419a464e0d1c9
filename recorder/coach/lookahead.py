"""Lookahead: following each action to a hand between turns, which the coach can estimate."""

from collections import Counter
from itertools import combinations
from typing import Final

import numpy as np

from recorder.coach.candidates import PUT_OFF, is_dealers_pass
from recorder.coach.danger import danger_rows
from recorder.coach.estimates import Estimate, estimate
from recorder.coach.network import Model, logistic
from recorder.coach.rates import TableFacts, table_facts
from recorder.coach.reading import read_stakes
from recorder.coach.stakes import gain_now
from recorder.game.holding import Holding, after
from recorder.game.view import View
from recorder.hands.groups import FULL_SIZE, meld_character, set_character
from recorder.hands.restrictions import discardable
from recorder.hands.unseen_cards import unseen
from recorder.scoring.scorer import score
from recorder.solver.analysis import load_solver
from schemas.cards import CHARACTER, FACES, WILD, sort_cards
from schemas.events import Action, Discard, MakeMeld, Win

#: Only discards worth this share of the best get the wide forecast, and only so many of them.
_CLOSE, _MOST_CLOSE = 0.8, 5
#: The discount on playing on instead of taking a sure win. The estimates that beat a win tend to be
#: the ones that are too high (selection bias): in fitting games they brought about this share.
_PLAYING_ON: Final = 0.75


class Lookahead:
    """The estimates for one view."""

    def __init__(self, view: View, model: Model) -> None:
        self.view, self.model = view, model
        self.seats = len(view.rules.setup.seats)
        self.now = Holding(view.hand, view.seen)
        self.table = table_facts(view, _lag(view), model)
        self.stakes = read_stakes(model.endings, view)

    def actions(self) -> list[Estimate]:
        """One estimate for each of the view's actions, in their order."""
        view = self.view
        thrown = self.discards(self.now) if view.phase == "turn" else {}
        found = [
            thrown[action.card] if isinstance(action, Discard) else self._follow(action)
            for action in view.actions
        ]
        if view.phase != "claim":
            found = self._credit_later_melds(found)
        if not any(isinstance(action, Win) for action in view.actions):
            return found
        return [
            each if isinstance(action, Win) else each.scaled(_PLAYING_ON)
            for action, each in zip(view.actions, found, strict=True)
        ]

    def of_holding(self, holding: Holding) -> Estimate:
        """A hand as it stands: at its best in its turn, or else waiting for its turn."""
        if holding.hand.size < FULL_SIZE:
            return self._waiting(holding, self.table)
        best = self._best_discard(holding)
        result = score(holding.hand, self.view.rules)
        if not result.wins:
            return best
        ways = self.won(holding, result.points, result.hu or 0), best.scaled(_PLAYING_ON)
        return max(ways, key=lambda each: each.points)

    def with_tong(self, action: Action) -> float | None:
        """The gains of an answer to a discard, and then the best 统. None if it leaves no 统."""
        holding = after(self.view, action)
        table = self.table._replace(lag=0) if isinstance(action, MakeMeld) else self.table
        made = tongs(holding, self.view) if table.wall > self.seats else ()
        return max((self._waiting(holding.declare(m), table).gains for m in made), default=None)

    def won(self, holding: Holding, points: int, hu: int) -> Estimate:
        gain = float(gain_now(self.view, points))
        return Estimate(holding, 1.0, np.full(len(self.model.worth.into), gain), hu, self.stakes)

    def discards(self, holding: Holding) -> dict[str, Estimate]:
        """By face, the estimate after discarding it."""
        cards = discardable(holding.hand.cards, self.view.rules)
        table = self.table._replace(lag=self.seats - 1)
        risks = self._risks(cards) | dict.fromkeys(_just_claimed(self.view), 0.0)

        def rate(chosen: tuple[str, ...], wide: bool) -> dict[str, Estimate]:
            holdings = [holding.discard(card) for card in chosen]
            kept = estimate(self.model, holdings, table, self.stakes, wide, chosen)
            return {c: each.with_risk(risks[c]) for c, each in zip(chosen, kept, strict=True)}

        found = rate(cards, wide=False)
        ranked = sorted(cards, key=lambda card: -found[card].points)[:_MOST_CLOSE]
        # Worth is measured from that of a hand that cannot win.
        above = {card: found[card].points + self.stakes.losing for card in ranked}
        floor = min(_CLOSE * above[ranked[0]], above[ranked[0]])
        return found | rate(tuple(card for card in ranked if above[card] >= floor), wide=True)

    def _risks(self, cards: tuple[str, ...]) -> dict[str, float]:
        """By face, the chance that discarding it is a 点炮."""
        if not self.view.rules.win_on_discard:
            return dict.fromkeys(cards, 0.0)
        if self.table.reading:
            return dict(zip(FACES, self.table.reading.risk.tolist(), strict=True))
        rows = np.array(danger_rows(self.view, cards), np.float64)
        chances = logistic(self.model.danger(rows)).mean(axis=0)[:, 0]
        return dict(zip(cards, chances.tolist(), strict=True))

    def _best_discard(self, holding: Holding) -> Estimate:
        return max(self.discards(holding).values(), key=lambda each: each.points)

    def _follow(self, action: Action) -> Estimate:
        """The estimate after any action but a discard."""
        holding = after(self.view, action)
        if isinstance(action, Win):
            return self.won(holding, action.points, action.hu)
        if not isinstance(action, MakeMeld):
            return self.of_holding(holding)
        if action.type == "dui":
            return self._best_discard(holding)
        table = self.table
        # Its draw comes at once, except that a seat in 请统 must then still wait for its turn.
        if holding.hand.size == FULL_SIZE - 1:
            table = table._replace(lag=0)
        ways = [self._waiting(holding, table)]
        if self._is_too_late(holding):
            return ways[0].scaled(0)
        if len(action.cards) == 4 and table.wall > 1:
            for card in sort_cards(set(holding.hand.cards)):
                if set_character(five := (*action.cards, card), self.view.rules):
                    fan = MakeMeld(type="fan", seat=action.seat, cards=five)
                    ways.append(self._waiting(holding.declare(fan), table)._replace(then_melds=fan))
        return max(ways, key=lambda each: each.points)._replace(holding=holding)

    def _is_too_late(self, holding: Holding) -> bool:
        """Whether, in the last round, a meld's hand lacks more cards than the wall has."""
        rules = self.view.rules
        if self.table.wall > self.seats or rules.win_on_discard:
            return False
        distance = load_solver().distance(holding.hand, rules, holding.seen)
        return distance is None or distance > max(self.table.wall, 1)

    def _waiting(self, holding: Holding, table: TableFacts) -> Estimate:
        """The estimate for 25 cards or, for fewer, its mean over the cards that may be drawn."""
        if holding.hand.size == FULL_SIZE - 1:
            return estimate(self.model, [holding], table, self.stakes, wide=True)[0]
        if holding.hand.size < FULL_SIZE - 2:
            # Two draws are too many to list: the first is taken to be the commonest card.
            left = unseen(*holding, self.view.rules)
            return self._waiting(holding.draw(max(left, key=left.__getitem__)), table)
        left = {face: n for face, n in unseen(*holding, self.view.rules).items() if n}
        table = table._replace(wall=max(0, table.wall - 1))
        holdings = [holding.draw(face) for face in left]
        drawn = estimate(self.model, holdings, table, self.stakes, wide=False)
        shares = np.array(list(left.values())) / sum(left.values())
        return Estimate(
            holding,
            float(shares @ [each.chance for each in drawn]),
            shares @ np.array([each.by_member for each in drawn]),
            float(shares @ [each.hu for each in drawn]),
            self.stakes,
        )

    def _credit_later_melds(self, found: list[Estimate]) -> list[Estimate]:
        """Credit each action with the best 统 or 泛 that it leaves to be made afterwards."""
        pairs = list(zip(self.view.actions, found, strict=True))
        melds = [(action, each) for action, each in pairs if isinstance(action, MakeMeld)]
        others = [each.gains for action, each in pairs if not isinstance(action, MakeMeld | Win)]
        if not melds or not (plain := max(others)):
            return found
        meld, best = max(melds, key=lambda pair: pair[1].points)
        needs = Counter(self.now.hand.cards) - Counter(best.holding.hand.cards)
        kept = []
        for action, each in pairs:
            same = isinstance(action, MakeMeld) and (
                meld_character(action.cards) == meld_character(meld.cards)
            )
            open_still = needs <= Counter(each.holding.hand.cards) and self.table.wall > self.seats
            if isinstance(action, Win) or same or not open_still:
                kept.append(each)
                continue
            # Another meld first loses no time, but is never put ahead of the best.
            # Nor does the dealer's pass in 请统, since its own turn comes next.
            at_once = isinstance(action, MakeMeld) or is_dealers_pass(self.view, action)
            share = min(each.gains / plain, 1) * (0.999 if at_once else PUT_OFF)
            later = each._replace(
                chance=best.chance * share, by_member=best.by_member * share, hu=best.hu
            )
            kept.append(max(each, later, key=lambda way: way.points))
        return kept


def tongs(holding: Holding, view: View) -> list[MakeMeld]:
    """Each 统 that the seat could make of these cards."""
    cards, found = sort_cards(holding.hand.cards), []
    for character in dict.fromkeys(CHARACTER[card] for card in cards if card != WILD):
        alike = [card for card in cards if set_character((character, card), view.rules)]
        found += list(dict.fromkeys(combinations(alike, 4)))
    return [MakeMeld(type="tong", seat=view.seat or 0, cards=four) for four in found]


def _just_claimed(view: View) -> tuple[str, ...]:
    """The card of this seat's 对, if it is yet to discard. Nobody won on it, or has drawn since."""
    last = view.history[-1] if view.history else None
    if last and (last.type, last.seat) == ("dui", view.seat) and len(set(last.cards)) == 1:
        return last.cards[:1]
    return ()


def _lag(view: View) -> int:
    """How many other seats draw, or begin the game, before this one next draws."""
    seat, seats = view.seat or 0, len(view.rules.setup.seats)
    if view.phase == "qing_tong":
        return (seat - view.dealer) % seats
    return (seat - view.turn - (view.phase == "claim")) % seats
