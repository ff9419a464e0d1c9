"""All the faces on one page."""

from PIL import Image, ImageDraw

from schemas.cards import FACES, PINYIN
from tutorials.faces.card import draw_card
from tutorials.faces.style import ASPECT, GOLD, GREEN, WHITE
from tutorials.fonts import pillow_font

_COLUMNS = 14


def contact_sheet(width: int = 120) -> Image.Image:
    """The 28 faces, each `width` pixels wide, above their names and pinyin."""
    gap, height = round(width / 6), round(width * ASPECT)
    across, down = width + gap, height + 4 * gap
    rows = -(-len(FACES) // _COLUMNS)
    sheet = Image.new("RGB", (gap + _COLUMNS * across, gap + rows * down), GREEN)
    draw = ImageDraw.Draw(sheet)
    name_font, pinyin_font = pillow_font(round(1.3 * gap)), pillow_font(gap)
    for i, face in enumerate(FACES):
        x, y = gap + i % _COLUMNS * across, gap + i // _COLUMNS * down
        card = draw_card(face, width)
        sheet.paste(card, (x, y), card)
        middle, foot = x + width / 2, y + height
        draw.text((middle, foot + 1.7 * gap), face, WHITE, name_font, anchor="ms")
        draw.text((middle, foot + 3 * gap), PINYIN[face], GOLD, pinyin_font, anchor="ms")
    return sheet
