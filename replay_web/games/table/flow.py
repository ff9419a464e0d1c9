"""What happens by itself: draws, bots' moves, answers to a discard in their order, and timeouts."""

from datetime import datetime
from random import Random
from typing import Final, Literal

from recorder.bots import load_bot
from recorder.game.engine import due
from recorder.game.view import view
from replay_web.games.table import timing
from replay_web.games.table.arrangement import rightmost
from replay_web.games.table.log import EVENT, line_of
from replay_web.games.table.models import Seat
from replay_web.games.table.outage import in_outage
from replay_web.games.table.sitting import Sitting
from schemas.events import Action, Discard, Pass

#: The bot that plays for a person.
STAND_IN: Final = "greedy"


def advance(sitting: Sitting) -> None:
    """Play on until a person must decide or a pause has yet to pass."""
    table = sitting.table
    if table.started_at is None and all(seat.bot or seat.ready for seat in table.seats):
        table.started_at = table.asked_at = sitting.now
        table.revision += 1
    wake_at: datetime | None = sitting.now
    while sitting.playing and wake_at == sitting.now:
        wake_at = _step(sitting)
    table.wake_at = wake_at if sitting.playing else None


def _step(sitting: Sitting) -> datetime | None:
    """Do the next thing, if its time has come. Returns when to look again: now, if it was done."""
    table, state = sitting.table, sitting.state
    claiming = state.phase == "claim"
    if claiming and (end := table.asked_at + timing.pause(table)) > sitting.now:
        return end
    if event := due(state):
        sitting.write(event)
        return sitting.now
    assert state.actor is not None
    seat = table.seats[state.actor]
    if seat.answer:
        sitting.write(EVENT.validate_json(seat.answer))
    elif seat.trustee or not seat.has_person:
        if not claiming and (end := table.asked_at + timing.beat(table, seat)) > sitting.now:
            return end
        let_bot_decide(sitting, seat)
    elif not table.timers:
        return None
    elif (end := table.asked_at + timing.limit(state.phase) + timing.GRACE) > sitting.now:
        return end
    elif in_outage():
        return sitting.now + timing.GRACE
    else:
        _time_out(sitting, seat)
    return sitting.now


def decide(sitting: Sitting, seat: Seat, action: Action) -> None:
    """Make a legal decision. An answer to a discard is kept until its seat is heard."""
    if sitting.state.phase == "claim":
        seat.answer = line_of(action)
        seat.answers += 1
        seat.revision += 1
    else:
        seat.away = seat.trustee
        sitting.write(action)


def let_bot_decide(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    # By the position, so that a seed's game, or one that was taken back, goes the same way again.
    source = table.id if table.seed is None else f"{table.seed} {table.game}"
    chance = Random(f"table {source} {seat.number} {len(sitting.lines)}")
    action = load_bot(seat.bot or STAND_IN)(view(sitting.state, seat.number), chance)
    if seat.bot is None:
        action, seat.stood_in = _made_for(action, "trustee"), True
    decide(sitting, seat, action)


def _time_out(sitting: Sitting, seat: Seat) -> None:
    action: Action = Pass(seat=seat.number)
    if sitting.state.phase == "turn":
        card = rightmost(seat.piles, sitting.state.cards[seat.number])
        action = Discard(seat=seat.number, card=card)
    seat.timeouts += 1
    seat.trustee = seat.timeouts >= timing.TIMEOUTS_TO_TRUSTEE
    decide(sitting, seat, _made_for(action, "timeout"))


def _made_for(action: Action, why: Literal["timeout", "trustee"]) -> Action:
    return action.model_copy(update={"auto": why})
