"""From a card as it lies in a photo to one that is flat, cropped and evenly lit."""

from typing import Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from tutorials.decks.outlines import Outline
from tutorials.decks.pictures import resized
from tutorials.faces import ASPECT

#: Of the card's width, cut from each edge so that no line of table is left.
_TRIM: Final = 0.018
#: The light is measured on a copy this wide.
_COARSE: Final = 48
#: In that copy's pixels. No patch of ink, not even a flower, holds a square twice this wide.
_REACH: Final = 20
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
    """Divide by the bare paper's colour at each place, which takes out shadow and lamp alike."""
    coarse = card.resize((_COARSE, round(_COARSE * ASPECT)), Image.Resampling.BOX)
    # The very edge may be table, so the paper just inside it stands in.
    inner = np.asarray(coarse)[2:-2, 2:-2]
    paper = np.pad(inner, [(2 * _REACH + 2,) * 2] * 2 + [(0, 0)], mode="edge")
    # Spreading the light and drawing it back closes over ink, and leaves a shadow's edge in place.
    for extreme in (np.max, np.min):
        for axis in (0, 1):
            paper = extreme(sliding_window_view(paper, 2 * _REACH + 1, axis), axis=-1)
    smooth = Image.fromarray(paper).filter(ImageFilter.GaussianBlur(1))
    light = np.asarray(smooth.resize(card.size, Image.Resampling.BILINEAR), np.float32)
    white = np.maximum(light, max(1, 0.3 * paper.max())) * _WHITE_FROM
    return Image.fromarray(np.clip(np.asarray(card) / white * 255, 0, 255).astype(np.uint8))
