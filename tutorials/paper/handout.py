"""An annotated game to read away from a screen: each note under the table that it speaks of."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable, HRFlowable, KeepTogether

from recorder.bots.players import display_names
from recorder.game.replay import states
from recorder.game.state import SEATS, State
from recorder.game.variations import variation_record
from recorder.game.view import seen_events, view
from recorder.wording.event_text import tell
from recorder.wording.house_rules import describe_rules
from recorder.wording.score_text import annotate
from schemas.messages import Joined, Message
from schemas.record import Highlight, Note, Record
from tutorials.paper.document import LINE, MUTED, Press, check_length
from tutorials.paper.figures import answer_line, moves_figure, score_figure, seat_figure
from tutorials.paper.prose import prose
from tutorials.paper.typesetting import BODY, HEADING, SMALL, TITLE, words


def handout_pdf(press: Press, record: Record) -> bytes:
    branches = [variation for note in record.notes for variation in note.variations]
    remarks = [*record.notes, *(remark for branch in branches for remark in branch.notes)]
    check_length(len(remarks) + len(branches), sum(len(remark.text) for remark in remarks))
    names = Joined(display_names(record.players))
    title = record.title or names
    facts = [*([names] if record.title else []), describe_rules(record.rules)]
    about = " · ".join([*map(press.say, facts), *filter(None, [(record.played_at or "")[:10]])])
    return press.flow(
        title, [words(press, title, TITLE), words(press, about, SMALL), *_line(press, record, 0)]
    )


def _line(press: Press, record: Record, first: int) -> Iterator[Flowable]:
    """The game, or a variation that leaves it at event `first`, as far as it keeps the rules."""
    tables = list(states(record))
    names = display_names(record.players)
    seen = seen_events(record.events[: len(tables)], SEATS)
    told = [tell(event, names) for event in seen if event]
    stops = {note.event for note in record.notes} | (set() if first else {0, len(tables) - 1})
    heading = HEADING._replace(size=10.5, colour=MUTED) if first else HEADING
    start = first
    for event in sorted(stop for stop in stops if first <= stop < len(tables)):
        notes = [note for note in record.notes if note.event == event]
        yield from moves_figure(press, enumerate(told[start:event], start))
        lit = [highlight for note in notes for highlight in note.highlights]
        yield KeepTogether(
            [
                words(press, f"{event}. {press.say(told[event])}", heading),
                *_table(press, tables[event], names, lit),
            ]
        )
        for note in notes:
            yield from _note(press, record, note)
        start = event + 1
    yield from moves_figure(press, enumerate(told[start:], start))
    if tables and (result := tables[-1].result) and result.tally:
        yield KeepTogether(score_figure(press, annotate(result.tally, record.rules, result)))
    if len(tables) < len(record.events):
        yield words(press, Message("The next event breaks the rules, so the game stops here."))


def _note(press: Press, record: Record, note: Note) -> Iterator[Flowable]:
    yield from prose(press, note.text)
    if note.ask:
        yield words(press, Message("What would you do next?"), BODY._replace(colour=MUTED))
        yield answer_line()
    for variation in note.variations:
        name = variation.title or Message("another way to go on")
        yield words(press, Message("Variation: {title}", title=name), HEADING)
        yield from _line(press, variation_record(record, note, variation), note.event + 1)
        back = Message("Back to the game, after step {n}.", n=note.event)
        yield words(press, back, SMALL._replace(before=4))
        yield HRFlowable(width="100%", color=LINE, thickness=0.5)


def _table(
    press: Press, state: State, names: Sequence[Message | str], highlights: Sequence[Highlight]
) -> Iterator[Flowable]:
    for seat in SEATS:
        lit = {mark.card for mark in highlights if mark.seat in (seat, None)}
        yield seat_figure(press, view(state, seat), seat, names[seat], lit)
