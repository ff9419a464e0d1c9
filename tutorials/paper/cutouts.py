"""Sheets to cut up: the deck at playing size, and flash cards."""

import io
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, KeepInFrame

from recorder.hands.groups import SENTENCES
from schemas.cards import CHARACTER, FACES, PINYIN, WILD, is_red, sort_cards
from schemas.errors import IllegalError
from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules
from tutorials.faces import ASPECT
from tutorials.faces.features import PORTRAITS, needs_gloss
from tutorials.paper.document import INK, LINE, MUTED, RED, PdfContext, draw_text
from tutorials.paper.figures import Cards
from tutorials.paper.sizes import NARROWEST_MM, PLAYING_MM, WIDEST_MM
from tutorials.paper.typesetting import SMALL, Lines, Style, paragraph

# Room for the cut marks, inside what an office printer can reach.
_PAGE_MARGIN: Final = 12 * mm
_FLASH_CARD_SIZE: Final = (90 * mm, 130 * mm)


class Grid(NamedTuple):
    """Equal cells centred on a page, with no gaps, so that one cut separates two of them."""

    page: tuple[float, float]
    width: float
    height: float

    @property
    def shape(self) -> tuple[int, int]:
        """How many columns and rows fit."""
        across, down = (side - 2 * _PAGE_MARGIN + 0.01 for side in self.page)
        return int(across // self.width), int(down // self.height)

    @property
    def cells(self) -> list[tuple[float, float]]:
        """Each cell's lower left corner, in reading order."""
        xs, ys = self.cuts
        return [(x, y) for y in reversed(ys[:-1]) for x in xs[:-1]]

    @property
    def cuts(self) -> tuple[list[float], list[float]]:
        """The x of each vertical cut, and the y of each horizontal one."""
        xs, ys = (
            [(side - count * step) / 2 + n * step for n in range(count + 1)]
            for side, count, step in zip(
                self.page, self.shape, (self.width, self.height), strict=True
            )
        )
        return xs, ys

    def pages(self, faces: Sequence[str]) -> Iterator[list[tuple[str, float, float]]]:
        cells = self.cells
        for first in range(0, len(faces), len(cells)):
            yield [(face, *cell) for face, cell in zip(faces[first:], cells, strict=False)]


def deck_pdf(
    pdf: PdfContext,
    width_mm: float = PLAYING_MM,
    back: str | None = None,
    rules: Rules = DEFAULT_RULES,
) -> bytes:
    """Every card of the deck. If `back` names the back's picture, every second page has backs."""
    if not NARROWEST_MM <= width_mm <= WIDEST_MM:
        raise IllegalError(
            Message(
                "A printed card is from {least} to {most} mm wide.",
                least=NARROWEST_MM,
                most=WIDEST_MM,
            )
        )
    width = width_mm * mm
    # Backs are mirrored left to right, which matches a long-edge flip only on portrait pages.
    papers = [A4] if back else [A4, landscape(A4)]
    grid = max((Grid(page, width, width * ASPECT) for page in papers), key=lambda g: len(g.cells))
    advice = Message(
        "Print at 100%, then check that a card measures {width:g} × {height:g} mm.",
        width=width_mm,
        height=round(width_mm * ASPECT, 1),
    )
    counted = Message("{n} cards, with {wilds} 别杠.", n=len(rules.setup.deck), wilds=rules.wilds)
    file = io.BytesIO()
    with pdf.cutout_canvas(file, Message("花牌 cards to cut out"), grid.page) as canvas:
        for page in grid.pages(sort_cards(rules.setup.deck)):
            for face, x, y in page:
                pdf.place_card(canvas, face, x, y, width)
            _finish_page(canvas, grid, pdf.say(Joined([counted, advice], "sentences")))
            if back:
                for _, x, y in page:
                    pdf.place_card(canvas, back, grid.page[0] - x - width, y, width)
                canvas.showPage()
    return file.getvalue()


def flash_cards_pdf(pdf: PdfContext) -> bytes:
    """The 28 faces, each beside its answer. Folding puts it on the back without duplex printing."""
    grid, file = Grid(A4, *_FLASH_CARD_SIZE), io.BytesIO()
    half, card = grid.width / 2, PLAYING_MM * mm
    with pdf.cutout_canvas(file, Message("花牌 flash cards"), A4) as canvas:
        for page in grid.pages(FACES):
            for face, x, y in page:
                figure = Cards(pdf, [face], card, ASPECT, piled=True, gap=0)
                figure.paint(canvas, x + (half - card) / 2, y + (grid.height - figure.height) / 2)
                answer = KeepInFrame(0, 0, _answer(pdf, face))
                Frame(x + half, y, half, grid.height, 11, 11, 11, 20).add(answer, canvas)
                _fold(canvas, x, y, grid)
            advice = Message("Cut along the solid lines, and fold back along the dotted ones.")
            _finish_page(canvas, grid, pdf.say(advice))
    return file.getvalue()


def _answer(pdf: PdfContext, face: str) -> list[Flowable]:
    portrait, centred = PORTRAITS[face], Style(align=0.5, after=2)
    caption, text = SMALL._replace(before=7, after=0), Style(9, after=0)
    big = centred._replace(size=40, colour=RED if is_red(face) else INK)
    story: list[Flowable] = [
        paragraph(pdf, face, big),
        paragraph(pdf, PINYIN[face], centred._replace(size=14)),
    ]
    if needs_gloss(face, pdf.lang):
        story.append(paragraph(pdf, portrait.meaning, centred._replace(size=9, colour=MUTED)))
    story += [
        paragraph(pdf, Message("Know it by its tip"), caption),
        paragraph(pdf, portrait.tip, text),
    ]
    if face != WILD:
        sentences = Joined(sentence for sentence in SENTENCES if CHARACTER[face] in sentence)
        story += [paragraph(pdf, Message("Its 句"), caption), paragraph(pdf, sentences, text)]
    if others := portrait.look_alikes[:3]:
        alike = (Cards(pdf, [other], 9 * mm, label=other, gap=2 * mm) for other in others)
        story += [paragraph(pdf, Message("Not to be taken for"), caption), Lines(alike)]
    return story


def _fold(canvas: Canvas, x: float, y: float, grid: Grid) -> None:
    canvas.saveState()
    canvas.setStrokeColor(LINE)
    canvas.setLineWidth(0.4)
    canvas.rect(x, y, grid.width, grid.height)
    canvas.setDash(1, 3)
    canvas.line(x + grid.width / 2, y, x + grid.width / 2, y + grid.height)
    canvas.restoreState()


def _finish_page(canvas: Canvas, grid: Grid, advice: str) -> None:
    """Add the advice and cut marks, which stop short of the cards so that a bad cut shows none."""
    xs, ys = grid.cuts
    near, far = 1 * mm, 4.5 * mm
    canvas.setLineWidth(0.3)
    for x in xs:
        canvas.lines([(x, ys[0] - near, x, ys[0] - far), (x, ys[-1] + near, x, ys[-1] + far)])
    for y in ys:
        canvas.lines([(xs[0] - near, y, xs[0] - far, y), (xs[-1] + near, y, xs[-1] + far, y)])
    draw_text(canvas, advice, grid.page[0] / 2, ys[0] - 7.5 * mm, 7, MUTED, align=0.5)
    canvas.showPage()
