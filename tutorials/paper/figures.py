"""Cards on paper: in a row, in piles, and as a counted hand."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, HRFlowable, Table, TableStyle

from recorder.game.view import View
from recorder.hands.groups import KIND_NAMES, MELD_SIZES
from recorder.scoring.piles import piles
from recorder.wording.noted_text import name_unknown_cards
from schemas.messages import Message
from tutorials.faces import ASPECT
from tutorials.paper.document import (
    GOLD,
    LINE,
    MUTED,
    SHADING,
    TEXT_WIDTH,
    PdfContext,
    draw_text,
    ellipsized,
    width_of,
)
from tutorials.paper.typesetting import BODY, SMALL, Lines, Piece, Run, Style, lead_in, paragraph

#: How far down a card its character reaches, in card widths.
CHARACTER_DEPTH: Final = 1.35
_LABEL_SIZE: Final = 8.5
_FRAME: Final = 0.6 * mm


@dataclass(frozen=True)
class Cards:
    """A figure of cards side by side, or `piled` downwards. A face of None lies face down.

    `size` is a card's width. `depth` is how much of each card's top is shown, in card widths.
    """

    pdf: PdfContext
    faces: Sequence[str | None]
    size: float = 8 * mm
    depth: float = CHARACTER_DEPTH
    piled: bool = False
    label: Message | str = ""
    highlighted: Collection[str] = ()
    #: Left clear on the right.
    gap: float = 2 * mm
    #: The places of the cards that are drawn pale, and whether a frame goes round them all.
    ghosts: Collection[int] = ()
    framed: bool = False

    @property
    def width(self) -> float:
        cards = self.size * (1 if self.piled else len(self.faces) * 1.05)
        return max(cards, width_of(self.pdf.say(self.label), _LABEL_SIZE)) + self.gap

    @property
    def height(self) -> float:
        cards = self.size * self.depth * (len(self.faces) if self.piled else 1)
        return cards + (_LABEL_SIZE * 1.5 if self.label else 0)

    def paint(self, canvas: Canvas, x: float, y: float) -> None:
        top, middle = y + self.height, x + (self.width - self.gap) / 2
        if self.label:
            text = self.pdf.say(self.label)
            draw_text(canvas, text, middle, top - _LABEL_SIZE, _LABEL_SIZE, MUTED, align=0.5)
            top -= _LABEL_SIZE * 1.5
        left = middle - self.size * (1 if self.piled else len(self.faces) * 1.05) / 2
        for place, face in enumerate(self.faces):
            across, down = (0, place * self.depth) if self.piled else (place * 1.05, 0)
            corner = left + across * self.size, top - down * self.size
            self._card(canvas, face, *corner, place in self.ghosts)
        if self.framed:
            canvas.saveState()
            canvas.setStrokeColor(GOLD)
            canvas.setLineWidth(1.5)
            width = self.size * (1 if self.piled else len(self.faces) * 1.05 - 0.05)
            canvas.roundRect(left - _FRAME, y - _FRAME, width + 2 * _FRAME, top - y + 2 * _FRAME, 2)
            canvas.restoreState()

    def _card(self, canvas: Canvas, face: str | None, x: float, top: float, ghost: bool) -> None:
        outline = canvas.beginPath()
        height = self.size * self.depth
        outline.roundRect(x, top - height, self.size, height, self.size * 0.1)
        canvas.saveState()
        if face:
            canvas.saveState()
            canvas.clipPath(outline, stroke=0)
            foot = top - self.size * ASPECT
            self.pdf.place_card(canvas, face, x, foot, self.size, tip=self.depth < ASPECT)
            canvas.restoreState()
        if ghost:
            canvas.setFillColorRGB(1, 1, 1, alpha=0.65)
            canvas.setStrokeColor(MUTED)
            canvas.setDash(1.5, 1.5)
            canvas.drawPath(outline, fill=1)
            canvas.restoreState()
            return
        canvas.setFillColor(LINE)
        canvas.setStrokeColor(GOLD if face in self.highlighted else LINE)
        canvas.setLineWidth(2.2 if face in self.highlighted else 0.5)
        canvas.drawPath(outline, fill=int(face is None))
        canvas.restoreState()


def hand_figure(
    pdf: PdfContext,
    stacks: Iterable[Sequence[str]],
    melds: Iterable[tuple[str, Sequence[str]]] = (),
) -> Lines:
    """A hand: its loose cards in piles, then each meld under its name."""
    named = list(melds)
    # A blank label keeps the piles level with the melds.
    held = [(" " if named else "", pile) for pile in stacks]
    figures = (Cards(pdf, cards, 9.5 * mm, piled=True, label=n) for n, cards in (*held, *named))
    return Lines(figures, top_aligned=True)


def seat_figure(
    pdf: PdfContext, seen: View, seat: int, name: Message | str, highlighted: Collection[str] = ()
) -> Table:
    """One seat's row: its hand if the view can see it, then its melds and discards."""
    size, style = 5.5 * mm, SMALL._replace(after=0)
    known = seen.hand.known_part
    stacks = piles(known, seen.rules) if seat == seen.seat and known.cards else []
    held: list[Piece] = [
        Cards(pdf, pile, size, highlighted=highlighted, gap=1.2 * mm) for pile in stacks
    ]
    laid: list[Piece] = []
    if seat != seen.seat:
        laid.append(lead_in(pdf, Message("{n} cards in hand.", n=seen.counts[seat])))
    elif unknown := len(seen.hand.cards) - len(known.cards):
        laid.append(lead_in(pdf, name_unknown_cards(unknown)))
    for meld in seen.melds[seat]:
        faces = meld.cards or [None] * MELD_SIZES[meld.kind]
        laid += [Run(f"{KIND_NAMES[meld.kind]} "), Cards(pdf, faces, size, highlighted=highlighted)]
    if seen.discards[seat]:
        laid.append(lead_in(pdf, Message("Thrown out:")))
        laid += [
            Cards(pdf, [card], size * 0.85, highlighted=highlighted, gap=0)
            for card in seen.discards[seat]
        ]
    label = paragraph(
        pdf, ellipsized(pdf.say(name), style.size, 40 * mm), style._replace(bold=True)
    )
    lines = [Lines(pieces, style) for pieces in (held, laid) if pieces]
    return table([[label, lines]], [16 * mm, TEXT_WIDTH - 16 * mm], padding=0.5)


