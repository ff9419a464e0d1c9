"""A one-page reference for counting 胡. Every figure on it comes from the scorer."""

from collections.abc import Sequence
from typing import Final

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepInFrame, Spacer

from recorder.hands.groups import KIND_NAMES, SENTENCES
from recorder.hands.notation import parse_hand
from recorder.scoring.hu_table import (
    BLACK_DUIS_PER_HU,
    HU_PER_POINT,
    points_for,
    score_group,
    single_hu,
)
from recorder.scoring.scorer import score
from recorder.wording.house_rules import describe_rules
from recorder.wording.score_text import explain_score
from schemas.cards import CHARACTER, FLOWERED, WILD
from schemas.messages import Joined, Message
from schemas.rules import Rules
from tutorials.paper.document import LINE, TEXT_WIDTH, PdfContext
from tutorials.paper.figures import Cards, score_figure, table
from tutorials.paper.typesetting import HEADING, SMALL, TITLE, Lines, Run, Style, lead_in, paragraph
from tutorials.set_hu_table import SET_SIZES, set_table

_EXAMPLE: Final = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六"
_RUNGS: Final = 10
_GAMES: Final = 12
_CELL: Final = Style(10.5, align=0.5, after=0)
_HEAD: Final = Style(8.5, align=0.5, after=0)
_TEXT: Final = Style(9, after=2)
_HEADING: Final = HEADING._replace(size=11, before=6, after=2)


def scoring_sheet_pdf(pdf: PdfContext, rules: Rules) -> bytes:
    title = Message("Counting 胡 in 公安花牌")
    remarks = (
        Message("A 别杠 counts as a 花三, 花五 or 花七."),
        Message("Every {n} black 对 add 1.", n=BLACK_DUIS_PER_HU),
        Message("The 主精, the one of 三, 五 and 七 that is held most, counts double everywhere.")
        if rules.main_jing == "most_held"
        else Message("The 主精, whichever of 三, 五 and 七 scores most, counts double everywhere."),
    )
    story = [
        paragraph(pdf, title, TITLE._replace(after=0)),
        paragraph(pdf, describe_rules(rules), SMALL),
        paragraph(pdf, Message("Three, four or five of a character"), _HEADING),
        _sets(pdf, rules),
        paragraph(pdf, Joined(remarks, "sentences"), _TEXT),
        paragraph(pdf, Message("The 14 句, with plain cards"), _HEADING),
        _sentences(pdf, rules),
        _singles(pdf, rules),
        paragraph(pdf, Message("From 胡 to points (爬坡)"), _HEADING),
        _ladder(pdf, rules),
        *_example(pdf, rules),
        paragraph(pdf, Message("Points, game by game"), _HEADING),
        _score_pad(pdf, rules),
    ]
    return pdf.build(title, [KeepInFrame(0, 0, story)])


def _sets(pdf: PdfContext, rules: Rules) -> Flowable:
    def heads(*texts: Message | str) -> list[Flowable]:
        return [paragraph(pdf, text, _HEAD) for text in texts]

    flowers = [Message.plural("{n} flower", "{n} flowers", n) for n in (1, 2, 0, 1, 2, 3, 4)]
    jing = rules.setup.jing
    flowered_black = " ".join(CHARACTER[face] for face in FLOWERED if CHARACTER[face] not in jing)
    rows = [
        heads(
            "",
            Message("Red cards"),
            Message("Black cards"),
            flowered_black,
            "",
            f"{' '.join(jing)} (精)",
        ),
        heads("", "上大人可知礼", Message("No flowers"), *flowers),
    ]
    for kind, values in set_table(rules).items():
        count = pdf.say(Message("{n} cards", n=SET_SIZES[kind]))
        name = Lines([Run(KIND_NAMES[kind], True), Run(f" {count}")], _TEXT._replace(after=0))
        rows.append(
            [name, *(paragraph(pdf, "–" if hu is None else str(hu), _CELL) for hu in values)]
        )
    named = [23 * mm, 22 * mm, 20 * mm]
    drawn = table(rows, [*named, *[(TEXT_WIDTH - sum(named)) / 7] * 7], heads=2, padding=0.5)
    drawn.setStyle([("SPAN", (3, 0), (4, 0)), ("SPAN", (5, 0), (9, 0))])
    drawn.setStyle([("LINEBEFORE", (n, 0), (n, -1), 0.3, SMALL.colour) for n in (1, 2, 5)])
    return drawn


def _hu(hu: int) -> Message:
    return Message("{hu} 胡", hu=hu)


def _sentences(pdf: PdfContext, rules: Rules) -> Flowable:
    def figure(sentence: str) -> Cards:
        hu = score_group("ju", tuple(sentence), sentence, None, rules).hu
        label = f"{sentence}  {pdf.say(_hu(hu))}"
        return Cards(pdf, list(sentence), 7 * mm, label=label, gap=3.3 * mm)

    return Lines(map(figure, SENTENCES), _TEXT)


def _singles(pdf: PdfContext, rules: Rules) -> Flowable:
    def value(faces: Sequence[str]) -> list[Cards | Run]:
        hu = single_hu(CHARACTER[faces[0]], faces[0] != CHARACTER[faces[0]], rules)
        return [Cards(pdf, faces, 5.5 * mm, gap=2), Run(f"{pdf.say(_hu(hu))} ", True)]

    jing = rules.setup.jing
    flowered_jing = [face for face in FLOWERED if CHARACTER[face] in jing]
    kinds = (jing, [*flowered_jing, WILD], [face for face in FLOWERED if face not in flowered_jing])
    lead = lead_in(pdf, Message("A 句 or the 口 counts each of these:"))
    return Lines([lead, *(piece for faces in kinds for piece in value(faces))], _TEXT)


def _ladder(pdf: PdfContext, rules: Rules) -> Flowable:
    rungs = [rules.min_hu + n * HU_PER_POINT for n in range(_RUNGS)]
    counts = ["胡", *(f"{hu}–{hu + HU_PER_POINT - 1}" for hu in rungs)]
    points: list[Message | str] = [Message("Points"), *(str(points_for(hu, rules)) for hu in rungs)]
    rows = [[paragraph(pdf, t, _HEAD) for t in counts], [paragraph(pdf, t, _CELL) for t in points]]
    return table(rows, [TEXT_WIDTH / len(counts)] * len(counts), heads=1, padding=0.5)


def _example(pdf: PdfContext, rules: Rules) -> list[Flowable]:
    result = score(parse_hand(_EXAMPLE, rules=rules), rules)
    assert result.tally
    return [
        paragraph(pdf, Message("A hand counted: eight groups and one 口"), _HEADING),
        *score_figure(pdf, explain_score(result.tally, rules, result)),
    ]


def _score_pad(pdf: PdfContext, rules: Rules) -> Flowable:
    """An empty grid for writing down each player's points, game by game."""
    heads: list[Message | str] = [
        Message("Who"),
        *map(str, range(1, _GAMES + 1)),
        Message("In all"),
    ]
    rows: list[list[Flowable]] = [[paragraph(pdf, text, _HEAD) for text in heads]]
    rows += [[Spacer(0, 6 * mm)] for _ in rules.setup.seats]
    cell = (TEXT_WIDTH - 42 * mm) / _GAMES
    drawn = table(rows, [26 * mm, *[cell] * _GAMES, 16 * mm], heads=1)
    drawn.setStyle([("GRID", (0, 0), (-1, -1), 0.4, LINE)])
    return drawn
