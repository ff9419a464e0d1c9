"""A record: one game, from its deal to its end."""

from datetime import datetime
from operator import not_
from typing import Annotated, Final, Literal

from pydantic import AfterValidator, Field, JsonValue, ValidationError

from schemas import limits
from schemas.cards import Card
from schemas.errors import UnreadableError
from schemas.events import Count, Event, Many, Part, Seat, is_none
from schemas.match import NOBODY_PAYS, Paying
from schemas.messages import Message
from schemas.reading import shorten
from schemas.rules import DEFAULT_RULES, Rules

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
    version: int = Field(ge=1, le=VERSION, strict=True)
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

    @property
    def paying(self) -> Paying:
        """Who paid in the game's match. Other programs may write anything as `match`."""
        try:
            return Paying.model_validate(isinstance(self.match, dict) and self.match.get("paying"))
        except ValidationError:
            return NOBODY_PAYS
