"""Synthetic photos: our own faces on a table, in perspective and under a lamp."""

import io
import math
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from tutorials.faces import ASPECT, draw_card

WOOD, FELT, GREY = (120, 78, 44), (30, 84, 60), (140, 140, 138)


def photograph(faces, size=(1600, 1200), table=WOOD, columns=7, lean=0.2, shade=0.5, seed=0):
    """A photo, and each card's true corners from its top left.

    `lean` tips the camera, and `shade` is how much light is lost from one side to the other.
    """
    random = Random(seed)
    width, height = size
    columns = min(columns, len(faces))
    rows = math.ceil(len(faces) / columns)
    half = min(0.26 * width / columns, 0.38 * height / rows / ASPECT)
    grain = np.random.default_rng(seed).normal(0, 7, (height, 1, 1))
    photo = Image.fromarray(
        np.clip(np.full((height, width, 3), table) + grain, 0, 255).astype("u1")
    )
    outlines = []
    for i, face in enumerate(faces):
        x = ((i % columns + 0.5) / columns - 0.5) * 0.84 * width
        y = ((i // columns + 0.5) / rows - 0.5) * 0.86 * height
        angle = random.uniform(-1, 1) * (0.05 if len(faces) > 1 else 0.4)
        corners = []
        for across, down in ((-1, -ASPECT), (1, -ASPECT), (1, ASPECT), (-1, ASPECT)):
            u = x + half * (across * math.cos(angle) - down * math.sin(angle))
            v = y + half * (across * math.sin(angle) + down * math.cos(angle))
            distance = 1 - lean * v / height
            corners.append((width / 2 + u / distance, height / 2 + v / distance))
        _lay(photo, draw_card(face, 160), corners)
        outlines.append(corners)
    ramp = 1 - shade * (0.6 * np.linspace(0, 1, width) + 0.4 * np.linspace(0, 1, height)[:, None])
    lit = np.asarray(photo.filter(ImageFilter.GaussianBlur(0.7))) * ramp[..., None]
    noise = np.random.default_rng(seed).normal(0, 2.5, (height, width, 1))
    return Image.fromarray(np.clip(lit * (0.96, 0.9, 0.78) + noise, 0, 255).astype("u1")), outlines


def _lay(photo, card, corners):
    own = ((0, 0), (card.width, 0), card.size, (0, card.height))
    rows = []
    for (x, y), (u, v) in zip(corners, own, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    matrix = np.linalg.solve(rows, np.ravel(own)).tolist()
    laid = card.transform(
        photo.size, Image.Transform.PERSPECTIVE, matrix, Image.Resampling.BILINEAR
    )
    photo.paste(laid, (0, 0), laid)


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def unlikeness(card, face):
    """From a picture to our drawing of a face: the mean difference of a pixel, out of 255."""
    small = (
        np.asarray(picture.convert("RGB").resize((40, 156), Image.Resampling.BOX), float)[3:-3]
        for picture in (card, draw_card(face, 160))
    )
    return np.abs(np.subtract(*small)).mean()
