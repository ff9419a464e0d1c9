"""The circles and numbers that point out a face's features, in hundredths of the card's width."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from tutorials.faces.features import Feature

_PIN_GAP: Final = 15


class Callout(NamedTuple):
    """A circle's centre and radius, and where its number is pinned."""

    x: int
    y: int
    r: int
    pin_x: int
    pin_y: int


def callouts(features: Iterable[Feature]) -> Iterator[Callout]:
    """The numbers sit on the card's nearer edge, where they hide no ink."""
    taken: list[tuple[int, int]] = []
    for feature in features:
        x, y, r = (round(100 * value) for value in (feature.x, feature.y, feature.r))
        side, pin_y = 100 if x > 55 else 0, y
        while any(edge == side and abs(at - pin_y) < _PIN_GAP for edge, at in taken):
            pin_y += 1
        taken.append((side, pin_y))
        yield Callout(x, y, r, side, pin_y)
