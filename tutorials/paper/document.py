"""What every PDF shares: the page layout, the colours, and drawing text and cards."""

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
from tutorials.faces.flowered_border import bordered
from tutorials.fonts import pdf_font
from tutorials.lettering import ASCENT, HEIGHT, StandIn, spell

DrawCard = Callable[[str, int], Image.Image]

INK: Final = HexColor("#242925")
MUTED: Final = HexColor("#5c625a")
LINE: Final = HexColor("#b9b4a6")
SHADING: Final = HexColor("#f4f0e6")
GREEN: Final = HexColor("#1d5a43")
RED: Final = HexColor("#b02f29")
GOLD: Final = HexColor("#e0a516")

MARGIN: Final = 16 * mm
#: The width of the text on a page.
TEXT_WIDTH: Final = A4[0] - 2 * MARGIN
_POSITIONS_TO_A_PAGE: Final = 2
_CHARACTERS_TO_A_PAGE: Final = 2_000

# Card widths in pixels: 339 dpi at 12 and 30 mm. The web pages use the same widths, so a
# photographed deck already has them.
_SMALL, _LARGE = 160, 400
# reportlab reads the font through one shared file position, so one PDF is built at a time.
_FONT_LOCK: Final = Lock()
# ASCII85 encoding is slow, and would only make each picture larger.
rl_config.useA85 = 0


@dataclass(frozen=True)
class PdfContext:
    """The language and the deck that a PDF is made in.

    `picture` draws a card, given its face and a width in pixels.
    """

    lang: Language
    picture: DrawCard = draw_card
    #: The cache key of the card pictures. It must change whenever `picture`'s results would.
    deck: str = ""

    def say(self, text: Message | str) -> str:
        return text.render(self.lang) if isinstance(text, Message) else text

    def place_card(
        self, canvas: Canvas, face: str, x: float, y: float, width: float, tip: bool = False
    ) -> None:
        """Draw a whole card with its lower left corner at (x, y). Each picture is embedded once.

        `tip` says that only its top will show.
        """
        pixels = _SMALL if width <= 16 * mm else _LARGE
        name = f"card{face.encode().hex()}w{pixels}{'tip' if tip else ''}"
        if not canvas.hasForm(name):
            canvas.beginForm(name, 0, 0, 1, ASPECT)
            jpeg = _card_jpeg(self.picture, self.deck, face, pixels, tip)
            draw_picture(canvas, io.BytesIO(jpeg), 1, ASPECT)
            canvas.endForm()
        canvas.saveState()
        canvas.transform(width, 0, 0, width, x, y)
        canvas.doForm(name)
        canvas.restoreState()

    def build(self, title: Message | str, story: Sequence[Flowable]) -> bytes:
        """Lay `story` out on A4 pages, with the title and page number in the footer."""
        file, name = io.BytesIO(), self.say(title)

        def foot(canvas: Canvas, document: Any) -> None:
            if document.page > limits.PDF_PAGES:
                raise _too_long()
            draw_text(
                canvas, ellipsized(name, 7.5, TEXT_WIDTH - 15 * mm), MARGIN, 10 * mm, 7.5, MUTED
            )
            draw_text(canvas, str(document.page), A4[0] - MARGIN, 10 * mm, 7.5, MUTED, align=1)

        frame = Frame(MARGIN, MARGIN, TEXT_WIDTH, A4[1] - 2 * MARGIN, 0, 0, 0, 0)
        pages = [PageTemplate(frames=[frame], onPage=foot)]
        with _FONT_LOCK:
            document = BaseDocTemplate(file, pagesize=A4, pageTemplates=pages, title=name)
            document.author, document.subject, document.creator = "", "", "huapai"
            document.build(list(story))
        return file.getvalue()

    @contextmanager
    def cutout_canvas(
        self, file: io.BytesIO, title: Message, size: tuple[float, float]
    ) -> Iterator[Canvas]:
        """A canvas for pages that will be cut up. The PDF asks the printer not to scale them."""
        with _FONT_LOCK:
            canvas = Canvas(file, size)
            canvas.setTitle(self.say(title))
            canvas.setAuthor("")
            canvas.setSubject("")
            canvas.setCreator("huapai")
            canvas.setViewerPreference("PrintScaling", "None")
            yield canvas
            canvas.save()


def check_length(positions: int, characters: int) -> None:
    """Refuse content that would pass the page limit, by an estimate made before any layout."""
    if positions / _POSITIONS_TO_A_PAGE + characters / _CHARACTERS_TO_A_PAGE > limits.PDF_PAGES:
        raise _too_long()


def _too_long() -> TooLargeError:
    return TooLargeError(
        Message("This is too long to print: the most is about {n} pages.", n=limits.PDF_PAGES)
    )


@lru_cache(maxsize=256)
def _card_jpeg(picture: DrawCard, deck: str, face: str, pixels: int, tip: bool) -> bytes:
    card = picture(face, pixels)
    return as_jpeg(bordered(face, card) if tip else card).getvalue()


def as_jpeg(picture: Image.Image) -> io.BytesIO:
    """The picture on white, as a JPEG: a PDF embeds that as it is, and re-encodes other formats."""
    paper = Image.new("RGBA", picture.size, "white")
    paper.alpha_composite(picture.convert("RGBA"))
    file = io.BytesIO()
    paper.convert("RGB").save(file, "JPEG", quality=92, subsampling=0)
    file.seek(0)
    return file


def draw_picture(
    canvas: Canvas, picture: io.BytesIO | Image.Image, width: float, height: float
) -> None:
    """Draw a picture at the origin, and free its pixels."""
    reader = ImageReader(picture)
    canvas.drawImage(reader, 0, 0, width, height, mask="auto")
    # A JPEG's reader refers to itself, so it would keep megabytes until the next full collection.
    vars(reader).clear()


def width_of(text: str, size: float) -> float:
    return sum(_width(part, size) for part in spell(text))


def _width(part: str | StandIn, size: float) -> float:
    return stringWidth(part, pdf_font(), size) if isinstance(part, str) else part.width * size


def ellipsized(text: str, size: float, room: float) -> str:
    """The text on one line, cut short with an ellipsis if it is wider than `room`."""
    text = " ".join(text.split())
    while width_of(text, size) > room and len(text) > 1:
        text = f"{text[:-2]}…"
    return text


def draw_text(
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
    """Draw one line. `align` is the share of its width that lies left of `x`: 0.5 centres it."""
    canvas.saveState()
    canvas.setFont(pdf_font(), size)
    canvas.setFillColor(colour)
    # The font has one weight, so bold is that weight with an outline.
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(size / 32)
    x -= align * width_of(text, size)
    for part in spell(text):
        if isinstance(part, str):
            canvas.drawString(x, y, part, mode=2 if bold else 0)
        else:
            _place_stand_in(canvas, part, x, y, size, colour, bold)
        x += _width(part, size)
    canvas.restoreState()


def _place_stand_in(
    canvas: Canvas, part: StandIn, x: float, y: float, size: float, colour: Color, bold: bool
) -> None:
    """Draw a letter from another font. Each picture is embedded once."""
    name = f"letter{part.letter.encode().hex()}{colour.hexval()}{bold}"
    if not canvas.hasForm(name):
        canvas.beginForm(name, 0, 0, part.width, HEIGHT)
        draw_picture(canvas, part.picture(colour.bitmap_rgb(), bold), part.width, HEIGHT)
        canvas.endForm()
    canvas.saveState()
    canvas.transform(size, 0, 0, size, x, y - (HEIGHT - ASCENT) * size)
    canvas.doForm(name)
    canvas.restoreState()
