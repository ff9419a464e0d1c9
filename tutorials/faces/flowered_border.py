"""The scalloped border that marks a flowered card wherever only its tip shows.

Pages draw the same from `replay_web/ui/static/flowered.svg`.
"""

from typing import Final

from PIL import Image, ImageChops, ImageDraw

from schemas.cards import FLOWERED
from tutorials.faces.style import BLUE

_GROUND: Final = (0xE6, 0xE9, 0xFF)
#: In card widths.
_EDGE, _RADIUS, _PITCH = 0.045, 0.115, 0.25
_ZOOM: Final = 3


def bordered(face: str, card: Image.Image) -> Image.Image:
    """The picture of a card, or of its top, with the border under its ink if it is flowered."""
    if face not in FLOWERED:
        return card
    width, height = card.width * _ZOOM, card.height * _ZOOM
    ground = Image.new("RGBA", (width, height), BLUE)
    pen, edge, pitch = ImageDraw.Draw(ground), _EDGE * width, _PITCH * width
    pen.rectangle((edge, edge, width - edge, height), _GROUND)
    top = [(n * pitch, 0.0) for n in range(round(1 / _PITCH))]
    sides = [(x, n * pitch) for x in (0, width) for n in range(int(height / pitch) + 2)]
    radius = _RADIUS * width
    for x, y in (*top, *sides):
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), BLUE)
    return ImageChops.multiply(card.convert("RGBA"), ground.reduce(_ZOOM))
