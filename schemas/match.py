"""How a table runs a match: who deals next, and who pays."""

from typing import Final, Literal

from pydantic import BaseModel, ConfigDict, Field

Dealing = Literal["winner", "unless_dealer_wins", "always", "after_winner", "passes_after_draw"]
DiscarderPays = Literal["one_share", "both_shares", "each_pays", "other_pays_less"]


class Paying(BaseModel):
    """Who pays for a win."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    losers_pay: bool = False
    """Otherwise the winner adds the points and nobody pays."""
    extra: int = Field(0, ge=0, le=10)
    """A share is the points and this much more. For a drawn card each loser pays one."""
    discarder_pays: DiscarderPays = "one_share"
    """For a 点炮: the discarder alone pays one share, or every loser's (包两家); each loser pays
    one; or the discarder pays one and the other loser one point less."""


class MatchOptions(Paying):
    """Who pays for a win, and who deals the next game."""

    dealing: Dealing = "winner"
    """The winner deals (赢庄); the deal passes unless the dealer wins (转庄); it always passes
    (轮庄); or it goes to the seat after the winner. After 黄庄 the dealer stays, except under
    `always` and under `passes_after_draw`, which is 转庄 in all else."""


NOBODY_PAYS: Final = Paying()
