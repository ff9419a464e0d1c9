"""Each kind of block, drawn down a column of felt or of paper.

A picture is 1080 pixels wide and is read on a phone, where 40 pixels are about 15 points.
"""

from collections.abc import Iterable
from typing import Final, NamedTuple, assert_never

from tutorials.faces.style import BLACK, WHITE
from tutorials.pictures.canvas import STEP, TIP, Canvas, Colour
from tutorials.pictures.content import (
    Block,
    Entry,
    Grid,
    Heading,
    Paragraph,
    Pile,
    Piles,
    Place,
    Spread,
    Words,
)

SMALL, BODY, LARGE = 36, 42, 50
GOLD: Final = (0xF0, 0xCB, 0x72)
DEEP_RED: Final = (0xB0, 0x2F, 0x29)
_WIDEST_CARD: Final = 112
_SPREAD_CARD: Final = 80


class Inks(NamedTuple):
    ground: Colour
    text: Colour
    quiet: Colour
    accent: Colour
    line: Colour
    #: Behind what is set apart.
    well: Colour


FELT: Final = Inks(
    (0x1C, 0x4F, 0x3C), WHITE, (0xCF, 0xE0, 0xD4), GOLD, (0x45, 0x72, 0x60), (0x13, 0x3A, 0x2C)
)
PAPER: Final = Inks(
    (0xFB, 0xF6, 0xE9), BLACK, (0x50, 0x56, 0x4E), DEEP_RED, (0xDC, 0xD2, 0xBB), (0xF1, 0xE9, 0xD5)
)