def moves_figure(pdf: PdfContext, sentences: Iterable[tuple[int, Message]]) -> list[Flowable]:
    """Events in small print, each after its number."""
    runs = [run for n, text in sentences for run in (Run(f"{n} ", True), Run(f"{pdf.say(text)} "))]
    return [Lines(runs, SMALL._replace(before=4))] if runs else []


def answer_line() -> Flowable:
    """A ruled line to write on."""
    return HRFlowable(width="100%", color=LINE, thickness=0.5, spaceBefore=7 * mm, spaceAfter=4)


def score_figure(pdf: PdfContext, score: Mapping[str, Any]) -> list[Flowable]:
    """A scored hand, from `score_text.explain_score`: each group and its 胡, in two columns."""
    style, groups = Style(8.5, after=0), score["groups"]
    cells = [
        [
            Lines([Cards(pdf, group["cards"], 5.5 * mm, gap=0)], style),
            Lines([Run(pdf.say(group["name"]), True), Run(f"\n{pdf.say(group['sum'])}")], style),
        ]
        for group in groups
    ]
    half = (len(cells) + 1) // 2
    rows = [cells[n] + (cells[n + half] if n + half < len(cells) else []) for n in range(half)]
    room = max((len(group["cards"]) for group in groups), default=0) * 5.8 * mm + 3 * mm
    remarks = (
        score["regrouping_text"],
        score["bonus_text"],
        score["main_jing"] and score["main_jing_text"],
    )
    return [
        *([table(rows, [room, TEXT_WIDTH / 2 - room] * 2, padding=0.5)] if rows else []),
        *(paragraph(pdf, remark, SMALL) for remark in remarks if remark),
        *([paragraph(pdf, score["verdict"], BODY._replace(size=9.5))] if score["verdict"] else []),
    ]


def table(
    rows: Sequence[Sequence[Flowable | Sequence[Flowable]]],
    widths: Sequence[float],
    heads: int = 0,
    padding: float = 2,
) -> Table:
    """Rows between thin lines. The first `heads` of them are shaded."""
    style = TableStyle(
        [
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("LINEBELOW", (0, 0), (-1, -1), 0.4, LINE),
            ("LEFTPADDING", (0, 0), (-1, -1), 2),
            ("RIGHTPADDING", (0, 0), (-1, -1), 2),
            ("TOPPADDING", (0, 0), (-1, -1), padding),
            ("BOTTOMPADDING", (0, 0), (-1, -1), padding),
        ]
    )
    if heads:
        style.add("BACKGROUND", (0, 0), (-1, heads - 1), SHADING)
    cells = [[*row, *[""] * (len(widths) - len(row))] for row in rows]
    return Table(cells, list(widths), style=style, hAlign="LEFT", spaceAfter=BODY.after)
