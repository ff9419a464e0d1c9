"""Words for the ways of dealing and paying in a match."""

from typing import Final, NamedTuple

from schemas.match import Dealing, DiscarderPays, MatchOptions, Paying
from schemas.messages import Joined, Message


class Way(NamedTuple):
    #: For a form, under its question.
    label: Message
    #: For a summary.
    phrase: Message
    #: Otherwise a form shows it only where it is chosen already.
    offered: bool = True


DEALING: Final[dict[Dealing, Way]] = {
    "winner": Way(Message("The winner (赢庄)"), Message("The winner deals")),
    "unless_dealer_wins": Way(
        Message("The next, unless the dealer won (转庄)"),
        Message("The deal passes unless the dealer wins"),
    ),
    "always": Way(Message("Always the next in turn (轮庄)"), Message("The deal always passes")),
    "after_winner": Way(
        Message("Whoever plays after the winner"), Message("The player after the winner deals")
    ),
    "passes_after_draw": Way(
        Message("As 转庄, but it passes after 黄庄 too"),
        Message("The deal passes unless the dealer wins, after 黄庄 too"),
        offered=False,
    ),
}
DISCARDER_PAYS: Final[dict[DiscarderPays, Way]] = {
    "one_share": Way(
        Message("Only the discarder, one share"), Message("for a 点炮, the discarder alone")
    ),
    "both_shares": Way(
        Message("The discarder, for both (包两家)"), Message("for a 点炮, the discarder for both")
    ),
    "each_pays": Way(Message("Each loser, one share"), Message("each of them, for a 点炮 too")),
    "other_pays_less": Way(
        Message("Each, but the other a point less"),
        Message("for a 点炮, the other loser a point less"),
    ),
}
#: What can be added to a share.
EXTRAS: Final = range(MatchOptions.model_json_schema()["properties"]["extra"]["maximum"] + 1)


def describe_match(options: MatchOptions, win_on_discard: bool = True) -> Message:
    """Who deals and who pays."""
    paying = describe_paying(options, win_on_discard)
    return Joined([DEALING[options.dealing].phrase, paying], "clauses")


def describe_paying(paying: Paying, win_on_discard: bool = True) -> Message:
    """Who pays, as a clause. Nothing is said of 点炮 at a table that has none."""
    if not paying.losers_pay:
        return Message("nobody pays")
    plus_extra = Message("the losers pay the points and {n} more", n=paying.extra)
    shares = plus_extra if paying.extra else Message("the losers pay")
    if not win_on_discard:
        return shares
    discard = DISCARDER_PAYS[paying.discarder_pays].phrase
    return Message("{paying} ({discard})", paying=shares, discard=discard)