class Column:
    """`y` is where the next block goes."""

    def __init__(self, canvas: Canvas, inks: Inks, left: int, right: int, y: float) -> None:
        self.canvas, self.inks, self.left, self.right, self.y = canvas, inks, left, right, y
        self.width = right - left

    def draw(self, blocks: Iterable[Block]) -> None:
        for place, block in enumerate(blocks):
            match block:
                case Piles():
                    self.piles(block)
                case Spread():
                    self._spread(block)
                case Heading():
                    self._heading(block, first=place == 0)
                case Paragraph(text=text, quiet=True):
                    self.paragraph(text, SMALL, self.inks.quiet)
                    self.y += 12
                case Paragraph():
                    self.paragraph(block.text, BODY, self.inks.text)
                    self.y += 12
                case Entry():
                    self._entry(block)
                case Place():
                    self._place(block)
                case Grid():
                    self._grid(block)
                case _:
                    assert_never(block)

    def paragraph(
        self, text: Words, size: int, colour: Colour, bold: bool = False, most: int = 12
    ) -> None:
        for line in self.canvas.lines(text, size, self.width, most):
            at = (self.left, self.y + size * 0.7)
            self.canvas.write(line, at, size, colour, bold=bold, width=self.width)
            self.y += size * 1.4

    def piles(self, block: Piles, widest: int = _WIDEST_CARD) -> None:
        canvas, piles = self.canvas, block.piles
        if not piles:
            return
        # The gap is wide enough for a frame only if one is drawn.
        gap = 16 if any(pile.framed for pile in piles) else 9
        width = min((self.width + gap) // max(len(piles), block.columns) - gap, widest)
        left = self.left + (self.width + gap - (width + gap) * len(piles)) / 2
        top = self.y + (66 if any(pile.label for pile in piles) else 14)
        for place, pile in enumerate(piles):
            x, bottom = left + place * (width + gap), top + pile_height(pile) * width
            if pile.framed:
                canvas.plate((x - 7, top - 7, x + width + 7, bottom + 7), width * 0.2, GOLD)
            for depth, face in enumerate(pile.cards):
                canvas.tip(face, (x, top + depth * STEP * width), width, depth in pile.missing)
            middle, room = x + width / 2, width + gap
            size = canvas.fitting(pile.label, (LARGE, BODY, SMALL, 30), room)
            ink = self.inks.quiet if pile.label == "0" else self.inks.accent
            canvas.write(pile.label, (middle, top - 38), size, ink, "m", pile.label != "0")
            size = canvas.fitting(pile.note, (SMALL, 30), room)
            canvas.write(pile.note, (middle, bottom + 32), size, self.inks.text, "m")
            self.y = max(self.y, bottom + (72 if pile.note else 28))

    def _rule(self) -> None:
        self.canvas.pen.line((self.left, self.y, self.right, self.y), self.inks.line, 2)

    def _spread(self, block: Spread) -> None:
        step, height = _SPREAD_CARD + 5, _SPREAD_CARD * TIP
        x: float = self.left
        for lot in block.lots:
            label = self.canvas.length(lot.label, SMALL) + 14
            if x > self.left and x + label + step * len(lot.cards) > self.right + 5:
                x, self.y = self.left, self.y + height + 14
            self.canvas.write(lot.label, (x, self.y + height / 2), SMALL, self.inks.quiet)
            x = start = x + label
            for face in lot.cards:
                if x + _SPREAD_CARD > self.right:
                    x, self.y = start, self.y + height + 10
                self.canvas.tip(face, (x, self.y), _SPREAD_CARD)
                x += step
            x += 24
        self.y += height + 24 if block.lots else 0

    def _heading(self, block: Heading, first: bool) -> None:
        if not first:
            self._rule()
            self.y += 14
        canvas, middle = self.canvas, self.y + 36
        aside = canvas.length(block.aside, LARGE)
        room = self.width - aside - 24
        size = canvas.fitting(block.heading, (LARGE, BODY), room)
        canvas.write(block.heading, (self.left, middle), size, self.inks.text, "l", True, room)
        canvas.write(block.aside, (self.right, middle), LARGE, self.inks.accent, "r", True)
        self.y += 78

    def _entry(self, block: Entry) -> None:
        """The detail stands beside the name if it fits there, and otherwise under it."""
        canvas, middle = self.canvas, self.y + 42
        canvas.write(block.name, (self.left, middle), BODY, self.inks.text, bold=True)
        canvas.write(block.value, (self.right, middle), LARGE, self.inks.accent, "r", True)
        beside = self.left + max(canvas.length(block.name, BODY) + 28, 250)
        edge = self.right - 80
        if beside + canvas.length(block.detail, SMALL) <= edge:
            canvas.write(block.detail, (beside, middle), SMALL, self.inks.quiet)
            self.y += 84
        else:
            under = Column(canvas, self.inks, self.left, edge, self.y + 72)
            under.paragraph(block.detail, SMALL, self.inks.quiet)
            self.y = under.y + 14
        self._rule()

    def _place(self, block: Place) -> None:
        canvas, inks, middle = self.canvas, self.inks, self.y + 68
        box = (self.left, self.y, self.right, self.y + 136)
        canvas.plate(box, 24, inks.well)
        if block.leads:
            canvas.plate(box, 24, GOLD, 4)
        disc = (self.left + 26, middle - 38, self.left + 102, middle + 38)
        canvas.plate(disc, 38, GOLD if block.leads else inks.line)
        ink = inks.well if block.leads else inks.text
        canvas.write(str(block.rank), (self.left + 64, middle), LARGE, ink, "m", True)
        ink = GOLD if block.leads else inks.text
        canvas.write(block.total, (self.right - 32, middle), 84, ink, "r", True)
        x = self.left + 128
        room = self.right - 56 - canvas.length(block.total, 84) - x
        size = canvas.fitting(block.player, (LARGE, BODY), room)
        canvas.write(block.player, (x, middle - 24), size, inks.text, bold=True, width=room)
        canvas.write(block.detail, (x, middle + 32), SMALL, inks.quiet, width=room)
        self.y += 152

    def _grid(self, block: Grid) -> None:
        canvas, inks = self.canvas, self.inks
        first = max(canvas.length(row[0], SMALL) for row in [block.head, *block.rows] if row[1])
        lead = first + 28 + max(canvas.length(row[1], SMALL) for row in block.rows) + 8
        each = (self.width - lead) / len(block.head[2:])
        middles = [self.left + lead + each * (place + 0.5) for place in range(len(block.head) - 2)]
        names = [canvas.lines(name, SMALL, each - 12, most=2) for name in block.head[2:]]
        height = 46 * max(map(len, names)) + 20
        canvas.write(block.head[0], (self.left, self.y + height / 2), SMALL, inks.quiet)
        for x, lines in zip(middles, names, strict=True):
            for number, line in enumerate(lines):
                y = self.y + height / 2 + 46 * (number - (len(lines) - 1) / 2)
                canvas.write(line, (x, y), SMALL, inks.text, "m", True, each - 12)
        self.y += height
        for number, (game, result, *cells) in enumerate(block.rows):
            if number % 2 == 0:
                canvas.plate((self.left - 14, self.y, self.right + 14, self.y + 66), 12, inks.well)
            middle = self.y + 33
            canvas.write(game, (self.left, middle), SMALL, inks.quiet)
            canvas.write(result, (self.left + first + 28, middle), SMALL, inks.text)
            for x, cell in zip(middles, cells, strict=True):
                gains = canvas.say(cell).startswith("+")
                size = canvas.fitting(cell, (BODY, SMALL, 30), each - 12)
                ink = inks.accent if gains else inks.quiet
                canvas.write(cell, (x, middle), size, ink, "m", gains)
            self.y += 66
        self.y += 12


def pile_height(pile: Pile) -> float:
    """In card widths."""
    return (len(pile.cards) - 1) * STEP + TIP
