"""Cutting a card out of a photo: perspective correction, cropping and even lighting."""

from typing import Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from tutorials.decks.outlines import Outline
from tutorials.decks.pictures import resized
from tutorials.faces import ASPECT

#: The share of the card's width that is trimmed from each edge, so that no table shows.
_TRIM: Final = 0.018
#: The light is measured on a copy this wide.
_COARSE_WIDTH: Final = 48
#: The radius of the filter that removes ink, in that copy's pixels. No patch of ink, not even a
#: flower, contains a square twice this wide.
_CLOSING_RADIUS: Final = 20
#: The paper's own shading and grain, down to this share of its brightness, become white.
_WHITE_FROM: Final = 0.95


def cut_card(photo: Image.Image, outline: Outline, width: int) -> Image.Image:
    # Twice as large and then halved, because the transform does not smooth what it shrinks.
    return _evenly_lit(resized(_flattened(photo, outline, 2 * width), width))


def _flattened(photo: Image.Image, outline: Outline, width: int) -> Image.Image:
    height, trim = round(width * ASPECT), width * _TRIM
    left, top, right, bottom = -trim, -trim, width + trim, height + trim
    card = ((left, top), (right, top), (right, bottom), (left, bottom))
    equations = []
    for (x, y), (u, v) in zip(card, outline, strict=True):
        equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    matrix = np.linalg.solve(np.array(equations), np.ravel(outline)).tolist()
    return photo.transform(
        (width, height),
        Image.Transform.PERSPECTIVE,
        matrix,
        Image.Resampling.BILINEAR,
        fillcolor="white",
    )


def _evenly_lit(card: Image.Image) -> Image.Image:
    """Flat-field correction: divide by the paper's local colour, removing shadows and tint."""
    coarse = card.resize((_COARSE_WIDTH, round(_COARSE_WIDTH * ASPECT)), Image.Resampling.BOX)
    # The very edge may be table, so the paper just inside it stands in.
    inner = np.asarray(coarse)[2:-2, 2:-2]
    paper = np.pad(inner, [(2 * _CLOSING_RADIUS + 2,) * 2] * 2 + [(0, 0)], mode="edge")
    # Morphological closing (dilate, then erode) removes the ink and keeps the edges of shadows.
    for extreme in (np.max, np.min):
        for axis in (0, 1):
            paper = extreme(sliding_window_view(paper, 2 * _CLOSING_RADIUS + 1, axis), axis=-1)
    smooth = Image.fromarray(paper).filter(ImageFilter.GaussianBlur(1))
    light = np.asarray(smooth.resize(card.size, Image.Resampling.BILINEAR), np.float32)
    white = np.maximum(light, max(1, 0.3 * paper.max())) * _WHITE_FROM
    return Image.fromarray(np.clip(np.asarray(card) / white * 255, 0, 255).astype(np.uint8))
