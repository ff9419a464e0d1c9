"""Estimates for hands between turns: their forecasts, corrected by the fitted network."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from recorder.coach.features import LOG_ODDS, LOG_RUNGS, describe
from recorder.coach.network import Floats, Model, Network, logistic
from recorder.coach.rates import TableFacts
from recorder.coach.stakes import Stakes, ladder_of
from recorder.game.holding import Holding
from recorder.hands.regrouping import layouts, may_regroup, regrouping
from schemas.events import MakeMeld
from schemas.rules import Rules


class Estimate(NamedTuple):
    """What is expected of `holding`. `by_member` has each network's own figure for `gains`."""

    holding: Holding
    chance: float
    by_member: Floats
    hu: float
    stakes: Stakes
    risk: float = 0.0
    #: The 泛 that it counts on making next.
    then_melds: MakeMeld | None = None

    @property
    def gains(self) -> float:
        """What the seat can expect from winning."""
        return sum(self.by_member.tolist(), 0.0) / len(self.by_member)

    @property
    def pays(self) -> float:
        """What it can expect to pay for another's win."""
        later = max(1 - self.risk - self.chance, 0)
        return self.risk * self.stakes.feeding + later * self.stakes.losing

    @property
    def points(self) -> float:
        return self.gains - self.pays

    def scaled(self, share: float) -> "Estimate":
        return self._replace(chance=self.chance * share, by_member=self.by_member * share)

    def with_risk(self, risk: float) -> "Estimate":
        """The same, after a discard that has this chance of being a 点炮."""
        return self.scaled(1 - risk)._replace(risk=risk)


def corrected(network: Network, rows: Floats) -> tuple[Floats, Floats]:
    """By member and row, the chance of winning and the rung of a win."""
    outputs = network(rows)
    return (
        logistic(rows[:, LOG_ODDS] + outputs[..., 0]),
        np.exp(rows[:, LOG_RUNGS] + outputs[..., 1]),
    )


def estimate(
    model: Model,
    holdings: Sequence[Holding],
    table: TableFacts,
    stakes: Stakes,
    wide: bool,
    thrown: Sequence[str] = (),
) -> list[Estimate]:
    """An estimate for each of some 25-card hands. `wide` asks for the slower, wide forecast.

    `thrown` has the discard that made each hand, if it is still to be offered to the others.
    """
    ways = [(n, way) for n, holding in enumerate(holdings) for way in _ways(holding, table.rules)]
    described = [describe(way, table, wide, thrown[n] if thrown else None) for n, way in ways]
    rows = np.array([each.row for each in described], np.float64)
    chance, rung = corrected(_network(model, table), rows)
    chance *= [each.hopeful for each in described]
    ladder = ladder_of(table.rules)
    won = (np.maximum(rung, 1) + ladder.head_start) * ladder.step
    gains = chance * (won * stakes.per_point + stakes.per_win)
    found: dict[int, Estimate] = {}
    for at, mean in enumerate(chance.mean(axis=0).tolist()):
        n = ways[at][0]
        each = Estimate(holdings[n], mean, gains[:, at], described[at].hu, stakes)
        if n not in found or each.points > found[n].points:
            found[n] = each
    return list(found.values())


def _network(model: Model, table: TableFacts) -> Network:
    if table.reading is None:
        return model.worth
    return model.five_jing if table.rules.jing == "five" else model.three_jing


def _ways(holding: Holding, rules: Rules) -> Iterator[Holding]:
    """The hand as it lies and, under 换统, as it could be laid again with the cards that it has."""
    yield holding
    if may_regroup(hand := holding.hand, rules):
        others = (each for each in layouts(hand, rules) if regrouping(hand, each))
        yield from (holding._replace(hand=each) for each in others)
