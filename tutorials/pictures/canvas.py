"""A fixed-width image that is filled from the top down, then cropped to its content."""

import re
from collections.abc import Callable, Sequence
from typing import Final

from PIL import Image, ImageDraw, ImageFilter

from schemas.cards import UNKNOWN
from schemas.messages import Language, Message
from tutorials.faces import draw_back
from tutorials.fonts import pillow_font
from tutorials.lettering import ASCENT, HEIGHT, TAIL, StandIn, spell

Colour = tuple[int, int, int]
#: A face, and a width in pixels.
DrawCard = Callable[[str, int], Image.Image]

WIDTH: Final = 1080
MARGIN: Final = 48
_TALLEST: Final = 3200
#: In card widths: how much a pile shows of each covered card, and of its last card.
_STEP, _TIP = 1.2, 1.4
_PIECES: Final = re.compile(rf"(?:[!-~]+|.){TAIL}[，。：）、]?\s*")


class Canvas:
    """`y` is where the next content goes. `paragraph` advances it; otherwise the caller does."""

    def __init__(self, background: Colour, lang: Language, draw_card: DrawCard) -> None:
        self.image = Image.new("RGB", (WIDTH, _TALLEST), background)
        self.pen = ImageDraw.Draw(self.image)
        self.lang, self.draw_card = lang, draw_card
        self.y = MARGIN

    def lines(self, text: Message | str, size: int, width: int) -> list[str]:
        """The text, wrapped to `width` pixels."""
        lines = [""]
        for piece in _PIECES.findall(self._say(text)):
            if lines[-1] and _length(lines[-1] + piece.rstrip(), size) > width:
                lines.append("")
            lines[-1] += piece
        return lines

    def write(
        self,
        text: Message | str,
        at: tuple[float, float],
        size: int,
        colour: Colour,
        anchor: str = "lm",
        bold: bool = False,
        width: int = WIDTH,
    ) -> None:
        """One line, ended with an ellipsis if it is wider than `width`.

        `at` is the middle of its left end, its centre or its right end: "lm", "mm" or "rm".
        """
        font, line = pillow_font(size, bold), self._say(text)
        while _length(line, size) > width:
            line = f"{line[:-2]}…"
        x = at[0] - _length(line, size) * "lmr".index(anchor[0]) / 2
        ascent, descent = font.getmetrics()
        baseline = at[1] + (ascent - descent) / 2
        for part in spell(line):
            if isinstance(part, str):
                self.pen.text((x, baseline), part, colour, font, "ls")
            else:
                box = max(1, round(part.width * size)), round(HEIGHT * size)
                letter = part.picture(colour, bold).resize(box, Image.Resampling.LANCZOS)
                self.image.paste(letter, (round(x), round(baseline - ASCENT * size)), letter)
            x += _width(part, size)

    def paragraph(self, text: Message | str, size: int, colour: Colour) -> None:
        for line in self.lines(text, size, WIDTH - 2 * MARGIN):
            self.write(line, (MARGIN, self.y + size * 0.75), size, colour)
            self.y += round(size * 1.5)

    def pile(self, cards: Sequence[str], x: int, width: int) -> int:
        """Cards overlapped downwards from the current height. Returns the pile's own height."""
        for place, face in enumerate(cards):
            self.tip(face, (x, self.y + round(place * _STEP * width)), width)
        return round(((len(cards) - 1) * _STEP + _TIP) * width)

    def tip(self, face: str, at: tuple[int, int], width: int) -> None:
        """Draw the top end of a card, with a shadow."""
        size, blur = (width, round(width * _TIP)), max(2, width // 24)
        shape = Image.new("L", (size[0] * 3, size[1] * 3))
        ImageDraw.Draw(shape).rounded_rectangle((0, 0, *shape.size), width * 0.39, fill=255)
        shape = shape.reduce(3)
        shadow = Image.new("L", (size[0] + 6 * blur, size[1] + 6 * blur))
        shadow.paste(130, (3 * blur, 3 * blur), shape)
        shadow = shadow.filter(ImageFilter.GaussianBlur(blur))
        self.image.paste((0, 0, 0), (at[0] - 3 * blur, at[1] - 3 * blur), shadow)
        whole = draw_back(width) if face == UNKNOWN else self.draw_card(face, width)
        card = whole.convert("RGBA").crop((0, 0, *size))
        card = Image.alpha_composite(Image.new("RGBA", size, "white"), card)
        self.image.paste(card, at, shape)

    def fill_below(self, colour: Colour) -> None:
        """Change the background colour from `y` down."""
        self.pen.rectangle((0, self.y, WIDTH, _TALLEST), colour)

    def finished(self) -> Image.Image:
        return self.image.crop((0, 0, WIDTH, self.y))

    def _say(self, text: Message | str) -> str:
        return text.render(self.lang) if isinstance(text, Message) else text


def _length(line: str, size: int) -> float:
    return sum(_width(part, size) for part in spell(line))


def _width(part: str | StandIn, size: int) -> float:
    return pillow_font(size).getlength(part) if isinstance(part, str) else part.width * size
