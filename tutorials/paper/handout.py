"""An annotated game as a PDF: each note is printed under the position that it is about."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable, HRFlowable, KeepTogether

from recorder.bots.players import display_names
from recorder.game.replay import states
from recorder.game.state import State
from recorder.game.variations import variation_record
from recorder.game.view import seen_events, view
from recorder.wording.event_text import tell
from recorder.wording.house_rules import describe_rules
from recorder.wording.noted_text import explain_noted_win
from recorder.wording.score_text import explain_score
from schemas.messages import Joined, Message
from schemas.record import Highlight, Note, Record
from tutorials.paper.document import LINE, MUTED, PdfContext, check_length
from tutorials.paper.figures import answer_line, moves_figure, score_figure, seat_figure
from tutorials.paper.markdown import markdown_blocks
from tutorials.paper.typesetting import BODY, HEADING, SMALL, TITLE, paragraph


def handout_pdf(pdf: PdfContext, record: Record) -> bytes:
    branches = [variation for note in record.notes for variation in note.variations]
    remarks = [*record.notes, *(remark for branch in branches for remark in branch.notes)]
    check_length(len(remarks) + len(branches), sum(len(remark.text) for remark in remarks))
    names = Joined(display_names(record.players))
    title = record.title or names
    facts = [*([names] if record.title else []), describe_rules(record.rules)]
    about = " · ".join([*map(pdf.say, facts), *filter(None, [(record.played_at or "")[:10]])])
    return pdf.build(
        title,
        [
            paragraph(pdf, title, TITLE),
            paragraph(pdf, about, SMALL),
            *_line_of_play(pdf, record, 0),
        ],
    )


def _line_of_play(pdf: PdfContext, record: Record, first: int) -> Iterator[Flowable]:
    """The game, or a variation that branches off at event `first`, up to any illegal event."""
    tables = list(states(record))
    names = display_names(record.players)
    seen = seen_events(record.events[: len(tables)], record.rules.setup.seats)
    sentences = [tell(event, names) for event in seen if event]
    stops = {note.event for note in record.notes} | (set() if first else {0, len(tables) - 1})
    heading = HEADING._replace(size=10.5, colour=MUTED) if first else HEADING
    start = first
    for event in sorted(stop for stop in stops if first <= stop < len(tables)):
        notes = [note for note in record.notes if note.event == event]
        yield from moves_figure(pdf, enumerate(sentences[start:event], start))
        highlighted = [highlight for note in notes for highlight in note.highlights]
        yield KeepTogether(
            [
                paragraph(pdf, f"{event}. {pdf.say(sentences[event])}", heading),
                *_table(pdf, tables[event], names, highlighted),
            ]
        )
        for note in notes:
            yield from _note(pdf, record, note)
        start = event + 1
    yield from moves_figure(pdf, enumerate(sentences[start:], start))
    if tables and (result := tables[-1].result) and result.tally:
        yield KeepTogether(score_figure(pdf, explain_score(result.tally, record.rules, result)))
    if tables and (remark := explain_noted_win(tables[-1])):
        yield paragraph(pdf, remark)
    if len(tables) < len(record.events):
        yield paragraph(pdf, Message("The next event breaks the rules, so the game stops here."))


def _note(pdf: PdfContext, record: Record, note: Note) -> Iterator[Flowable]:
    yield from markdown_blocks(pdf, note.text)
    if note.ask:
        yield paragraph(pdf, Message("What would you do next?"), BODY._replace(colour=MUTED))
        yield answer_line()
    for variation in note.variations:
        name = variation.title or Message("another way to go on")
        yield paragraph(pdf, Message("Variation: {title}", title=name), HEADING)
        yield from _line_of_play(pdf, variation_record(record, note, variation), note.event + 1)
        back = Message("Back to the game, after step {n}.", n=note.event)
        yield paragraph(pdf, back, SMALL._replace(before=4))
        yield HRFlowable(width="100%", color=LINE, thickness=0.5)


def _table(
    pdf: PdfContext, state: State, names: Sequence[Message | str], highlights: Sequence[Highlight]
) -> Iterator[Flowable]:
    for seat in state.rules.setup.seats:
        highlighted = {mark.card for mark in highlights if mark.seat in (seat, None)}
        yield seat_figure(pdf, view(state, seat), seat, names[seat], highlighted)
