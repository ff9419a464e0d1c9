"""Text and cards on an image."""

import re
from collections.abc import Callable
from typing import Final

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from schemas.cards import FLOWERED, UNKNOWN, WILD
from schemas.messages import Language, Message
from tutorials.faces.style import BLUE, RED, WHITE
from tutorials.fonts import pillow_font
from tutorials.lettering import ASCENT, HEIGHT, TAIL, StandIn, spell
from tutorials.pictures.content import Words

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]
#: A face or "back", and a width in pixels.
DrawCard = Callable[[str, int], Image.Image]

#: In card widths: how much shows of a card that another covers, and of one that none does.
STEP: Final = 1.32
TIP: Final = 1.4
#: In card widths, where the band that names a flowered card or a 别杠 begins.
_BAND: Final = 1.0
_FLOWER_PAPER: Final = (0xD8, 0xDE, 0xFF)
#: What a line is not broken within: a word, a number and its 胡, or a character and its marks.
_PIECES: Final = re.compile(
    rf"[（“]?(?:\d+ [胡分张局]|花[乙三五七九]|别杠|主精|[!-~]{{1,30}}|.){TAIL}"
    r"[，。：；？！）、”,.:;)]*\s*"
)


class Canvas:
    def __init__(self, image: Image.Image, lang: Language, draw_card: DrawCard) -> None:
        self.image, self.lang, self._draw_card = image, lang, draw_card
        self.pen = ImageDraw.Draw(image)
        self._tips: dict[tuple[str, int], Image.Image] = {}

    @property
    def shows_flowers(self) -> bool:
        return any(face in FLOWERED for face, _ in self._tips)

    def say(self, text: Words) -> str:
        return text.render(self.lang) if isinstance(text, Message) else text

    def length(self, text: Words, size: int) -> float:
        return sum(_width(part, size) for part in spell(self.say(text)))

    def lines(self, text: Words, size: int, width: float, most: int = 12) -> list[str]:
        """The text, wrapped. The last of `most` lines takes all the rest, for `write` to cut."""
        lines = [""]
        for piece in _PIECES.findall(self.say(text)):
            room = lines[-1] and len(lines) < most
            if room and self.length(lines[-1] + piece.rstrip(), size) > width:
                lines.append("")
            lines[-1] += piece
        return [line.rstrip() for line in lines]

    def fitting(self, text: Words, sizes: tuple[int, ...], width: float) -> int:
        """The first size at which the text is one line, or else the last."""
        return next((size for size in sizes if self.length(text, size) <= width), sizes[-1])

    def write(
        self,
        text: Words,
        at: tuple[float, float],
        size: int,
        colour: Colour,
        align: str = "l",
        bold: bool = False,
        width: float | None = None,
    ) -> None:
        """One line, ended with an ellipsis if it is wider than `width`.

        `at` is the middle of its left end, its centre or its right end: "l", "m" or "r".
        """
        font, line = pillow_font(size, bold), self.say(text)
        while width and len(line) > 1 and self.length(line, size) > width:
            line = f"{line[:-2]}…"
        x = at[0] - self.length(line, size) * "lmr".index(align) / 2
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

    def plate(self, box: Box, radius: float, colour: Colour, line: int = 0) -> None:
        """A rounded rectangle with smooth edges: filled, or only a `line` so many pixels thick."""
        left, top, right, bottom = map(round, box)
        self.image.paste(colour, (left, top), _rounded((right - left, bottom - top), radius, line))

    def tip(self, face: str, at: tuple[float, float], width: int, missing: bool = False) -> None:
        """The top end of a card. One that is still to come is grey, in a dashed line."""
        if (face, width) not in self._tips:
            self._tips[face, width] = self._marked_tip(face, width)
        card = self._tips[face, width]
        self.lay(_ghost(card) if missing else card, at)

    def lay(self, card: Image.Image, at: tuple[float, float]) -> None:
        """A picture with its shadow."""
        x, y, blur = round(at[0]), round(at[1]), 4
        shadow = Image.new("L", (card.width + 6 * blur, card.height + 6 * blur))
        shadow.paste(130, (3 * blur, 3 * blur), card.getchannel("A"))
        shadow = shadow.filter(ImageFilter.GaussianBlur(blur))
        self.image.paste((0, 0, 0), (x - 3 * blur, y - 3 * blur), shadow)
        self.image.paste(card, (x, y), card)

    def whole_card(self, face: str, width: int) -> Image.Image:
        return self._draw_card("back" if face == UNKNOWN else face, width).convert("RGBA")

    def _marked_tip(self, face: str, width: int) -> Image.Image:
        """A tip hides the flower and 别杠's name, so a border and a band say what it is."""
        size = (width, round(width * TIP))
        top = self.whole_card(face, width).crop((0, 0, *size))
        card = Image.alpha_composite(Image.new("RGBA", size, "white"), top).convert("RGB")
        if face in FLOWERED:
            card = ImageChops.multiply(card, Image.new("RGB", size, _FLOWER_PAPER))
        if face in FLOWERED or face == WILD:
            band = Canvas(card, self.lang, self._draw_card)
            word, ink = (WILD, RED) if face == WILD else ("花", BLUE)
            band.plate((0, 0, *size), width * 0.13, ink, round(width * 0.07))
            band.pen.rectangle((0, _BAND * width, *size), ink)
            middle = (width / 2, (_BAND + STEP) / 2 * width)
            band.write(word, middle, 2 * round(width * 0.14), WHITE, "m", bold=True)
        card.putalpha(_rounded(size, width * 0.13))
        return card


def _ghost(card: Image.Image) -> Image.Image:
    ghost = Image.blend(card.convert("RGB"), Image.new("RGB", card.size, (0x5E, 0x80, 0x70)), 0.48)
    dashes = _rounded(card.size, card.width * 0.13, 4)
    for start in range(-card.height, card.width, 22):
        ImageDraw.Draw(dashes).line((start, 0, start + card.height, card.height), 0, 7)
    ghost.paste(WHITE, mask=dashes)
    ghost.putalpha(card.getchannel("A"))
    return ghost


def _rounded(size: tuple[int, int], radius: float, line: int = 0) -> Image.Image:
    """A mask. It is drawn three times too large, because Pillow does not smooth its edges."""
    mask = Image.new("L", (size[0] * 3, size[1] * 3))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * 3, 0 if line else 255, 255, line * 3)
    return mask.reduce(3)


def _width(part: str | StandIn, size: int) -> float:
    return pillow_font(size).getlength(part) if isinstance(part, str) else part.width * size
