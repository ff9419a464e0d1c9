"""What the decks' routes take and give."""

from pydantic import Field

from replay_web.platform.http.models import Answer, Body
from schemas.reading import Name
from tutorials.decks.outlines import Point


class DeckName(Body):
    name: Name


class DeckToShow(Body):
    deck: str | None
    """A deck's id, or null for our drawing."""


class FaceCut(Body):
    """Where one card lies in a photo."""

    photo: str
    corners: list[Point] = Field(min_length=4, max_length=4)
    turned: bool = False
    """For a card that lies upside down."""


class ListedDeck(Answer):
    id: str
    name: str
    own: bool
    chosen: bool


class DeckList(Answer):
    decks: list[ListedDeck]


class DeckFaces(Answer):
    url: str
    """Under it, each picture is `FACE-160.webp` and `FACE-400.webp`."""
    faces: list[str]
    """Those that are photographed."""


class UploadedPhoto(Answer):
    """A photo whose cards are still to be named. An outline is four `[x, y]` corners."""

    id: str
    url: str
    width: int
    height: int
    outlines: list[list[Point]]
    """One for each card that was found."""
    spare: list[Point]
    """An outline to start from, for a card that was missed."""


class Workbench(Answer):
    """What a deck's own page starts with."""

    id: str
    name: str
    #: The limits of a name, in characters, and of a photo.
    longest: int
    bytes: int
    state: DeckFaces
    photo: UploadedPhoto | None
