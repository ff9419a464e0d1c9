"""A one-page reference for counting 胡. Every figure on it comes from the scorer."""

from collections.abc import Iterator, Sequence
from typing import Final

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepInFrame, Spacer

from recorder.game.match import people_allowed
from recorder.hands.groups import KIND_NAMES, SENTENCES
from recorder.scoring.hu_table import BLACK_DUIS_PER_HU, black_with_flowers, score_group, single_hu
from recorder.wording.house_rules import describe_rules
from recorder.wording.score_text import explain_points, explain_score
from schemas.cards import CHARACTER, FLOWERED, WILD
from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules
from tutorials.example_hands import winning_hand
from tutorials.paper.document import LINE, TEXT_WIDTH, PdfContext
from tutorials.paper.figures import Cards, score_figure, table
from tutorials.paper.typesetting import HEADING, SMALL, TITLE, Lines, Run, Style, lead_in, paragraph
from tutorials.points_table import points_table
from tutorials.set_hu_table import (
    SET_SIZES,
    has_black_dui_bonus,
    set_columns,
    set_table,
    set_table_note,
)

_RUNGS: Final = 10
_GAMES: Final = 12
_CELL: Final = Style(10.5, align=0.5, after=0)
_HEAD: Final = Style(8.5, align=0.5, after=0)
_TEXT: Final = Style(9, after=2)
_HEADING: Final = HEADING._replace(size=11, before=6, after=2)


def scoring_sheet_pdf(pdf: PdfContext, rules: Rules) -> bytes:
    title = Message("Counting 胡 in 公安花牌")
    least = Message("A win needs {n} 胡.", n=rules.min_hu)
    story = [
        paragraph(pdf, title, TITLE._replace(after=0)),
        paragraph(pdf, describe_rules(rules), SMALL),
        paragraph(pdf, Message("Three, four or five of a character"), _HEADING),
        _sets(pdf, rules),
        paragraph(pdf, Joined(filter(None, _remarks(rules)), "sentences"), _TEXT),
        paragraph(pdf, Message("The 14 句, with plain cards"), _HEADING),
        _sentences(pdf, rules),
        _singles(pdf, rules),
        paragraph(pdf, Message("From 胡 to points"), _HEADING),
        paragraph(pdf, Joined([least, explain_points(rules)], "sentences"), _TEXT),
        _ladder(pdf, rules),
        *_example(pdf, rules),
        paragraph(pdf, Message("Points, game by game"), _HEADING),
        _score_pad(pdf, rules),
    ]
    return pdf.build(title, [KeepInFrame(0, 0, story)])


def _remarks(rules: Rules) -> Iterator[Message | None]:
    """What the table of sets does not tell."""
    jing = Joined(rules.setup.jing)
    yield set_table_note(rules)
    if rules.wilds:
        yield Message("A 别杠 counts as a flowered 精 ({jing}).", jing=jing)
    if rules.wilds and rules.hidden_wild:
        yield Message("It is never discarded or laid face up.")
    if has_black_dui_bonus(rules):
        yield Message("Every {n} black 对 add 1.", n=BLACK_DUIS_PER_HU)
    if rules.max_dui < DEFAULT_RULES.max_dui:
        yield Message("A player claims at most {n} 对.", n=rules.max_dui)
    if rules.win_on_discard:
        yield Message("Three alike that the winning discard completes are a 对.")
    if rules.regroup_tong:
        yield Message("The winner may lay face-down 统 and 泛 anew (换统).")
    if rules.main_jing == "most_held":
        yield Message("The 主精, the 精 that is held most, counts double everywhere.")
    else:
        yield Message("The 主精, whichever 精 scores most, counts double everywhere.")


def _sets(pdf: PdfContext, rules: Rules) -> Flowable:
    def heads(*texts: Message | str) -> list[Flowable]:
        return [paragraph(pdf, text, _HEAD) for text in texts]

    columns = set_columns(rules)
    flowered = [*columns.black[1:], *columns.jing]
    flowers = [Message.plural("{n} flower", "{n} flowers", each.flowers) for each in flowered]
    black = [" ".join(black_with_flowers(rules)), ""] if columns.black[1:] else []
    jing = f"{' '.join(rules.setup.jing)} (精)"
    rows = [
        heads("", Message("Red cards"), Message("Black cards"), *black, jing),
        heads("", "上大人可知礼", Message("No flowers"), *flowers),
    ]
    for kind, values in set_table(rules).items():
        count = pdf.say(Message("{n} cards", n=SET_SIZES[kind]))
        name = Lines([Run(KIND_NAMES[kind], True), Run(f" {count}")], _TEXT._replace(after=0))
        rows.append(
            [name, *(paragraph(pdf, "–" if hu is None else str(hu), _CELL) for hu in values)]
        )
    named = [23 * mm, 22 * mm, 20 * mm]
    others = [(TEXT_WIDTH - sum(named)) / len(flowered)] * len(flowered)
    drawn = table(rows, [*named, *others], heads=2, padding=0.5)
    first_jing = len(named) + len(black)
    drawn.setStyle([("SPAN", (first_jing, 0), (-1, 0))])
    if black:
        drawn.setStyle([("SPAN", (len(named), 0), (first_jing - 1, 0))])
    drawn.setStyle([("LINEBEFORE", (n, 0), (n, -1), 0.3, SMALL.colour) for n in (1, 2, first_jing)])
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
    flowered_black = [face for face in FLOWERED if face not in flowered_jing]
    kinds = filter(None, (jing, flowered_jing + [WILD] * bool(rules.wilds), flowered_black))
    lead = lead_in(pdf, Message("A 句 or the 口 counts each of these:"))
    return Lines([lead, *(piece for faces in kinds for piece in value(faces))], _TEXT)


def _ladder(pdf: PdfContext, rules: Rules) -> Flowable:
    rungs = points_table(rules, _RUNGS)
    counts = ["胡", *(rung.hu for rung in rungs)]
    points: list[Message | str] = [Message("Points"), *(str(rung.points) for rung in rungs)]
    rows = [[paragraph(pdf, t, _HEAD) for t in counts], [paragraph(pdf, t, _CELL) for t in points]]
    return table(rows, [TEXT_WIDTH / len(counts)] * len(counts), heads=1, padding=0.5)


def _example(pdf: PdfContext, rules: Rules) -> list[Flowable]:
    result = winning_hand(rules).score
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
    rows += [[Spacer(0, 6 * mm)] for _ in range(max(people_allowed(rules)))]
    cell = (TEXT_WIDTH - 42 * mm) / _GAMES
    drawn = table(rows, [26 * mm, *[cell] * _GAMES, 16 * mm], heads=1)
    drawn.setStyle([("GRID", (0, 0), (-1, -1), 0.4, LINE)])
    return drawn
