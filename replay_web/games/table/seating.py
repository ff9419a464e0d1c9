"""Coming and going: joining, watching, leaving, 托管, stand-ins and the next game."""

from datetime import datetime

from recorder.bots import check_bot
from recorder.game.legality import choices
from replay_web.games.table import timing
from replay_web.games.table.flow import let_bot_decide
from replay_web.games.table.models import Seat
from replay_web.games.table.opening import following_table, store_table
from replay_web.games.table.sitting import Sitting
from replay_web.platform.http.errors import RefusalError
from schemas.errors import IllegalError
from schemas.events import Action
from schemas.messages import Message


def sit_down(sitting: Sitting, user_id: str) -> Seat:
    """The user's own seat, even one that they left, or else a free one."""
    table = sitting.table
    free = (seat for seat in table.seats if seat.free and table.ended_at is None)
    seat = table.seat_of(user_id) or next(free, None)
    if seat is None:
        raise RefusalError(409, "table_full", Message("Every seat is taken, but you can watch."))
    seat.user_id, seat.ready, seat.gone = user_id, True, False
    set_trustee(sitting, seat, False)
    table.revision += 1
    return seat


def leave(sitting: Sitting, seat: Seat) -> None:
    """A bot plays the rest of the game. Before it has begun, the seat is free again."""
    if sitting.table.started_at is None:
        seat.user_id, seat.ready, seat.piles = None, False, None
        seat.trustee = seat.away = False
    else:
        seat.gone = True
    sitting.table.revision += 1


def set_trustee(sitting: Sitting, seat: Seat, on: bool) -> None:
    if seat.away != on:
        sitting.table.revision += 1
    if seat.trustee and not on:
        seat.timeouts = 0
    seat.trustee = seat.away = on
    seat.revision += 1


def absent_from(sitting: Sitting, seat: Seat) -> datetime | None:
    """From when the others may have a bot stand in for a seat. It rests on public facts alone."""
    table, state = sitting.table, sitting.state
    if seat.bot or table.ended_at:
        return None
    if table.started_at is None:
        return None if seat.ready else sitting.now
    if seat.away or seat.gone:
        return None
    if _missed_its_turn(sitting, seat):
        return sitting.now
    waited_for = (seat.number == state.turn) != (state.phase == "claim")
    return table.asked_at + timing.ABSENCE if waited_for else None


def _missed_its_turn(sitting: Sitting, seat: Seat) -> bool:
    for event in reversed(sitting.state.events):
        if isinstance(event, Action) and event.seat == seat.number and event.type != "pass":
            return event.auto == "timeout"
    return False


def stand_in(sitting: Sitting, asker: Seat, seat: Seat, bot: str) -> None:
    """`bot` takes a free seat for good. An absent person's goes to 托管 until they are back."""
    check_bot(bot)
    table, state = sitting.table, sitting.state
    since = absent_from(sitting, seat)
    if asker.gone or seat is asker or since is None or since > sitting.now:
        raise IllegalError(Message("A bot can only stand in for an empty seat or someone absent."))
    if table.started_at is None and seat.free:
        seat.bot = bot
        table.revision += 1
    elif state.phase == "claim" and not _missed_its_turn(sitting, seat):
        # For whoever is still to answer, or the asker would learn which of the two it is.
        for other in table.seats:
            if other is not asker and not other.answer and choices(state, other.number):
                let_bot_decide(sitting, other)
    else:
        seat.ready = True
        set_trustee(sitting, seat, True)


def next_table(sitting: Sitting) -> str:
    """The id of the match's next game, which is dealt for the first who asks."""
    table = sitting.table
    if table.ended_at is None or table.match_id is None:
        raise IllegalError(Message("There is a next game only when a game of a match is over."))
    if table.next_id is None:
        following, deal = following_table(table, sitting.state.dealer)
        table.next_id = following.id
        table.revision += 1
        table.writes += 1
        store_table(sitting.session, following, [deal])
    return table.next_id
