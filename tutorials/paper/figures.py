"""Cards on paper: in a row, in piles, and as a counted hand."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Table, TableStyle

from recorder.explain import explain_bonus, explain_main_jing, explain_sum, name_group
from recorder.groups import KIND_NAMES, MELD_SIZES, Meld
from recorder.scoring import Tally
from recorder.view import SeenMeld
from schemas.messages import Message
from schemas.rules import Rules
from tutorials.faces import ASPECT
from tutorials.paper.press import GOLD, LINE, MEASURE, MUTED, WASH, Press, clipped, width_of, write
from tutorials.paper.setting import BODY, SMALL, Lines, Piece, Run, Style, words

#: How many of its widths a card shows when it shows its character and no more.
HEAD: Final = 1.35
_LABEL_SIZE: Final = 8.5


@dataclass(frozen=True)
class Cards:
    """Cards side by side, or `piled` downwards. None is a card that lies face down."""

    press: Press
    faces: Sequence[str | None]
    size: float = 8 * mm
    show: float = HEAD
    piled: bool = False
    label: Message | str = ""
    lit: Collection[str] = ()
    #: Left clear on the right.
    gap: float = 2 * mm

    @property
    def width(self) -> float:
        cards = self.size * (1 if self.piled else len(self.faces) * 1.05)
        return max(cards, width_of(self.press.say(self.label), _LABEL_SIZE)) + self.gap

    @property
    def height(self) -> float:
        cards = self.size * self.show * (len(self.faces) if self.piled else 1)
        return cards + (_LABEL_SIZE * 1.5 if self.label else 0)

    def paint(self, canvas: Canvas, x: float, y: float) -> None:
        top, middle = y + self.height, x + (self.width - self.gap) / 2
        if self.label:
            text = self.press.say(self.label)
            write(canvas, text, middle, top - _LABEL_SIZE, _LABEL_SIZE, MUTED, align=0.5)
            top -= _LABEL_SIZE * 1.5
        left = middle - self.size * (1 if self.piled else len(self.faces) * 1.05) / 2
        for place, face in enumerate(self.faces):
            across, down = (0, place * self.show) if self.piled else (place * 1.05, 0)
            self._card(canvas, face, left + across * self.size, top - down * self.size)

    def _card(self, canvas: Canvas, face: str | None, x: float, top: float) -> None:
        outline = canvas.beginPath()
        height = self.size * self.show
        outline.roundRect(x, top - height, self.size, height, self.size * 0.1)
        canvas.saveState()
        if face:
            canvas.saveState()
            canvas.clipPath(outline, stroke=0)
            self.press.stamp(canvas, face, x, top - self.size * ASPECT, self.size)
            canvas.restoreState()
        canvas.setFillColor(LINE)
        canvas.setStrokeColor(GOLD if face in self.lit else LINE)
        canvas.setLineWidth(2.2 if face in self.lit else 0.5)
        canvas.drawPath(outline, fill=int(face is None))
        canvas.restoreState()


def hand_figure(
    press: Press,
    piles: Iterable[Sequence[str]],
    melds: Iterable[Meld] = (),
    size: float = 10 * mm,
    lit: Collection[str] = (),
) -> Lines:
    """Piles as they are held, then each meld under the name of its kind."""
    named = [(meld.cards, KIND_NAMES[meld.kind]) for meld in melds]
    # A blank label keeps the piles level with the melds.
    held = [(pile, " " if named else "") for pile in piles]
    figures = (Cards(press, c, size, piled=True, label=n, lit=lit) for c, n in (*held, *named))
    return Lines(figures, hanging=True)


def seat_figure(
    press: Press,
    name: Message | str,
    piles: Iterable[Sequence[str]],
    melds: Iterable[Meld | SeenMeld],
    discards: Sequence[str],
    lit: Collection[str] = (),
) -> Table:
    """One seat in a line or two: its hand, and under it its melds and discards."""
    size, style = 5.5 * mm, SMALL._replace(after=0)
    held = [Cards(press, pile, size, lit=lit, gap=1.2 * mm) for pile in piles]
    laid: list[Piece] = []
    for meld in melds:
        faces = meld.cards or [None] * MELD_SIZES[meld.kind]
        laid += [Run(f"{KIND_NAMES[meld.kind]} "), Cards(press, faces, size, lit=lit)]
    if discards:
        laid.append(Run(f"{press.say(Message('Discarded'))} "))
        laid += [Cards(press, [card], size * 0.85, lit=lit, gap=0) for card in discards]
    label = words(press, clipped(press.say(name), style.size, 50 * mm), style._replace(bold=True))
    lines = [Lines(pieces, style) for pieces in (held, laid) if pieces]
    return table([[label, lines or [Lines([], style)]]], [16 * mm, MEASURE - 16 * mm], padding=0.5)


def tally_figure(press: Press, tally: Tally, rules: Rules) -> list[Flowable]:
    """Each group with its sum, in two columns, then what belongs to no one group."""
    style = Style(8.5, after=0)
    cells = [
        [
            Lines([Cards(press, group.cards, 5.5 * mm, gap=0)], style),
            Lines(
                [Run(press.say(name_group(group)), True), Run(f"\n{press.say(explain_sum(group))}")],
                style,
            ),
        ]
        for group in tally.groups
    ]
    half = (len(cells) + 1) // 2
    rows = [cells[n] + (cells[n + half] if n + half < len(cells) else []) for n in range(half)]
    room = max((len(group.cards) for group in tally.groups), default=0) * 5.8 * mm + 3 * mm
    remarks = [explain_bonus(tally)] if tally.bonus else []
    remarks += [explain_main_jing(tally, rules)] if tally.main_jing else []
    return [
        *([table(rows, [room, MEASURE / 2 - room] * 2, padding=0.5)] if rows else []),
        *(words(press, remark, SMALL) for remark in remarks),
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
        style.add("BACKGROUND", (0, 0), (-1, heads - 1), WASH)
    cells = [[*row, *[""] * (len(widths) - len(row))] for row in rows]
    return Table(cells, list(widths), style=style, hAlign="LEFT", spaceAfter=BODY.after)
