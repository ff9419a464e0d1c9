"""The fitted part of the coach: ensembles of small networks, fitted to bootstrap samples."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Network(NamedTuple):
    """An ensemble of networks with one tanh hidden layer and a linear skip connection.

    Each array's first axis is the member. `into`, `bias` and `out` are the hidden layer's weights;
    `line` is the skip connection's, and `level` is the output's bias.
    """

    into: Floats
    bias: Floats
    out: Floats
    line: Floats
    level: Floats

    def hidden(self, rows: Floats) -> Floats:
        units: Floats = np.tanh(rows @ self.into + self.bias)
        return units

    def __call__(self, rows: Floats) -> Floats:
        """The outputs by member and row."""
        return self.hidden(rows) @ self.out + rows @ self.line + self.level


class Model(NamedTuple):
    #: Under the traditional rules: corrects a forecast's chance and its rung for a win; and gives
    #: the log-odds that a discard is a 点炮.
    worth: Network
    danger: Network
    #: Under the rules of other tables: the same correction with three 精 and with five; and the
    #: reading of each face.
    three_jing: Network
    five_jing: Network
    faces: Network
    #: Where losers pay: how the game may end.
    endings: Network

    @classmethod
    def parse(cls, text: str) -> "Model":
        parts = json.loads(text)
        return cls(*(Network(*map(np.array, parts[name].values())) for name in cls._fields))


@cache
def fitted_model() -> Model:
    """The model that ships, as `benchmarks/fit_coach.py` wrote it."""
    return Model.parse((files(__package__) / "model.json").read_text(encoding="utf-8"))


def logistic(log_odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-log_odds))
    return chance
