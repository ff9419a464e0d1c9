"""Line wrapping for text mixed with pictures of cards.

reportlab's Paragraph is not used: it reads its text as markup that can load files, has no
bold in a font of one weight, and breaks lines for Chinese or for English but not for both.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final, NamedTuple, Protocol

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from schemas.messages import Message
from tutorials.lettering import TAIL
from tutorials.paper.document import GREEN, INK, MUTED, PdfContext, draw_text, width_of

_WIDE: Final = "\u2e80-\U0010ffff"
# An unbreakable unit: a word or one Chinese character, with the punctuation around it.
_WORD: Final = re.compile(
    rf"\n|[（“‘《「(]{{0,2}}(?:[^\s{_WIDE}]{{1,24}}|[{_WIDE}]){TAIL}"
    r"[，。、；：！？）”’》」…,.;:!?)]{0,3} ?| "
)
_BLANKS: Final = re.compile(r"[\x00-\x09\x0b-\x20\x7f-\xa0\u2000-\u200a\u2028\u2029\u3000]+")


class Style(NamedTuple):
    size: float = 10.5
    colour: Color = INK
    bold: bool = False
    #: How much of the spare width lies to the left: 0.5 centres each line.
    align: float = 0
    before: float = 0
    after: float = 4
    indent: float = 0


BODY: Final = Style()
SMALL: Final = Style(8.5, MUTED, after=3)
TITLE: Final = Style(19, bold=True, after=4)
HEADING: Final = Style(12, GREEN, bold=True, before=9, after=3)


class Figure(Protocol):
    """Anything with a size that can stand in a line."""

    @property
    def width(self) -> float: ...

    @property
    def height(self) -> float: ...

    def paint(self, canvas: Canvas, x: float, y: float) -> None:
        """Draw it with its lower left corner here."""


class Run(NamedTuple):
    """A stretch of text in one weight."""

    text: str
    bold: bool = False


class Box(NamedTuple):
    """A box to tick, with a few words that stay beside it."""

    text: str
    height: float = 11
    #: Left clear on the right.
    gap: float = 22

    @property
    def width(self) -> float:
        return 1.4 * self.height + width_of(self.text, self.height) + self.gap

    def paint(self, canvas: Canvas, x: float, y: float) -> None:
        canvas.setLineWidth(0.6)
        canvas.rect(x, y, self.height, self.height)
        draw_text(canvas, self.text, x + 1.4 * self.height, y + self.height * 0.15, self.height)


Piece = Run | Figure


class Lines(Flowable):
    """A paragraph of text and figures. Figures are centred on the line unless `top_aligned`."""

    def __init__(
        self, pieces: Iterable[Piece], style: Style = BODY, top_aligned: bool = False
    ) -> None:
        super().__init__()
        self.pieces = [word for piece in pieces for word in _words(piece)]
        self.look, self.top_aligned = style, top_aligned
        self.spaceBefore, self.spaceAfter = style.before, style.after
        self.keepWithNext = style.bold
        self.lines: list[list[Piece]] = []

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        if not self.lines or aW != self.width:
            self.width, self.lines, used = aW, [[]], 0.0
            for piece in self.pieces:
                width = self._width(piece)
                if self.lines[-1] and used + width > aW - self.look.indent:
                    self.lines.append([])
                    used = 0
                self.lines[-1].append(piece)
                used += aW if _is_break(piece) else width
            self.height = sum(map(self._height, self.lines))
        return self.width, self.height

    def split(self, aW: float, aH: float) -> list[Flowable]:
        self.wrap(aW, aH)
        fitting = 0
        for line in self.lines:
            aH -= self._height(line)
            if aH < 0:
                break
            fitting += len(line)
        parts = self.pieces[:fitting], self.pieces[fitting:]
        return (
            [Lines(part, self.look, self.top_aligned) for part in parts if part] if fitting else []
        )

    def draw(self) -> None:
        top, style = self.height, self.look
        for line in self.lines:
            height, spare = self._height(line), self.width - sum(map(self._width, line))
            x, middle = style.indent + spare * style.align, top - height / 2
            for piece in _joined(line):
                if isinstance(piece, Run):
                    y, bold = middle - style.size * 0.35, piece.bold or style.bold
                    draw_text(
                        self.canv, piece.text.rstrip(), x, y, style.size, style.colour, bold=bold
                    )
                else:
                    y = top - piece.height if self.top_aligned else middle - piece.height / 2
                    piece.paint(self.canv, x, y)
                x += self._width(piece)
            top -= height

    def _width(self, piece: Piece) -> float:
        if isinstance(piece, Run):
            return width_of(piece.text.strip("\n"), self.look.size)
        return piece.width

    def _height(self, line: Sequence[Piece]) -> float:
        figures = (piece.height + 4 for piece in line if not isinstance(piece, Run))
        return max([self.look.size * 1.5, *figures])


def paragraph(pdf: PdfContext, text: Message | str, style: Style = BODY) -> Lines:
    """A paragraph of plain text."""
    return Lines([Run(pdf.say(text))], style)


def lead_in(pdf: PdfContext, text: Message) -> Run:
    """Text that introduces cards on the same line."""
    return Run(f"{pdf.say(text)} ")


def _is_break(piece: Piece) -> bool:
    return isinstance(piece, Run) and piece.text == "\n"


def _words(piece: Piece) -> list[Piece]:
    if not isinstance(piece, Run):
        return [piece]
    text = _BLANKS.sub(" ", piece.text.encode(errors="replace").decode())
    return [Run(word, piece.bold) for word in _WORD.findall(text)]


def _joined(line: Sequence[Piece]) -> list[Piece]:
    """Neighbouring words as one run, so that the PDF's text can be searched and copied."""
    pieces: list[Piece] = []
    for bold, group in groupby(line, lambda p: p.bold if isinstance(p, Run) else None):
        if bold is None:
            pieces += group
        else:
            pieces.append(Run("".join(p.text for p in group if isinstance(p, Run)), bold))
    return pieces
