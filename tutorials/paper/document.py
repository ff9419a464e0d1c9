"""What every PDF shares: its page, its inks, its language and its deck."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Any, Final

from PIL import Image
from reportlab import rl_config
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from schemas import limits
from schemas.errors import TooLargeError
from schemas.messages import Language, Message
from tutorials.faces import ASPECT, draw_card
from tutorials.fonts import pdf_font

Drawing = Callable[[str, int], Image.Image]

INK: Final = HexColor("#242925")
MUTED: Final = HexColor("#5c625a")
LINE: Final = HexColor("#b9b4a6")
WASH: Final = HexColor("#f4f0e6")
GREEN: Final = HexColor("#1d5a43")
RED: Final = HexColor("#b02f29")
GOLD: Final = HexColor("#e0a516")

MARGIN: Final = 16 * mm
#: The width of the text on a page.
MEASURE: Final = A4[0] - 2 * MARGIN
_POSITIONS_TO_A_PAGE: Final = 2
_CHARACTERS_TO_A_PAGE: Final = 2_000

# The sizes that pages use too, so a photograph has them: 339 dpi at 12 and 30 mm.
_SMALL, _LARGE = 160, 400
# The font is read through one shared file position.
_ONE_AT_A_TIME: Final = Lock()
# It would only make each picture larger, and slowly.
rl_config.useA85 = 0


@dataclass(frozen=True)
class Press:
    """The language and the deck to print in. `picture` takes a face and a width in pixels."""

    lang: Language
    picture: Drawing = draw_card
    #: Differs whenever `picture` would give other pictures, since they are kept under it.
    deck: str = ""

    def say(self, words: Message | str) -> str:
        return words.render(self.lang) if isinstance(words, Message) else words

    def stamp(self, canvas: Canvas, face: str, x: float, y: float, width: float) -> None:
        """A whole card with its lower left corner here. The file holds each picture once."""
        pixels = _SMALL if width <= 16 * mm else _LARGE
        name = f"card{face.encode().hex()}w{pixels}"
        if not canvas.hasForm(name):
            canvas.beginForm(name, 0, 0, 1, ASPECT)
            jpeg = _card_jpeg(self.picture, self.deck, face, pixels)
            canvas.drawImage(ImageReader(io.BytesIO(jpeg)), 0, 0, 1, ASPECT)
            canvas.endForm()
        canvas.saveState()
        canvas.transform(width, 0, 0, width, x, y)
        canvas.doForm(name)
        canvas.restoreState()

    def flow(self, title: Message | str, story: Sequence[Flowable]) -> bytes:
        """Pages filled from the top, each with the title and its number at the foot."""
        file, name = io.BytesIO(), self.say(title)

        def foot(canvas: Canvas, document: Any) -> None:
            if document.page > limits.PDF_PAGES:
                raise _too_long()
            write(canvas, clipped(name, 7.5, MEASURE - 15 * mm), MARGIN, 10 * mm, 7.5, MUTED)
            write(canvas, str(document.page), A4[0] - MARGIN, 10 * mm, 7.5, MUTED, align=1)

        frame = Frame(MARGIN, MARGIN, MEASURE, A4[1] - 2 * MARGIN, 0, 0, 0, 0)
        pages = [PageTemplate(frames=[frame], onPage=foot)]
        with _ONE_AT_A_TIME:
            document = BaseDocTemplate(file, pagesize=A4, pageTemplates=pages, title=name)
            document.author, document.subject, document.creator = "", "", "huapai"
            document.build(list(story))
        return file.getvalue()

    @contextmanager
    def sheets(
        self, file: io.BytesIO, title: Message, size: tuple[float, float]
    ) -> Iterator[Canvas]:
        """Pages to draw on and cut up, which ask the printer not to scale them."""
        with _ONE_AT_A_TIME:
            canvas = Canvas(file, size)
            canvas.setTitle(self.say(title))
            canvas.setAuthor("")
            canvas.setSubject("")
            canvas.setCreator("huapai")
            canvas.setViewerPreference("PrintScaling", "None")
            yield canvas
            canvas.save()


def check_length(positions: int, characters: int) -> None:
    """Before any work, since a file may hold far more than anybody would print."""
    if positions / _POSITIONS_TO_A_PAGE + characters / _CHARACTERS_TO_A_PAGE > limits.PDF_PAGES:
        raise _too_long()


def _too_long() -> TooLargeError:
    return TooLargeError(
        Message("This is too long to print: the most is about {n} pages.", n=limits.PDF_PAGES)
    )


@lru_cache(maxsize=256)
def _card_jpeg(picture: Drawing, deck: str, face: str, pixels: int) -> bytes:
    return as_jpeg(picture(face, pixels)).getvalue()


def as_jpeg(picture: Image.Image) -> io.BytesIO:
    """On white. A PDF takes a JPEG as it is, and would have to pack anything else again."""
    paper = Image.new("RGBA", picture.size, "white")
    paper.alpha_composite(picture.convert("RGBA"))
    file = io.BytesIO()
    paper.convert("RGB").save(file, "JPEG", quality=92, subsampling=0)
    file.seek(0)
    return file


def width_of(text: str, size: float) -> float:
    return stringWidth(text, pdf_font(), size)


def clipped(text: str, size: float, room: float) -> str:
    """One line that fits."""
    text = " ".join(text.split())
    while width_of(text, size) > room and len(text) > 1:
        text = f"{text[:-2]}…"
    return text


def write(
    canvas: Canvas,
    text: str,
    x: float,
    y: float,
    size: float,
    colour: Color = INK,
    *,
    bold: bool = False,
    align: float = 0,
) -> None:
    """One line of text. `align` is how much of it lies left of `x`: 0.5 centres it."""
    canvas.saveState()
    canvas.setFont(pdf_font(), size)
    canvas.setFillColor(colour)
    # The font has one weight, so bold is that weight with an outline.
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(size / 32)
    canvas.drawString(x - align * width_of(text, size), y, text, mode=2 if bold else 0)
    canvas.restoreState()
