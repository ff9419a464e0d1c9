"""Users' Markdown on paper, with `[[上大人]]` drawn as cards."""

import re
from collections.abc import Iterator
from typing import Final

from markdown_it.token import Token
from reportlab.platypus import Flowable, HRFlowable

from tutorials.markup import CARDS, card_runs, parser
from tutorials.paper.document import LINE, MUTED, PdfContext
from tutorials.paper.figures import Cards
from tutorials.paper.typesetting import BODY, Lines, Piece, Run, Style

_INDENT: Final = 12
_MOST_INDENTS: Final = 6
# A longer run could not be broken across lines.
_CARDS_TOGETHER: Final = 5


def markdown_blocks(
    pdf: PdfContext, text: str, style: Style = BODY, lead: Piece | None = None
) -> list[Flowable]:
    """One flowable for each block of the Markdown. `lead` goes at the start of the first line."""
    blocks: list[Flowable] = []
    within: list[Token] = []
    line: list[Piece] = [lead] if lead else []
    for token in parser().parse(text):
        if token.nesting == 1:
            within.append(token)
        elif token.nesting == -1:
            within.pop()
        tags = [outer.tag for outer in within]
        if token.type == "list_item_open":
            line.append(Run(f"{token.info}{token.markup} " if token.info else "• "))
        elif token.type == "hr":
            blocks.append(HRFlowable(width="100%", thickness=0.5, color=LINE, spaceAfter=4))
        elif token.type == "inline" and "tr" in tags:
            line += [*([Run(" | ")] if line else []), *_inline(pdf, token, style, "th" in tags)]
        elif token.type in ("inline", "fence", "tr_close") or (token.tag == "li" and line):
            heading = bool(within) and within[-1].type == "heading_open"
            depth = sum(tag in ("li", "blockquote") for tag in (*tags, token.tag))
            look = style._replace(
                indent=style.indent + _INDENT * min(depth, _MOST_INDENTS),
                colour=MUTED if "blockquote" in tags else style.colour,
                bold=heading,
            )
            blocks.append(Lines([*line, *_inline(pdf, token, style)], look))
            line = []
    return blocks


def _inline(pdf: PdfContext, token: Token, style: Style, bold: bool = False) -> Iterator[Piece]:
    if token.children is None:
        yield Run(token.content.rstrip("\n"))
    stress, address = int(bold), ""
    for child in token.children or ():
        if child.tag in ("strong", "em"):
            stress += child.nesting
        elif child.type == "link_open":
            address = "" if child.markup == "autolink" else str(child.attrs["href"])
        elif child.type == "link_close" and address:
            yield Run(f" ({address})")
        elif child.tag == "s":
            # There is no strikethrough style, so keep the marks that show the text is deleted.
            yield Run("~~")
        elif child.type.endswith("break"):
            yield Run("\n")
        elif child.type == "text":
            yield from _with_cards(pdf, child.content, style, stress > 0)
        else:
            yield Run(child.content, stress > 0)


def _with_cards(pdf: PdfContext, text: str, style: Style, bold: bool) -> Iterator[Piece]:
    for place, part in enumerate(re.split(CARDS, text)):
        runs = card_runs(part) if place % 2 else []
        for run in runs:
            for at in range(0, len(run), _CARDS_TOGETHER):
                gap = 3 if at + _CARDS_TOGETHER >= len(run) else 0
                yield Cards(pdf, run[at : at + _CARDS_TOGETHER], style.size * 1.7, gap=gap)
        if not runs:
            yield Run(f"[[{part}]]" if place % 2 else part, bold)
