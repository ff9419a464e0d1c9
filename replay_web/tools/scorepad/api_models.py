"""What the score pad's routes take and give. sheet.py has what is written on a pad."""

from pydantic import Field

from replay_web.platform.http.models import Answer, Internal, Omittable, StatedRules, Text, Time
from replay_web.tools.scorepad.sheet import PadLine, Sheet, dealing_for, passes
from schemas.match import Dealing, DiscarderPays


class PadChange(Sheet):
    """The whole pad, as it should be from now on.

    `dealing`, `extra` and `discarder_pays` stay as they are if they are left out. A changed
    `deal_passes` changes the way of dealing, unless `dealing` is changed too.
    """

    version: int = Field(ge=0, lt=2**31)
    """The one that this change was made from."""
    shared: bool = False
    """Whether anyone with the link may read it."""

    def applied_to(self, before: Sheet) -> Sheet:
        kept = {"extra", "discarder_pays"} - self.model_fields_set
        dealing = before.table.dealing
        if self.dealing not in (None, dealing):
            dealing = self.dealing
        elif self.deal_passes != passes(dealing) and (
            self.dealing is None or "deal_passes" in self.model_fields_set
        ):
            dealing = dealing_for(self.deal_passes)
        return self.model_copy(update={"dealing": dealing, **before.model_dump(include=kept)})


class WrittenGame(Answer):
    winner: int | None
    """Null for a drawn game."""
    hu: int | None
    fed_by: int | None
    """Who threw the winning card, for a 点炮."""
    dealer: Omittable[int] = None
    """Only if it was not the one whose turn it was."""
    record: Omittable[str] = None
    """The id of its record in the library, if it was noted."""


class NotedEntry(Answer):
    """A game from the notebook, to be entered. A person who is not on the pad is null."""

    record: str
    hu: int | None
    """Null for a drawn game."""
    winner: int | None
    fed_by: int | None
    dealer: int | None
    doubts: list[Text]


class PadState(Answer):
    """A score pad with its totals. Lists by player are in the order of `players`."""

    id: str
    version: int
    mine: bool
    shared: bool
    created_at: Internal[Time]
    title: str
    players: tuple[str, ...]
    first_dealer: int
    rules: StatedRules
    losers_pay: bool
    extra: int
    discarder_pays: DiscarderPays
    dealing: Dealing
    deal_passes: bool
    """Whether `dealing` is `unless_dealer_wins` or `passes_after_draw`."""
    games: list[WrittenGame]
    lines: list[PadLine]
    """One for each game."""
    totals: tuple[int, ...]
    wins: tuple[int, ...]
    next_dealer: int
    next_resting: Omittable[int] = None
    """Of four players, the one who sits out the next game."""
    resting_by_dealer: Internal[list[int | None]]
    notebook_by_dealer: Internal[list[str]]
    open_records: Internal[list[str]]
    """Those of the games' records that the visitor may open."""
    rules_query: Internal[str]
    rules_text: Internal[Text]
    match_text: Internal[Text]
