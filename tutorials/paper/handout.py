"""An annotated game to read away from a screen: each note under the table that it speaks of."""

from collections.abc import Iterator, Sequence
from typing import Final

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, HRFlowable, KeepTogether

from recorder.explain import explain_result
from recorder.house_rules import describe_rules
from recorder.narrate import tell
from recorder.piles import piles
from recorder.players import display_names
from recorder.replay import states
from recorder.state import SEATS, State
from recorder.variations import variation_record
from recorder.view import seen_events
from schemas.messages import Joined, Message
from schemas.record import Highlight, Note, Record
from tutorials.paper.figures import seat_figure, tally_figure
from tutorials.paper.press import LINE, MOST_PAGES, MUTED, Press, too_long
from tutorials.paper.prose import prose
from tutorials.paper.setting import BODY, HEADING, SMALL, TITLE, Lines, Run, words

_NOTES_TO_A_PAGE: Final = 2
_CHARACTERS_TO_A_PAGE: Final = 2_000


def handout_pdf(press: Press, record: Record) -> bytes:
    _check_length(record)
    names = Joined(display_names(record.players))
    title = record.title or names
    facts = [*([names] if record.title else []), describe_rules(record.rules)]
    about = " · ".join([*map(press.say, facts), *filter(None, [(record.played_at or "")[:10]])])
    return press.flow(
        title, [words(press, title, TITLE), words(press, about, SMALL), *_line(press, record, 0)]
    )


def _check_length(record: Record) -> None:
    """Before any work, since a record may hold far more than anybody would print."""
    branches = [variation for note in record.notes for variation in note.variations]
    remarks = [*record.notes, *(remark for branch in branches for remark in branch.notes)]
    pages = (len(remarks) + len(branches)) / _NOTES_TO_A_PAGE
    if pages + sum(len(remark.text) for remark in remarks) / _CHARACTERS_TO_A_PAGE > MOST_PAGES:
        raise too_long()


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
        yield from _moves(press, told, start, event)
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
    yield from _moves(press, told, start, len(told))
    if tables and (result := tables[-1].result) and result.tally:
        verdict = words(press, explain_result(result, record.rules), BODY._replace(before=4))
        yield KeepTogether([*tally_figure(press, result.tally, record.rules), verdict])
    if len(tables) < len(record.events):
        yield words(press, Message("The next event breaks the rules, so the game stops here."))


def _moves(press: Press, told: Sequence[Message], start: int, end: int) -> Iterator[Flowable]:
    runs = [(Run(f"{n} ", True), Run(f"{press.say(told[n])} ")) for n in range(start, end)]
    if runs:
        yield Lines((run for pair in runs for run in pair), SMALL._replace(before=4))


def _note(press: Press, record: Record, note: Note) -> Iterator[Flowable]:
    yield from prose(press, note.text)
    if note.ask:
        yield words(press, Message("What would you do next?"), BODY._replace(colour=MUTED))
        yield HRFlowable(width="100%", color=LINE, thickness=0.5, spaceBefore=6 * mm)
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
        yield seat_figure(
            press,
            names[seat],
            piles(state.hand(seat), state.rules),
            state.melds[seat],
            state.discards[seat],
            lit={mark.card for mark in highlights if mark.seat in (seat, None)},
        )
