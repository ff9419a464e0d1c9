"""How long things take at a table. Nothing here may depend on a hidden card."""

from datetime import timedelta
from typing import Final

from recorder.game.state import Phase
from replay_web.games.table.models import Seat, Table

TURN: Final = timedelta(seconds=30)
ANSWER: Final = timedelta(seconds=10)
#: For a move that was made in time and is still on its way.
GRACE: Final = timedelta(seconds=0.5)
#: Among people, after every discard, so that a quick pass looks like no claim at all.
PAUSE: Final = timedelta(seconds=2)
#: Among people, a bot's move waits until every browser has shown the one before.
BEAT: Final = timedelta(seconds=0.8)
#: Long enough to take the seat back.
TRUSTEE_BEAT: Final = timedelta(seconds=2.5)
#: How long the others wait for someone before they may call in a bot.
ABSENCE: Final = timedelta(seconds=30)
TIMEOUTS_TO_TRUSTEE: Final = 3


def limit(phase: Phase) -> timedelta:
    return TURN if phase == "turn" else ANSWER


def pause(table: Table) -> timedelta:
    return PAUSE if table.people_present > 1 else timedelta()


def beat(table: Table, seat: Seat) -> timedelta:
    """How long a bot waits in its own turn. A lone player's browser paces the bots itself."""
    if seat.has_person:
        return TRUSTEE_BEAT
    return BEAT if table.people_present > 1 else timedelta()
