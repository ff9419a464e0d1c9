"""Taps and corrections. Each can be made without knowing the table, so a page can queue them.

An edit is never refused for breaking a rule: it is written, and the reading marks it.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from recorder.notebook.lines import (
    CARD_KINDS,
    MOST_CARDS,
    Call,
    DealtHand,
    Frozen,
    Jottings,
    Line,
    Tapped,
)
from recorder.notebook.placing import turn_at, ways_to_call
from recorder.notebook.reading import Reading, read
from schemas import limits
from schemas.cards import UNKNOWN
from schemas.errors import HuapaiError, TooLargeError
from schemas.events import Seat
from schemas.messages import Message


class TapCard(Frozen):
    """The next card: of a dealt hand, a draw, a discard or the winner's hand, whichever is due."""

    do: Literal["card"]
    card: Tapped


class TapCall(Frozen):
    do: Literal["call"]
    kind: Call


class TapSeat(Frozen):
    """Who made the last call."""

    do: Literal["seat"]
    seat: Seat


class ChangeLine(Frozen):
    do: Literal["change"]
    line: Line


class InsertLine(Frozen):
    do: Literal["insert"]
    line: Line
    before: int
    """A line's id."""


class DeleteLine(Frozen):
    do: Literal["delete"]
    id: int


class Reseat(Frozen):
    """Give the cards from a line on to whoever is in turn, as is needed after a missed tap."""

    do: Literal["reseat"]
    id: int


class ChangeHand(Frozen):
    do: Literal["hand"]
    seat: Seat
    cards: DealtHand


Edit = Annotated[
    TapCard | TapCall | TapSeat | ChangeLine | InsertLine | DeleteLine | Reseat | ChangeHand,
    Field(discriminator="do"),
]


def edited(reading: Reading, edit: Edit, new_id: int) -> Reading:
    """The notebook after an edit. Raises HuapaiError if it is full, or the line has gone."""
    jottings = reading.jottings
    if isinstance(edit, TapCard):
        return _tap_card(reading, edit.card, new_id)
    if isinstance(edit, TapCall):
        seats = {way.seat for way in ways_to_call(reading.moments, edit.kind)}
        line = Line(id=new_id, kind=edit.kind, seat=seats.pop() if len(seats) == 1 else None)
        return _with_lines(reading, [*jottings.lines, line])
    if isinstance(edit, ChangeHand):
        setup = jottings.setup.with_hand(edit.seat, edit.cards)
        return read(jottings.model_copy(update={"setup": setup}))
    lines = list(jottings.lines)
    if isinstance(edit, TapSeat):
        if lines and lines[-1].kind not in (*CARD_KINDS, "exhausted"):
            lines[-1] = lines[-1].model_copy(update={"seat": edit.seat})
    elif isinstance(edit, InsertLine):
        lines.insert(_place(lines, edit.before), edit.line.model_copy(update={"id": new_id}))
    elif isinstance(edit, DeleteLine):
        del lines[_place(lines, edit.id)]
    elif isinstance(edit, Reseat):
        return _reseated(reading, lines, _place(lines, edit.id))
    else:
        at = _place(lines, edit.line.id)
        was_guessed, lines[at] = lines[at].seat is None and reading.steps[at].ways, edit.line
        if was_guessed:
            # The cards that were tapped after it went by a guess at whose call it was.
            return _reseated(reading, lines, at + 1)
    return _with_lines(reading, lines)


def _tap_card(reading: Reading, card: str, new_id: int) -> Reading:
    jottings = reading.jottings
    if (seat := jottings.being_dealt) is not None:
        setup = jottings.setup.with_hand(seat, (*jottings.setup.hands[seat], card))
        return read(
            jottings.model_copy(update={"begun": True} if card == UNKNOWN else {"setup": setup})
        )
    return _with_card(reading, Line(id=new_id, kind="discard", cards=(card,)))


def _with_card(reading: Reading, line: Line) -> Reading:
    """The line's card goes to the winner's hand, or else to whoever is in turn."""
    lines = reading.jottings.lines
    if lines and reading.steps[-1].takes_cards:
        cards = (*lines[-1].cards, *(card for card in line.cards if card != UNKNOWN))
        win = lines[-1].model_copy(update={"cards": cards[:MOST_CARDS]})
        return _with_lines(reading, [*lines[:-1], win])
    turn = turn_at(reading.moments)
    if turn and turn.seat is not None:
        line = line.model_copy(update={"kind": turn.kind, "seat": turn.seat})
    return _with_lines(reading, [*lines, line])


def _reseated(reading: Reading, lines: list[Line], first: int) -> Reading:
    reading = _with_lines(reading, lines[:first])
    for line in lines[first:]:
        if line.kind in CARD_KINDS:
            reading = _with_card(reading, line)
        else:
            reading = _with_lines(reading, [*reading.jottings.lines, line])
    return reading


def _place(lines: Sequence[Line], line_id: int) -> int:
    for at, line in enumerate(lines):
        if line.id == line_id:
            return at
    raise HuapaiError(Message("That line is no longer there, so the correction was not made."))


def _with_lines(reading: Reading, lines: Sequence[Line]) -> Reading:
    if len(lines) > limits.NOTEBOOK_LINES:
        raise TooLargeError(
            Message("A notebook has room for {n} lines, and is full.", n=limits.NOTEBOOK_LINES)
        )
    jottings: Jottings = reading.jottings.model_copy(update={"lines": tuple(lines)})
    return read(jottings, reading)
