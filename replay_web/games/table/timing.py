"""A table's time limits and delays. None may depend on a hidden card, or timing would reveal it."""

from datetime import timedelta
from typing import Final

from recorder.game.state import Phase
from replay_web.games.table.models import Seat, Table

TURN: Final = timedelta(seconds=30)
ANSWER: Final = timedelta(seconds=10)
#: Added to a limit, for a move that was made in time and is still on the network.
GRACE: Final = timedelta(seconds=0.5)
#: Among people, after every discard, so that a quick pass looks like no claim at all.
CLAIM_PAUSE: Final = timedelta(seconds=2)
#: Among people, a bot's move waits until every browser has shown the one before.
BOT_DELAY: Final = timedelta(seconds=0.8)
#: Before a bot moves for someone in 托管: long enough for them to take the seat back.
TRUSTEE_DELAY: Final = timedelta(seconds=2.5)
#: How long the others wait for someone before they may call in a bot.
ABSENCE: Final = timedelta(seconds=30)
TIMEOUTS_TO_TRUSTEE: Final = 3


def time_limit(phase: Phase) -> timedelta:
    return TURN if phase == "turn" else ANSWER


def claim_pause(table: Table) -> timedelta:
    return CLAIM_PAUSE if table.people_present > 1 else timedelta()


def bot_delay(table: Table, seat: Seat) -> timedelta:
    """How long a bot waits in its own turn. A lone player's browser paces the bots itself.

    It could not pace a whole game of bots, which is what a lone person who rests is watching.
    """
    if seat.has_person:
        return TRUSTEE_DELAY
    watched = table.people_present > 1 or (table.seats[-1].rests and table.seats[-1].has_person)
    return BOT_DELAY if watched else timedelta()
