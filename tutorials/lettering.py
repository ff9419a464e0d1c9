"""Any text in pictures and PDFs: in our font where it can be, else the machine's, else as a box.

What our font lacks is drawn as a small picture, since a PDF could embed neither colour emoji nor
the outlines that most Chinese system fonts have.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import Final, NamedTuple

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from tutorials.fonts import pillow_font
from tutorials.machine_fonts import fonts_with

_ACCENTS: Final = "\u0300-\u036f\u20d0-\u20ff\U0001f3fb-\U0001f3ff"
_VARIANTS: Final = "\ufe00-\ufe0f\U000e0020-\U000e01ef"
_ATTACHED: Final = f"[{_ACCENTS}{_VARIANTS}]{{0,8}}"
#: A regular expression for what follows a character and is drawn with it, such as a flag's second
#: half, a skin tone, or the rest of a family of emoji.
TAIL: Final = (
    "(?:(?<=[\U0001f1e6-\U0001f1ff])[\U0001f1e6-\U0001f1ff])?"
    f"{_ATTACHED}(?:\u200d[\u2190-\u2bff\U0001f000-\U0001faff]{_ATTACHED}){{0,4}}"
)
_LETTER: Final = re.compile(f".{TAIL}", re.DOTALL)
_VARIANT: Final = re.compile(f"[{_VARIANTS}]")
_EMOJI: Final = re.compile("[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
_BOX: Final = "□"
_PROBE_SIZE: Final = 24
#: In ems: how far a stand-in's picture reaches above the baseline, and how tall it is.
ASCENT, HEIGHT = 1.1, 1.5


class StandIn(NamedTuple):
    """One letter from another font."""

    letter: str
    font: FreeTypeFont

    @property
    def width(self) -> float:
        """In ems."""
        return self.font.getlength(self.letter) / self.font.size

    def picture(self, colour: tuple[int, ...], bold: bool) -> Image.Image:
        """The letter on nothing, `width` by `HEIGHT` ems. An emoji keeps its own colours."""
        em, emoji = self.font.size, bool(_EMOJI.search(self.letter))
        image = Image.new("RGBA", (ceil(self.width * em), round(HEIGHT * em)), (*colour, 0))
        ImageDraw.Draw(image).text(
            (0, ASCENT * em),
            self.letter,
            colour,
            self.font,
            "ls",
            stroke_width=em / 45 if bold and not emoji else 0,
            embedded_color=True,
        )
        return image


def spell(text: str) -> list[str | StandIn]:
    """A line as stretches for our font, and stand-ins. What is invisible is left out."""
    if text.isascii() and text.isprintable():
        return [text]
    own = pillow_font(_PROBE_SIZE)
    letters = (_choose(own, each) for each in _LETTER.findall(unicodedata.normalize("NFC", text)))
    parts: list[str | StandIn] = []
    for ours, group in groupby(letters, lambda letter: isinstance(letter, str)):
        stretch = list(group)
        parts += ["".join(map(str, stretch))] if ours else stretch
    return parts


def without_missing_emoji(text: str) -> str:
    """Less the emoji that would be boxes, which only adorn a name. One of nothing else is kept."""
    own = pillow_font(_PROBE_SIZE)
    letters = _LETTER.findall(text)
    kept = (each for each in letters if not (_EMOJI.search(each) and _choose(own, each) == _BOX))
    return "".join(kept).strip() or text


@lru_cache(maxsize=20_000)
def _choose(own: FreeTypeFont, letter: str) -> str | StandIn:
    if letter[0].isspace():
        return " "
    seen = "".join(
        part for part in _VARIANT.sub("", letter) if unicodedata.category(part) not in ("Cc", "Cf")
    )
    if all(_has(own, part) for part in seen):
        return seen
    for font in fonts_with(seen, bool(_EMOJI.search(letter))):
        if _has(font, letter) and font.getlength(letter) > 0:
            return StandIn(letter, font)
    return _choose(own, seen[0]) if len(seen) > 1 else _BOX


def _has(font: FreeTypeFont, letter: str) -> bool:
    """Whether the font draws something other than a blank or its sign for a missing letter."""
    try:
        ink = _ink(font, letter)
        return any(ink) and ink != _ink(font, "\U0010ffff")
    except OSError:
        return False


def _ink(font: FreeTypeFont, letter: str) -> bytes:
    image = Image.new("RGBA", (round(1.5 * font.size),) * 2)
    ImageDraw.Draw(image).text((0, font.size), letter, "black", font, "ls", embedded_color=True)
    return image.getchannel("A").tobytes()
