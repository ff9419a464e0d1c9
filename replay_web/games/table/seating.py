"""Coming and going: joining, watching, leaving, 托管, stand-ins and the next game."""

from datetime import datetime

from recorder.bots import check_bot
from recorder.game.legality import choices
from replay_web.games.table import timing
from replay_web.games.table.automatic_play import let_bot_decide
from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.match_score import last_chair
from replay_web.games.table.models import Seat
from replay_web.games.table.new_tables import next_game_table, store_table
from replay_web.platform.http.errors import RefusalError
from schemas.errors import IllegalError, UnreadableError
from schemas.events import Action
from schemas.messages import Message


def sit_down(game: LiveGame, user_id: str) -> Seat:
    """Seat the user: in their own seat, even one that they left, or else in a free one."""
    table = game.table
    seat = table.seat_of(user_id) or _free_seat(game, user_id)
    if seat is None:
        raise RefusalError(409, "table_full", Message("Every seat is taken, but you can watch."))
    seat.user_id, seat.ready, seat.gone = user_id, True, False
    set_trustee(game, seat, False)
    table.revision += 1
    return seat


def _free_seat(game: LiveGame, user_id: str) -> Seat | None:
    """The one that the user had earlier in the match if it is free, or else the first."""
    table = game.table
    free = [seat for seat in table.seats if seat.free and table.ended_at is None]
    last = last_chair(game.session, table, user_id)
    return min(free, key=lambda seat: (seat.chair != last, seat.chair), default=None)


def leave(game: LiveGame, seat: Seat) -> None:
    """A bot plays the rest of the game. Before it has begun, the seat is free again."""
    if game.table.started_at is None:
        seat.user_id, seat.ready, seat.piles = None, False, None
        seat.trustee = seat.away = False
    else:
        seat.gone = True
    game.table.revision += 1


def set_trustee(game: LiveGame, seat: Seat, on: bool) -> None:
    if seat.away != on:
        game.table.revision += 1
    if seat.trustee and not on:
        seat.timeouts = 0
    seat.trustee = seat.away = on
    seat.revision += 1


def replaceable_at(game: LiveGame, seat: Seat) -> datetime | None:
    """When the others may have a bot stand in for this seat, or None if they may not.

    It uses only public facts, so it does not reveal who can claim a discard.
    """
    table, state = game.table, game.state
    if seat.bot or table.ended_at:
        return None
    if table.started_at is None:
        if seat.free:
            return game.now
        if seat.rests:
            return None
        # Someone who is still reading the last game's result is called, and has time to come.
        return None if seat.ready else table.asked_at + timing.ABSENCE
    if seat.away or seat.gone or seat.rests:
        return None
    if _missed_its_turn(game, seat):
        return game.now
    waited_for = (seat.number == state.turn) != (state.phase == "claim")
    return table.asked_at + timing.ABSENCE if waited_for else None


def _missed_its_turn(game: LiveGame, seat: Seat) -> bool:
    for event in reversed(game.state.events):
        if isinstance(event, Action) and event.seat == seat.number and event.type != "pass":
            return event.auto == "timeout"
    return False


def stand_in(game: LiveGame, asker: Seat, number: int, bot: str) -> None:
    """Give a free seat to `bot` for good, or put an absent person's into 托管 until they return."""
    check_bot(bot)
    table, state = game.table, game.state
    if number >= len(table.seats):
        raise UnreadableError(Message("This table has no seat {n}.", n=number))
    seat = table.seats[number]
    since = replaceable_at(game, seat)
    if asker.gone or seat is asker or since is None or since > game.now:
        raise IllegalError(Message("A bot can only stand in for an empty seat or someone absent."))
    if table.started_at is None and seat.free:
        seat.bot = bot
        table.revision += 1
    elif state.phase == "claim" and not _missed_its_turn(game, seat):
        # A bot answers for every seat that still must, or the asker would learn who can claim.
        for other in table.dealt_in:
            if other is not asker and not other.answer and choices(state, other.number):
                let_bot_decide(game, other)
    else:
        seat.ready = True
        set_trustee(game, seat, True)


def next_table(game: LiveGame) -> str:
    """The id of the match's next game, which is dealt when the first player asks for it."""
    table = game.table
    if table.ended_at is None or table.match_id is None:
        raise IllegalError(Message("There is a next game only when a game of a match is over."))
    if table.next_id is None:
        following, deal = next_game_table(table, game.state.dealer)
        table.next_id = following.id
        table.revision += 1
        table.writes += 1
        store_table(game.session, following, [deal])
    return table.next_id
