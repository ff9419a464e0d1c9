"""What a picture says, as data that is small enough to travel in its own address."""

import re
from collections.abc import Iterable
from typing import Final, Literal

from pydantic import BaseModel, ConfigDict

from recorder.bots.players import marked_name
from schemas.messages import Message
from tutorials.lettering import TAIL, without_missing_emoji

Words = Message | str

_NAME_LETTERS: Final = 20
TITLE_LETTERS: Final = 60
_LETTER: Final = re.compile(f".{TAIL}")


class _Part(BaseModel):
    # No two kinds of block have the same fields, so JSON need not name the kind.
    model_config = ConfigDict(extra="forbid", frozen=True)


class Pile(_Part):
    cards: tuple[str, ...]
    label: Words = ""
    #: A meld's kind, or whatever else the cards alone do not tell.
    note: Words = ""
    #: The places of the cards that are still to come.
    missing: tuple[int, ...] = ()
    framed: bool = False


class Piles(_Part):
    """A hand, as it is held."""

    piles: list[Pile]
    #: Room for so many, so that one hand's cards are as large as another's.
    columns: int = 0


class Spread(_Part):
    """Cards side by side, each lot after its label."""

    lots: list[Pile]


class Heading(_Part):
    heading: Words
    aside: Words = ""


class Paragraph(_Part):
    text: Words
    quiet: bool = False


class Entry(_Part):
    """A line of a sum."""

    name: Words
    detail: Words = ""
    value: Words


class Place(_Part):
    """A player in the standings."""

    rank: int
    player: Words
    detail: Words
    total: str
    leads: bool


class Grid(_Part):
    """A score sheet. Its first two columns say which game a row is."""

    head: list[Words]
    rows: list[list[Words]]


Block = Piles | Spread | Heading | Paragraph | Entry | Place | Grid


class Picture(_Part):
    """Cards on the felt, and the words about them on a sheet of paper below."""

    #: One character or two.
    seal: str
    headline: Words
    #: The one thing to be read from a thumbnail.
    figure: Words = ""
    tone: Literal["gold", "good", "bad"] = "gold"
    facts: list[Words] = []
    felt: list[Block] = []
    paper: list[Block] = []
    #: The small print, such as the house rules.
    notes: list[Words] = []


class Preview(_Part):
    """The picture beside a link. Without a hand it shows some cards as an ornament."""

    title: Words
    line: Words
    hand: list[Pile] = []


def short_name(name: Words) -> Words:
    """A bot's says that it is one, since the picture's reader may not know."""
    return _drawable(marked_name(name), _NAME_LETTERS)


def short_title(title: Words) -> Words:
    return _drawable(title, TITLE_LETTERS)


def _drawable(text: Words, most: int) -> Words:
    return text if isinstance(text, Message) else without_missing_emoji(shortened(text, most))


def shortened(text: str, most: int) -> str:
    """A user's text on one line, cut between letters rather than within an emoji."""
    letters = _LETTER.findall(" ".join(text.split()))
    return "".join(letters if len(letters) <= most else [*letters[: most - 1], "…"])


def stated(*facts: Words | None) -> list[Words]:
    return [fact for fact in facts if fact]


def plain_piles(piles: Iterable[Iterable[str]]) -> list[Pile]:
    return [Pile(cards=tuple(cards)) for cards in piles]
