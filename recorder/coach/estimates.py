"""Estimates for hands between turns: their forecasts, corrected by the fitted network."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recorder.coach.features import LOG_ODDS, LOG_POINTS, TableFacts, describe
from recorder.coach.network import Floats, Model, Network, logistic
from recorder.game.holding import Holding


class Estimate(NamedTuple):
    """What is expected of `holding`. `by_member` has each network's own figure for the points."""

    holding: Holding
    chance: float
    by_member: Floats
    hu: float
    risk: float = 0.0

    @property
    def points(self) -> float:
        return sum(self.by_member.tolist(), 0.0) / len(self.by_member)

    def scaled(self, share: float) -> "Estimate":
        return self._replace(chance=self.chance * share, by_member=self.by_member * share)

    def with_risk(self, risk: float) -> "Estimate":
        """The same, after a discard that has this chance of being a 点炮."""
        return self.scaled(1 - risk)._replace(risk=risk)


def corrected(network: Network, rows: Floats) -> tuple[Floats, Floats]:
    """By member and row, the chance of winning and the points of a win."""
    outputs = network(rows)
    return (
        logistic(rows[:, LOG_ODDS] + outputs[..., 0]),
        np.exp(rows[:, LOG_POINTS] + outputs[..., 1]),
    )


def estimate(
    model: Model, holdings: Sequence[Holding], table: TableFacts, wide: bool
) -> list[Estimate]:
    """An estimate for each of some 25-card hands. `wide` asks for the slower, wide forecast."""
    described = [describe(holding, table, wide) for holding in holdings]
    chance, won = corrected(model.worth, np.array([each.row for each in described], np.float64))
    chance *= [each.hopeful for each in described]
    points = chance * np.maximum(won, 1)
    return [
        Estimate(holding, mean, points[:, at], each.hu)
        for at, (holding, each, mean) in enumerate(
            zip(holdings, described, chance.mean(axis=0).tolist(), strict=True)
        )
    ]
