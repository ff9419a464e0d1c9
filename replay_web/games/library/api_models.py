"""What the library's routes take and give. schemas/record.py has the record file itself."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field

from replay_web.games.library.models import ImportStatus
from replay_web.games.library.search_options import SEARCH_OPTIONS
from replay_web.games.library.stored_game import GameResult
from replay_web.platform.http.models import (
    Answer,
    Body,
    ChosenRules,
    Internal,
    Omittable,
    Text,
)
from schemas import limits
from schemas.rules import DEFAULT_RULES


def _option(name: str) -> Any:
    """Documents an option's values. `read_search` checks them, as its refusals have own words."""
    return Field(json_schema_extra={"enum": list(SEARCH_OPTIONS[name].values)})


class LibraryQuery(Body):
    """Which of your games to list. An empty value counts as not given."""

    q: str = Field("", json_schema_extra={"maxLength": limits.SEARCH_CHARACTERS})
    """Words to find in titles and players' names. Every one must match."""
    show: Annotated[str, _option("show")] = ""
    """Only games that you played or won, or that are annotated, shared or recently deleted."""
    result: Annotated[str, _option("result")] = ""
    """Only games that ended so. `broken` is a record that breaks a rule."""
    rules: Annotated[str, _option("rules")] = ""
    """Only games under this preset, whether two or three played; `custom` is under none. Or only
    games of `two`, or those that name an `unknown` rule, which was not applied."""
    sort: Annotated[str, _option("sort")] = "newest"
    """By when it was played, by when it was `added` to the library, or by the winner's 胡."""
    after: str = ""
    """A page's `after`, for the page that follows it."""
    before: str = ""
    """A page's `before`, for the page that precedes it."""


class ListedGame(Answer):
    """A game as the library lists it."""

    id: str
    title: str | None
    label: Internal[str]
    """What to call it: its title, or else its players."""
    shown_title: Internal[str]
    """What others see it called."""
    players: Internal[list[Text]]
    """Their names, by seat."""
    winner_name: Internal[Text | None]
    played_at: Internal[str]
    """ISO 8601, without a zone if the record has none. When it was stored, if it does not say."""
    result: Internal[GameResult]
    winner: Internal[int | None]
    hu: Internal[int | None]
    """The winner's."""
    points: Internal[int]
    """The winner's, or 0."""
    shared: bool
    deleted: bool


class LibraryPage(Answer):
    records: list[ListedGame]
    before: str | None
    """What to send as `before` for the previous page. Null on the first."""
    after: str | None
    """What to send as `after` for the next page. Null on the last."""


class GameChange(Body):
    """Only the fields that are given change."""

    model_config = ConfigDict(extra="forbid", strict=True)

    title: str | None = Field(None, max_length=limits.TITLE_CHARACTERS)
    """Null or blank removes the title."""
    shared: bool | None = None
    """Whether anyone with the link may open the game."""
    deleted: bool | None = None
    """False brings a deleted game back."""


class RecordFault(Answer):
    """Why a file was refused, or the rule that a stored record breaks."""

    code: str
    message: Text
    event: int | None
    """The number of the first wrong event, if the fault is in one."""


class StoredRecord(Answer):
    id: str
    fault: Omittable[RecordFault] = None
    """Present if the record breaks a rule. It is then kept read-only."""


class UploadedRecord(Answer):
    file: str
    """Its name. For a file in a zip, the zip's name, a slash and its own."""
    status: ImportStatus
    """`known` if you had it already."""
    id: str | None
    """Null if it was refused."""
    fault: RecordFault | None


class UploadReport(Answer):
    files: list[UploadedRecord]


class ImportProgress(Answer):
    running: bool
    total: int
    """How many files there are, with zips unpacked."""
    added: int
    known: int
    refused: int
    faulty: int
    """How many were refused or break a rule."""
    faults: list[UploadedRecord]
    """The first of those, once it is no longer running."""
    last_game: str | None
    """The id of the last file's game."""
    stopped: str | None
    """Why some files were not reached."""


class BotGameRequest(Body):
    bots: list[str] = Field(["greedy"] * 3, min_length=2, max_length=3)
    """The name of a built-in bot for each seat. Two make it a game of two."""
    seed: int | None = Field(None, ge=0, le=limits.TABLE_SEED)
    """The same seed gives the same deal. A random one is used if there is none."""
    rules: ChosenRules = DEFAULT_RULES


class StoredBotGame(Answer):
    id: str
    seed: int
