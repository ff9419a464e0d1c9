"""A record: one game, from its deal to its end."""

from collections.abc import Iterator
from datetime import datetime
from operator import not_
from typing import Annotated, Any, Final, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    JsonValue,
    SerializerFunctionWrapHandler,
    ValidationError,
    field_serializer,
    model_validator,
)

from schemas import limits
from schemas.cards import UNKNOWN, Card
from schemas.errors import UnreadableError
from schemas.events import Count, Deal, Event, Exhausted, Many, Part, Seat, any_unknown, is_none
from schemas.match import NOBODY_PAYS, Paying
from schemas.messages import Message
from schemas.reading import shorten
from schemas.rules import DEFAULT_RULES, Rules, read_as_version_1, written_as_version_1

FORMAT: Final = "huapai-record"
VERSION: Final = 2


def _iso_time(text: str) -> str:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        raise UnreadableError(
            Message("“{found}” is not a time like 2026-01-31T20:15:00+08:00.", found=shorten(text))
        ) from None
    return text


class Player(Part):
    """Who sat in a seat."""

    name: str = Field(max_length=limits.NAME_CHARACTERS)
    bot: str | None = Field(None, max_length=limits.NAME_CHARACTERS, exclude_if=is_none)


class Highlight(Part):
    """A face to light up: among one seat's cards, or wherever it lies."""

    card: Card
    seat: Seat | None = Field(None, exclude_if=is_none)


class Remark(Part):
    """Markdown, shown beside an event."""

    event: Count
    text: str = Field(max_length=limits.NOTE_CHARACTERS)
    highlights: Many[Highlight] = Field((), max_length=limits.NOTE_HIGHLIGHTS, exclude_if=not_)
    ask: bool = Field(
        False,
        exclude_if=not_,
        description="A presentation stops here, to ask the room about the next decision.",
    )


class Variation(Part):
    """Another way that the game could have gone on from the event of its note."""

    title: str = Field("", max_length=limits.TITLE_CHARACTERS, exclude_if=not_)
    events: Many[Event] = Field(min_length=1, max_length=limits.RECORD_EVENTS)
    notes: Many[Remark] = Field(
        (),
        max_length=limits.RECORD_NOTES,
        exclude_if=not_,
        description="Events are numbered from the deal, as if the game had gone this way.",
    )


class Note(Remark):
    """Markdown, shown beside an event of the game, and the variations that leave from there."""

    variations: Many[Variation] = Field((), max_length=limits.NOTE_VARIATIONS, exclude_if=not_)


class Record(Part):
    """One game of 公安花牌. A record that stops early is an unfinished game."""

    format: Literal["huapai-record"]
    version: int = Field(
        ge=1,
        le=VERSION,
        strict=True,
        description="2 with an unknown card or a rule of other tables, else 1.",
    )
    title: str | None = Field(None, max_length=limits.TITLE_CHARACTERS, exclude_if=is_none)
    # Text, so that it is written back exactly as it was read.
    played_at: Annotated[str, AfterValidator(_iso_time)] | None = Field(
        None, exclude_if=is_none, description="A time in ISO 8601."
    )
    players: Many[Player] = Field(min_length=2, max_length=3)
    rules: Rules = DEFAULT_RULES
    match: JsonValue = Field(
        None,
        exclude_if=is_none,
        description='The match. We write {"id", "game"}, from game 1, and "paying" if losers pay.',
    )
    parent: JsonValue = Field(
        None,
        exclude_if=is_none,
        description='The game that this one branched from. We write {"record", "event"}.',
    )
    events: Many[Event] = Field(min_length=1, max_length=limits.RECORD_EVENTS)
    notes: Many[Note] = Field((), max_length=limits.RECORD_NOTES, exclude_if=not_)

    @model_validator(mode="before")
    @classmethod
    def _read_rules_by_version(cls, data: Any) -> Any:
        """Version 1 had three players and every card, so any other file is newer than it says."""
        if not isinstance(data, dict) or data.get("version") != 1 or "rules" not in data:
            return data
        if isinstance(players := data.get("players"), list) and len(players) == 2:
            return data
        rules = read_as_version_1(data["rules"])
        if rules != data["rules"] and _names_unknown_card(data.get("events")):
            return data
        return data | {"rules": rules}

    @model_validator(mode="after")
    def _fits_its_rules(self) -> Self:
        seats = self.rules.seats
        if len(self.players) != seats:
            raise UnreadableError(
                Message(
                    "The record has {n} players, and its rules have {seats} seats (rules.seats).",
                    n=len(self.players),
                    seats=seats,
                )
            )
        for index, event in enumerate(self.events):
            if (seat := _seat_of(event)) >= seats:
                fault = no_such_seat(seat, self.rules)
                raise UnreadableError(Message("Event {n}: {fault}", n=index, fault=fault), index)
        for note in self.notes:
            if (seat := max(_seats_in(note), default=0)) >= seats:
                fault = no_such_seat(seat, self.rules)
                raise UnreadableError(
                    Message("The note on event {n}: {fault}", n=note.event, fault=fault)
                )
        object.__setattr__(self, "version", self.format_version)
        return self

    @field_serializer("version")
    def _write_the_version_needed(self, _: int) -> int:
        """Worked out again, since a copy with other rules or events is not validated."""
        return self.format_version

    @field_serializer("rules", mode="wrap")
    def _write_rules_by_version(self, rules: Rules, dump: SerializerFunctionWrapHandler) -> Any:
        return written_as_version_1(dump(rules)) if rules.format_version == 1 else dump(rules)

    @property
    def complete(self) -> bool:
        """False for a noted game: one with a card that its writer did not see."""
        return not any_unknown(self.events)

    @property
    def format_version(self) -> int:
        """The first version whose readers judge it rightly."""
        lines = (line.events for note in self.notes for line in note.variations)
        known = self.complete and not any(map(any_unknown, lines))
        return self.rules.format_version if known else VERSION

    @property
    def paying(self) -> Paying:
        """Who paid in the game's match. Other programs may write anything as `match`."""
        try:
            return Paying.model_validate(isinstance(self.match, dict) and self.match.get("paying"))
        except ValidationError:
            return NOBODY_PAYS


def no_such_seat(seat: int, rules: Rules) -> Message:
    return Message(
        "There is no seat {seat}: these rules have {n} seats, counted from 0.",
        seat=seat,
        n=rules.seats,
    )


def _names_unknown_card(events: Any) -> bool:
    """`any_unknown`, for events that are not yet validated."""

    def holds(value: Any, depth: int) -> bool:
        if isinstance(value, list):
            return depth > 0 and any(holds(item, depth - 1) for item in value)
        return bool(value == UNKNOWN)

    fields = {"deal": ("hands", "wall"), "draw": ("card",), "tong": ("cards",), "fan": ("cards",)}
    return isinstance(events, list) and any(
        holds(event.get(name), 2)
        for event in events
        if isinstance(event, dict)
        for name in fields.get(str(event.get("type")), ())
    )


def _seat_of(event: Event) -> int:
    if isinstance(event, Deal):
        return event.dealer
    return 0 if isinstance(event, Exhausted) else event.seat


def _seats_in(note: Note) -> Iterator[int]:
    remarks: list[Remark] = [note]
    for variation in note.variations:
        yield from map(_seat_of, variation.events)
        remarks += variation.notes
    yield from (highlight.seat or 0 for remark in remarks for highlight in remark.highlights)
