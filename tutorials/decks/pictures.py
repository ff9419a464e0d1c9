"""Encoding a card's picture for storage: WebP, in the shape of our drawn cards."""

import io
from typing import Final

from PIL import Image

from tutorials.faces import ASPECT, draw_back

#: A stored face's width in pixels: over 300 dpi when printed at playing size.
WIDTH: Final = 400


def resized(card: Image.Image, width: int) -> Image.Image:
    return card.resize((width, round(width * ASPECT)), Image.Resampling.LANCZOS)


def webp(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=88, method=3)
    return file.getvalue()


def face_webp(card: Image.Image, width: int = WIDTH) -> bytes:
    """An upright card with its corners rounded like ours, which hides the table behind them."""
    face = resized(card.convert("RGB"), width)
    face.putalpha(draw_back(width).getchannel("A"))
    return webp(face)
