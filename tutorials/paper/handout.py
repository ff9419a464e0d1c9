"""A game as a PDF: each note, and each of the coach's verdicts, is under its position."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable, HRFlowable, KeepTogether

from recorder.bots.players import default_title, display_names, marked_name
from recorder.game.replay import states
from recorder.game.state import State
from recorder.game.variations import variation_record
from recorder.game.view import seen_events, view
from recorder.review import GRADE_NAMES, Decision, Judgement, name_action
from recorder.wording.event_text import tell
from recorder.wording.house_rules import describe_rules
from recorder.wording.noted_text import explain_noted_win
from recorder.wording.score_text import explain_score
from schemas.messages import Joined, Message
from schemas.record import Highlight, Note, Record
from tutorials.paper.document import LINE, MUTED, PdfContext, check_length
from tutorials.paper.figures import answer_line, moves_figure, score_figure, seat_figure
from tutorials.paper.markdown import markdown_blocks
from tutorials.paper.plan_figures import plan_figures
from tutorials.paper.typesetting import BODY, HEADING, SMALL, TITLE, paragraph


def handout_pdf(pdf: PdfContext, record: Record, judged: Sequence[Decision] = ()) -> bytes:
    """`judged` are the graded decisions on which the coach's verdict is printed."""
    branches = [variation for note in record.notes for variation in note.variations]
    remarks = [*record.notes, *(remark for branch in branches for remark in branch.notes)]
    check_length(len(remarks) + len(branches), sum(len(remark.text) for remark in remarks))
    names = display_names(record.players)
    title = record.title or default_title(names)
    facts = [
        *([Joined(map(marked_name, names))] if record.title else []),
        describe_rules(record.rules),
    ]
    about = " · ".join([*map(pdf.say, facts), *filter(None, [(record.played_at or "")[:10]])])
    return pdf.build(
        title,
        [
            paragraph(pdf, title, TITLE),
            paragraph(pdf, about, SMALL),
            *_line_of_play(pdf, record, 0, judged),
        ],
    )


def _line_of_play(
    pdf: PdfContext, record: Record, first: int, judged: Sequence[Decision] = ()
) -> Iterator[Flowable]:
    """The game, or a variation that branches off at event `first`, up to any illegal event."""
    tables = list(states(record))
    names = display_names(record.players)
    seen = seen_events(record.events[: len(tables)], record.rules.setup.seats)
    sentences = [tell(event, names) for event in seen if event]
    stops = {note.event for note in record.notes} | (set() if first else {0, len(tables) - 1})
    stops |= {decision.event - 1 for decision in judged}
    heading = HEADING._replace(size=10.5, colour=MUTED) if first else HEADING
    start = first
    for event in sorted(stop for stop in stops if first <= stop < len(tables)):
        notes = [note for note in record.notes if note.event == event]
        yield from moves_figure(pdf, enumerate(sentences[start:event], start))
        highlighted = [highlight for note in notes for highlight in note.highlights]
        position = [
            paragraph(pdf, f"{event}. {pdf.say(sentences[event])}", heading),
            *_table(pdf, tables[event], names, highlighted),
        ]
        faced = [decision for decision in judged if decision.event - 1 == event]
        verdict = [part for each in faced for part in _verdict(pdf, record, tables[event], each)]
        # A note may ask for the move, so it comes before the verdict.
        yield KeepTogether(position if notes else [*position, *verdict])
        for note in notes:
            yield from _note(pdf, record, note)
        if notes and verdict:
            yield KeepTogether(verdict)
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


def _verdict(
    pdf: PdfContext, record: Record, state: State, decision: Decision
) -> Iterator[Flowable]:
    judgement = Judgement(view(state, decision.seat, record.paying), decision.candidates)
    action = decision.candidates[decision.played].action
    verdict = judgement.verdict(action)
    heading = Message(
        "You are {name}. {move}: {grade}",
        name=display_names(record.players)[decision.seat],
        move=name_action(action),
        grade=GRADE_NAMES[verdict.grade],
    )
    yield paragraph(pdf, heading, BODY._replace(bold=True, before=6))
    yield paragraph(pdf, verdict.text)
    yield from plan_figures(pdf, verdict.plans)


def _table(
    pdf: PdfContext, state: State, names: Sequence[Message | str], highlights: Sequence[Highlight]
) -> Iterator[Flowable]:
    for seat in state.rules.setup.seats:
        highlighted = {mark.card for mark in highlights if mark.seat in (seat, None)}
        yield seat_figure(pdf, view(state, seat), seat, names[seat], highlighted)
