"""The pictures of the deck that this visitor uses."""

import io
from functools import cache
from typing import Final

from PIL.Image import Image

from tutorials.faces import VERSION, draw_back, draw_card

#: In pixels. Pages ask for the small one up to 80 CSS pixels wide, so both are crisp at 2×.
WIDTHS: Final = (160, 400)
BACK: Final = "back"


def cards_url() -> str:
    """Where this visitor's pictures are: under it, `FACE-WIDTH.webp` and `back-WIDTH.webp`."""
    return f"/cards/{VERSION}"


def card_picture(face: str, width: int, weight: float = 1.0) -> Image:
    """A face of this visitor's deck, for pictures that are made on the server."""
    return draw_card(face, width, weight=weight)


def webp(picture: Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=88, method=3)
    return file.getvalue()


@cache
def drawn_webp(face: str, width: int) -> bytes:
    return webp(draw_back(width) if face == BACK else draw_card(face, width))
