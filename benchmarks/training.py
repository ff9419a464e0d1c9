"""Training the coach's networks, and writing them, for `fit_coach.py` and `fit_reading.py`."""

import json
from pathlib import Path

import numpy as np

from recorder.coach.network import Model, Network, fitted_model

MEMBERS = 4


def blank(
    inputs: int, hidden: int, outputs: int, random: np.random.Generator, members: int = MEMBERS
) -> Network:
    shapes = [(1, hidden), (hidden, outputs), (inputs, outputs), (1, outputs)]
    into = random.normal(0, inputs**-0.5, (members, inputs, hidden))
    parts = [into, *(np.zeros((members, *shape)) for shape in shapes)]
    return Network(*(part.astype(np.float32) for part in parts))


def widened(network: Network, inputs: int) -> Network:
    """The same function, with more inputs that it ignores so far."""
    more = [(0, 0), (0, inputs - network.into.shape[1]), (0, 0)]
    network = network._replace(into=np.pad(network.into, more), line=np.pad(network.line, more))
    return Network(*(part.astype(np.float32) for part in network))


class Trainer:
    """Adam with weight decay, on every member at once.

    With a `pull`, every weight is also drawn back to where it began.
    """

    def __init__(self, network: Network, decay: float, pull: float = 0) -> None:
        self.network, self.decay, self.pull, self.steps = network, decay, pull, 0
        self.start = [part.copy() for part in network]
        self.moments = [(np.zeros_like(part), np.zeros_like(part)) for part in network]

    def step(self, rows: np.ndarray, slope_of, rate: float) -> None:
        """`slope_of` gives the loss's slope by member, row and output, from the outputs."""
        net = self.network
        hidden = net.hidden(rows)
        slope = slope_of(hidden @ net.out + rows @ net.line + net.level) / len(rows)
        inner = slope @ net.out.swapaxes(1, 2) * (1 - hidden**2)
        slopes = (
            rows.T @ inner + self.decay * net.into,
            inner.sum(1, keepdims=True),
            hidden.swapaxes(1, 2) @ slope + self.decay * net.out,
            rows.T @ slope,
            slope.sum(1, keepdims=True),
        )
        self.steps += 1
        for part, first, own, (mean, square) in zip(
            net, self.start, slopes, self.moments, strict=True
        ):
            now = own + self.pull * (part - first)
            mean += 0.1 * (now - mean)
            square += 0.01 * (now**2 - square)
            part -= rate * mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-6)


def batches(rows: int, epochs: int, random: np.random.Generator):
    """Row numbers, with a learning rate that falls to nothing, and whether an epoch begins."""
    per_epoch = max(1, rows // 1024)
    for epoch in range(epochs):
        for at, batch in enumerate(np.array_split(random.permutation(rows), per_epoch)):
            yield batch, 0.006 * (1 - (epoch + at / per_epoch) / epochs), at == 0


def read(path: Path | None) -> Model:
    """The model in a file or, if there is none, the one that ships."""
    exists = path is not None and path.exists()
    return Model.parse(path.read_text(encoding="utf-8")) if exists else fitted_model()


def write(model: Model, path: Path) -> None:
    parts = {
        name: {key: part.astype(float).round(4).tolist() for key, part in network._asdict().items()}
        for name, network in model._asdict().items()
    }
    path.write_text(json.dumps(parts, separators=(",", ":")) + "\n", encoding="utf-8")
