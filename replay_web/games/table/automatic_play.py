"""Moves that need no request: draws, bots' moves, queued answers to a discard, and timeouts."""

from datetime import datetime
from random import Random
from typing import Literal

from recorder.bots import load_bot
from recorder.game.engine import due
from recorder.game.legality import choices
from replay_web.games.table import timing
from replay_web.games.table.downtime import clocks_suspended
from replay_web.games.table.event_log import EVENT, event_line
from replay_web.games.table.hand_piles import Piles, timeout_discard
from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.models import STAND_IN_BOT, Seat
from schemas.events import Action, Discard, Pass


def advance(game: LiveGame) -> None:
    """Start the game if all are seated, then play until a person or a delay must be waited for."""
    table = game.table
    if table.started_at is None and table.can_begin:
        table.started_at = table.asked_at = game.now
        table.revision += 1
    wake_at: datetime | None = game.now
    while game.playing and wake_at == game.now:
        wake_at = _step(game)
    wake_at = wake_at if game.playing else None
    # Even an equal value would cost every reader a flush.
    if table.wake_at != wake_at:
        table.wake_at = wake_at


def _step(game: LiveGame) -> datetime | None:
    """Make the next automatic move if it is due, and return when to try again.

    That is `game.now` after a move, and None when a person has unlimited time to decide.
    """
    table, state = game.table, game.state
    claiming = state.phase == "claim"
    if claiming and (end := table.asked_at + timing.claim_pause(table)) > game.now:
        return _answer_for_bots(game, end)
    if event := due(state):
        game.append(event)
        return game.now
    assert state.actor is not None
    seat = table.seats[state.actor]
    if seat.answer:
        game.append(EVENT.validate_json(seat.answer))
    elif seat.trustee or not seat.has_person:
        if not claiming and (end := table.asked_at + timing.bot_delay(table, seat)) > game.now:
            return end
        let_bot_decide(game, seat)
    elif not table.timers:
        return None
    elif (end := table.asked_at + timing.time_limit(state.phase) + timing.GRACE) > game.now:
        return end
    elif clocks_suspended(game.session):
        return game.now + timing.GRACE
    else:
        _time_out(game, seat)
    return game.now


def _answer_for_bots(game: LiveGame, pause_end: datetime) -> datetime:
    """Queue the bots' answers to a discard halfway through its pause, and say when to go on.

    Only a bot that can claim has to think, so thinking at the pause's end would make that end late.
    """
    bots = [seat for seat in game.table.dealt_in if not seat.has_person and not seat.answer]
    if bots and (halfway := pause_end - timing.CLAIM_PAUSE / 2) > game.now:
        return halfway
    for seat in bots:
        if choices(game.state, seat.number):
            let_bot_decide(game, seat)
    return pause_end


def decide(game: LiveGame, seat: Seat, action: Action, piles: Piles | None = None) -> None:
    """Make a legal decision. An answer to a discard is queued until the rules ask that seat."""
    if game.state.phase == "claim":
        seat.answer = event_line(action)
        seat.answers += 1
        seat.revision += 1
    else:
        seat.away = seat.trustee
        game.append(action, piles)


def let_bot_decide(game: LiveGame, seat: Seat) -> None:
    table = game.table
    # Seeded by the position, so that bots repeat their moves with the same seed or a take-back.
    source = table.bot_seed or (table.id if table.seed is None else f"{table.seed} {table.game}")
    chance = Random(f"table {source} {seat.number} {len(game.lines)}")
    action = load_bot(seat.bot or STAND_IN_BOT)(game.view(seat), chance)
    if seat.bot is None:
        action, seat.stood_in = _marked_automatic(action, "trustee"), True
    decide(game, seat, action)


def _time_out(game: LiveGame, seat: Seat) -> None:
    action: Action = Pass(seat=seat.number)
    if game.state.phase == "turn":
        allowed = {each.card for each in choices(game.state, seat.number) if each.type == "discard"}
        card = timeout_discard(seat.piles, game.state.cards[seat.number], allowed)
        action = Discard(seat=seat.number, card=card)
    # No 请统 counts. If only one with something to declare did, an early 托管 would give it away.
    if game.state.phase != "qing_tong":
        seat.timeouts += 1
        seat.trustee = seat.timeouts >= timing.TIMEOUTS_TO_TRUSTEE
    decide(game, seat, _marked_automatic(action, "timeout"))


def _marked_automatic(action: Action, why: Literal["timeout", "trustee"]) -> Action:
    return action.model_copy(update={"auto": why})
