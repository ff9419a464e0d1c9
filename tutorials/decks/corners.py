"""Finding the cards in a photo: pale, inked, four-sided shapes on a darker table.

The photo is thresholded at several brightnesses. Each connected component's convex hull is
reduced to four corners, and kept if it has a card's proportions.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from tutorials.decks.outlines import Outline, Point, area, contains, cross_product, edges, upright
from tutorials.faces import ASPECT

_SEARCH_SIZE: Final = 1100
#: Lighting is uneven, so no single threshold separates every card from the table.
_THRESHOLDS: Final = range(40, 250, 14)
#: A threshold that gives more pixel runs than this is picking up the table's grain. It is skipped.
_MOST_RUNS: Final = 40_000
_MOST_CARDS: Final = 112

_Run = tuple[int, int, int]


def find_cards(photo: Image.Image) -> list[Outline]:
    """Each card's outline in the photo's pixels, in reading order."""
    small = photo.copy()
    small.thumbnail((_SEARCH_SIZE, _SEARCH_SIZE))
    # Paper is bright in all three colours. Red ink, wood and felt are each dark in one.
    paleness = np.asarray(small.filter(ImageFilter.GaussianBlur(0.8))).min(axis=2)
    found = [outline for threshold in _THRESHOLDS for outline in _cards_in(paleness > threshold)]
    across, down = photo.width / small.width, photo.height / small.height
    return [
        upright([(x * across, y * down) for x, y in outline])
        for outline in _in_reading_order(_without_duplicates(found)[:_MOST_CARDS])
    ]


def _cards_in(pale: NDArray[np.bool_]) -> Iterator[Outline]:
    for runs in _connected_components(pale):
        filled = sum(end - start for _, start, end in runs)
        if filled < pale.size / 3000:
            continue
        hull = _convex_hull(runs)
        # Skip specks, and solid patches: with no ink in it, a patch is glare or a strip of floor.
        if len(hull) < 4 or area(hull) < pale.size / 800 or filled > 0.96 * area(hull):
            continue
        corners = _four_corners(hull)
        if corners is None or area(hull) < 0.95 * area(corners):
            continue
        if _is_card_shaped(corners) and _has_a_bare_margin(corners, pale):
            yield corners


def _connected_components(pale: NDArray[np.bool_]) -> list[list[_Run]]:
    """The connected pale patches, each as its runs of pixels (row, start, end), by union-find."""
    rows, columns = np.nonzero(np.diff(pale, axis=1, prepend=False, append=False))
    rows, starts, ends = rows[::2], columns[::2], columns[1::2]
    if len(rows) > _MOST_RUNS:
        return []
    # With the rows laid end to end, the runs that a run touches in the row above are a range.
    stride = pale.shape[1] + 2
    firsts = np.searchsorted(rows * stride + ends, (rows - 1) * stride + starts, "right")
    lasts = np.searchsorted(rows * stride + starts, (rows - 1) * stride + ends, "left")
    parent = list(range(len(rows)))

    def root(run: int) -> int:
        while parent[run] != run:
            parent[run] = parent[parent[run]]
            run = parent[run]
        return run

    for run, (first, last) in enumerate(zip(firsts.tolist(), lasts.tolist(), strict=True)):
        for above in range(first, last):
            parent[root(run)] = root(above)
    patches = defaultdict(list)
    for run, found in enumerate(zip(rows.tolist(), starts.tolist(), ends.tolist(), strict=True)):
        patches[root(run)].append(found)
    return list(patches.values())


def _convex_hull(runs: Sequence[_Run]) -> list[Point]:
    """The convex hull, clockwise on the screen: down the right side and up the left."""
    right = {row: (float(end), row + 0.5) for row, _, end in runs}
    left = {row: (float(start), row + 0.5) for row, start, _ in reversed(runs)}
    hull: list[Point] = []
    for side in (right, left):
        chain: list[Point] = []
        for point in side.values():
            while len(chain) > 1 and cross_product(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain
    return hull


def _four_corners(hull: Sequence[Point]) -> Outline | None:
    """Reduce a convex hull to a quadrilateral.

    Each step removes the edge for which extending its two neighbours adds the least area. A
    card's sides then meet where its corners would be if they were not rounded.
    """
    points = list(hull)
    while len(points) > 4:
        cuts = []
        for i in range(len(points)):
            a, b, c, d = (points[(i + step) % len(points)] for step in range(-1, 3))
            if meeting := _intersection(a, b, c, d):
                cuts.append((abs(cross_product(b, meeting, c)), i, meeting))
        if not cuts:
            return None
        _, i, meeting = min(cuts)
        points[i] = meeting
        del points[(i + 1) % len(points)]
    return tuple(points)


def _intersection(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    """Where the line from a through b meets the line from d through c, if it does ahead of b."""
    before, after = cross_product(c, d, a), cross_product(c, d, b)
    if before - after <= 1e-9:
        return None
    part = before / (before - after)
    return a[0] + part * (b[0] - a[0]), a[1] + part * (b[1] - a[1])


def _is_card_shaped(corners: Outline) -> bool:
    a, b, c, d = edges(corners)
    ratio = max(a + c, b + d) / min(a + c, b + d)
    tapered = min(a, c) < 0.65 * max(a, c) or min(b, d) < 0.65 * max(b, d)
    return 0.64 * ASPECT < ratio < 1.6 * ASPECT and not tapered


def _has_a_bare_margin(corners: Outline, pale: NDArray[np.bool_]) -> bool:
    """Whether the edges are free of ink. This rejects a blank area inside a card."""
    inset = min(edges(corners)) / 25
    for start, end in pairwise(np.array((*corners, corners[0]))):
        across, down = (end - start) / np.linalg.norm(end - start)
        along = start + np.linspace(0.2, 0.8, 20)[:, None] * (end - start)
        x, y = (along + inset * np.array((-down, across))).astype(int).T
        if pale[y.clip(0, pale.shape[0] - 1), x.clip(0, pale.shape[1] - 1)].mean() < 0.85:
            return False
    return True


def _without_duplicates(found: Sequence[Outline]) -> list[Outline]:
    """One outline for each card, which is found at many thresholds, as are the areas inside it."""
    groups: list[list[Outline]] = []
    for outline in sorted(found, key=area, reverse=True):
        group = next((group for group in groups if contains(group[0], _centre(outline))), None)
        if group is None:
            groups.append([outline])
        elif area(outline) > 0.93 * area(group[0]):
            group.append(outline)
    return [group[len(group) // 2] for group in groups]


def _in_reading_order(cards: Sequence[Outline]) -> list[Outline]:
    ordered = sorted(cards, key=lambda card: _centre(card)[1])
    rows = [ordered[:1]]
    for above, card in pairwise(ordered):
        height = max(y for _, y in card) - min(y for _, y in card)
        if _centre(card)[1] - _centre(above)[1] > height / 2:
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=_centre)]


def _centre(outline: Outline) -> Point:
    return sum(x for x, _ in outline) / 4, sum(y for _, y in outline) / 4
