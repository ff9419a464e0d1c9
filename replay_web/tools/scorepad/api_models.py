"""What the score pad's routes take and give. sheet.py has what is written on a pad."""

from pydantic import Field

from replay_web.platform.http.models import Answer, Internal, StatedRules, Time
from replay_web.tools.scorepad.sheet import PadLine, Sheet


class PadChange(Sheet):
    """The whole pad, as it should be from now on."""

    version: int = Field(ge=0, lt=2**31)
    """The one that this change was made from."""
    shared: bool = False
    """Whether anyone with the link may read it."""


class WrittenGame(Answer):
    winner: int | None
    """Null for a drawn game."""
    hu: int | None
    fed_by: int | None
    """Who threw the winning card, for a 点炮."""


class PadState(Answer):
    """A score pad with its totals. Lists by seat are in the order of `players`."""

    id: str
    version: int
    mine: bool
    shared: bool
    created_at: Internal[Time]
    title: str
    players: tuple[str, str, str]
    first_dealer: int
    rules: StatedRules
    losers_pay: bool
    deal_passes: bool
    games: list[WrittenGame]
    lines: list[PadLine]
    """One for each game."""
    totals: tuple[int, ...]
    wins: tuple[int, ...]
    next_dealer: int
