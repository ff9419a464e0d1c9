"""Turn centre lines and curved polygons into plain outlines, and paint those with Pillow."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from PIL import ImageDraw

Point = tuple[float, float]
Outline = tuple[Point, ...]
#: Outlines that are all filled with one ink. Figures are joined with `+`.
Figure = tuple[Outline, ...]
Colour = tuple[int, int, int]
#: Figures with their inks, bottom layer first.
Picture = tuple[tuple[Colour, Figure], ...]

_Knot = tuple[float, ...]
_STEPS = 16


def stroke(knots: str) -> Figure:
    """A round-ended line through knots written `x,y,width`. A width of 0 makes a needle."""
    samples = list(_spline([_numbers(knot) for knot in knots.split()]))
    edges = []
    for i, (x, y, width) in enumerate(samples):
        before, after = samples[max(i - 1, 0)], samples[min(i + 1, len(samples) - 1)]
        heading = math.atan2(after[1] - before[1], after[0] - before[0])
        # Leaning the edge as the width changes keeps it tangent to the round ends.
        swell = (after[2] - before[2]) / 2 / math.dist(before[:2], after[:2])
        spread = math.acos(max(-0.9, min(0.9, -swell)))
        radius = max(width, 0) / 2
        edges.append([polar(x, y, radius, heading + side * spread) for side in (1, -1)])
    # Many small pieces, because one outline would cross itself in a tight bend and leave a hole.
    pieces = tuple(((*a, *reversed(b))) for a, b in pairwise(edges))
    first, last = samples[0], samples[-1]
    return pieces + disc(first[0], first[1], first[2] / 2) + disc(last[0], last[1], last[2] / 2)


def shape(corners: str) -> Figure:
    """A polygon through corners written `x,y`. An edge bends towards a point written `x,y~`."""
    words = corners.split()
    points = [_numbers(word.removesuffix("~")) for word in words]
    bends = [word.endswith("~") for word in words]

    def anchor(bend: int, neighbour: int) -> _Knot:
        if not bends[neighbour]:
            return points[neighbour]
        return tuple((a + b) / 2 for a, b in zip(points[bend], points[neighbour], strict=True))

    outline = []
    for i, (x, y) in enumerate(points):
        if not bends[i]:
            outline.append((x, y))
            continue
        (x0, y0), (x1, y1) = anchor(i, i - 1), anchor(i, (i + 1) % len(points))
        for step in range(_STEPS):
            t = step / _STEPS
            a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
            outline.append((a * x0 + b * x + c * x1, a * y0 + b * y + c * y1))
    return (tuple(outline),)


def disc(x: float, y: float, radius: float) -> Figure:
    """A filled circle."""
    if radius <= 0:
        return ()
    return (tuple(polar(x, y, radius, math.tau * i / 48) for i in range(48)),)


def ring(x: float, y: float, radius: float, width: float) -> Figure:
    """A circle drawn with a line of `width`."""
    (outer,), (inner,) = disc(x, y, radius + width / 2), disc(x, y, radius - width / 2)
    return ((*outer, outer[0], inner[0], *reversed(inner)),)


def polar(x: float, y: float, distance: float, radians: float) -> Point:
    """The point at a distance and heading from another."""
    return x + distance * math.cos(radians), y + distance * math.sin(radians)


def place(
    figure: Figure, x: float, y: float, *, turn: float = 0, size: float = 1, flip: bool = False
) -> Figure:
    """Mirror, scale and turn a figure (clockwise, in degrees) about its origin, then move it."""
    cos, sin = size * math.cos(math.radians(turn)), size * math.sin(math.radians(turn))
    side = -1 if flip else 1
    return tuple(
        tuple((x + side * u * cos - v * sin, y + side * u * sin + v * cos) for u, v in outline)
        for outline in figure
    )


def slanted(figure: Figure, slant: float, height: float) -> Figure:
    """A character leant to the right about its middle, and narrowed to stay in the frame."""
    narrow = 100 / (100 + abs(slant) * height / 2)
    return tuple(
        tuple((50 + (x - 50 + slant * (height / 2 - y)) * narrow, y) for x, y in outline)
        for outline in figure
    )


def mirrored(figure: Figure, axis: float = 0) -> Figure:
    """A figure together with its reflection in a vertical line."""
    return figure + place(figure, 2 * axis, 0, flip=True)


def whorl(figure: Figure, count: int, turn: float = 0) -> Figure:
    """Copies of a figure spaced evenly round the origin, as petals are."""
    return join(place(figure, 0, 0, turn=turn + 360 * i / count) for i in range(count))


def join(figures: Iterable[Figure]) -> Figure:
    """Many figures as one."""
    return tuple(outline for figure in figures for outline in figure)


def paint(
    draw: ImageDraw.ImageDraw, figure: Figure, ink: Colour | int, origin: Point, scale: float
) -> None:
    """Fill a figure, with its origin at a pixel and `scale` pixels to its unit."""
    left, top = origin
    for outline in figure:
        draw.polygon([(left + x * scale, top + y * scale) for x, y in outline], fill=ink)


def _numbers(word: str) -> _Knot:
    return tuple(float(number) for number in word.split(","))


def _spline(knots: Sequence[_Knot]) -> Iterator[_Knot]:
    """A cubic through every knot, its tangents scaled by distance so that it never loops."""
    spans = [math.dist(a[:2], b[:2]) for a, b in pairwise(knots)]
    slopes = []
    for i in range(len(knots)):
        low, high = max(i - 1, 0), min(i + 1, len(spans))
        run = sum(spans[low:high])
        slopes.append([(b - a) / run for a, b in zip(knots[low], knots[high], strict=True)])
    for i, span in enumerate(spans):
        for step in range(_STEPS):
            t = step / _STEPS
            ease = t * t * (3 - 2 * t)
            yield tuple(
                a + (b - a) * ease + span * t * (1 - t) * (da * (1 - t) - db * t)
                for a, b, da, db in zip(*knots[i : i + 2], *slopes[i : i + 2], strict=True)
            )
    yield knots[-1]
