"""What the viewer's routes take and give, and what its page embeds beside the timeline."""

from typing import NotRequired

from pydantic import ConfigDict, Field
from typing_extensions import TypedDict

from replay_web.platform.http.models import Answer, Body, Internal, StatedRules, Time
from schemas import limits
from schemas.cards import Card
from schemas.record import Highlight


class NoteQuery(Body):
    variation: str | None = None
    """The name of the variation to write in, such as `12.0`. Without it, the game itself."""


class NoteMarks(Body):
    """All of a note but its text."""

    highlights: tuple[Highlight, ...] = Field((), max_length=limits.NOTE_HIGHLIGHTS)
    ask: bool = False


class NoteChange(Body):
    """The whole note, as it should be from now on. An empty one is removed."""

    model_config = ConfigDict(extra="forbid")

    text: str = Field("", max_length=limits.NOTE_CHARACTERS)
    """Markdown, in which `[[上大人]]` is drawn as cards."""
    highlights: tuple[Highlight, ...] = Field((), max_length=limits.NOTE_HIGHLIGHTS)
    ask: bool = False
    """Whether a presentation stops here to ask the room."""
    was: str | None = None
    """The text that the edit began from, so that one made elsewhere is not overwritten unseen."""
    marks_were: Internal[NoteMarks | None] = None
    """The rest of what it began from. Then only what the edit changed is written."""


class NoteHighlight(TypedDict):
    """A face to light up: among one seat's cards, or without `seat` wherever it lies."""

    card: Card
    seat: NotRequired[int]


class NoteVariation(Answer):
    id: str
    """Its name, such as `12.0` for the first that leaves after event 12."""
    title: str


class ShownNote(Answer):
    """All the notes on one event, as one."""

    event: int
    text: str
    html: Internal[str]
    highlights: list[NoteHighlight]
    ask: bool
    variations: Internal[list[NoteVariation]]


class NoteContent(Answer):
    text: str
    highlights: tuple[Highlight, ...]
    ask: bool


class ShownNotes(Answer):
    notes: list[ShownNote]
    """Every note of the game, or of the variation that was written in, by event."""
    replaced: Internal[NoteContent]
    """The note as it was until now, with which the change can be undone."""


class VariationTitle(Body):
    title: str = Field("", max_length=limits.TITLE_CHARACTERS)


class NewVariation(VariationTitle):
    branch: str
    """The id of a record that has the game's deal and rules, and then goes another way."""


class AttachedVariation(Answer):
    variation: str
    """Its name, such as `12.0` for the first that leaves after event 12."""
    event: int
    """The last event that it shares with the game."""


class VariationFork(Answer):
    """Where a variation leaves its game."""

    event: int
    title: str


class ParentGame(Answer):
    """The game that another branched from."""

    id: str
    label: str
    event: int
    """The last event that the two share."""
    editable: bool


class BranchGame(Answer):
    """A game that branched from another."""

    id: str
    label: str
    at: Time
    """When it was stored."""


class ViewedGame(Answer):
    """The game that the viewer's page shows."""

    id: str
    title: str | None
    label: str
    """What to call it: its title, or else its players."""
    default_title: str
    """The page's title while the game has none. A chat app takes it for the link's."""
    own: bool
    editable: bool
    """Whether the visitor may write notes on it."""
    shared: bool
    seat: int | None
    """Where its owner played."""
    rules: StatedRules
    variation: str | None
    """The name of the variation that is shown. Null for the game itself, as is `fork`."""
    fork: VariationFork | None
    parent: ParentGame | None
    branches: list[BranchGame]
    """The visitor's own, the newest first."""
