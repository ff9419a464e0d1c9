"""A card's four corners in a photo. x runs right and y runs down."""

import math
from collections.abc import Sequence
from typing import Final

from schemas.errors import IllegalError
from schemas.messages import Message
from tutorials.faces import ASPECT

Point = tuple[float, float]
#: Four corners, clockwise. After `upright`, they start at the card's own top left.
Outline = tuple[Point, ...]

_SHORTEST_EDGE: Final = 12


def cross_product(a: Point, b: Point, c: Point) -> float:
    """Twice the signed area of the triangle abc: positive if it is clockwise on the screen."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def area(polygon: Sequence[Point]) -> float:
    return (
        sum(cross_product(polygon[0], polygon[i - 1], polygon[i]) for i in range(2, len(polygon)))
        / 2
    )


def edges(outline: Sequence[Point]) -> list[float]:
    return [math.dist(outline[i], outline[(i + 1) % 4]) for i in range(4)]


def contains(outline: Outline, point: Point) -> bool:
    return all(cross_product(outline[i - 1], outline[i], point) > 0 for i in range(4))


def upright(corners: Sequence[Point]) -> Outline:
    """Four corners in any order as an outline, whose top is the higher of its short edges."""
    x, y = (sum(values) / 4 for values in zip(*corners, strict=True))
    ring = sorted(corners, key=lambda corner: math.atan2(corner[1] - y, corner[0] - x))
    lengths = edges(ring)
    short = 0 if lengths[0] + lengths[2] < lengths[1] + lengths[3] else 1
    top = min((short, short + 2), key=lambda i: ring[i][1] + ring[(i + 1) % 4][1])
    return (*ring[top:], *ring[:top])


def marked_outline(corners: Sequence[Point], size: tuple[int, int]) -> Outline:
    """The outline of corners that a user marked. Raises IllegalError if it cannot be a card's."""
    # A corner that the photo has just cut off may be placed outside it.
    if not all(
        -0.1 <= at / side <= 1.1 for xy in corners for at, side in zip(xy, size, strict=True)
    ):
        raise IllegalError(Message("A corner lies outside the photo."))
    outline = upright(corners)
    bends = (cross_product(outline[i - 2], outline[i - 1], outline[i]) for i in range(4))
    if min(edges(outline)) < _SHORTEST_EDGE or min(bends) < _SHORTEST_EDGE**2:
        raise IllegalError(
            Message("These four points do not outline a card. Put one on each of its corners.")
        )
    return outline


def starting_outline(size: tuple[int, int]) -> Outline:
    """A card-shaped outline in the middle of a photo, whose corners the user then drags."""
    x, y = size[0] / 2, size[1] / 2
    half = min(0.7 * y / ASPECT, 0.7 * x)
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return tuple((x + across * half, y + down * half * ASPECT) for across, down in signs)
