"""Public: the solver's answers about a hand. See docs/python.md."""

from recorder.hands.unseen_cards import unseen
from recorder.solver.analysis import (
    accepted,
    analyze,
    arrange,
    best_discard,
    discards,
    distance,
    nearest,
    shape_distance,
    waits,
    warm_up,
)

__all__ = [
    "accepted",
    "analyze",
    "arrange",
    "best_discard",
    "discards",
    "distance",
    "nearest",
    "shape_distance",
    "unseen",
    "waits",
    "warm_up",
]
