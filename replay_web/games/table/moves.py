"""A person's own moves: making one, and taking one back."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from recorder.game.legality import choices, objection
from recorder.review import same_action
from replay_web.games.table.flow import decide
from replay_web.games.table.models import Seat
from replay_web.games.table.seating import set_trustee
from replay_web.games.table.sitting import Sitting
from replay_web.platform.http.errors import RefusalError
from schemas.errors import IllegalError, UnreadableError
from schemas.events import Action, Win
from schemas.messages import Message
from schemas.reading import validate


class _Sent(BaseModel):
    action: Annotated[Action, Field(discriminator="type")]


def open_actions(sitting: Sitting, seat: Seat | None) -> list[Action]:
    """What the person may do now. Both seats may answer a discard at once."""
    if seat is None or seat.gone or seat.answer or not sitting.playing:
        return []
    return choices(sitting.state, seat.number)


def check_version(sitting: Sitting, seat: Seat, version: int) -> None:
    if version != sitting.version(seat):
        raise RefusalError(409, "stale", Message("The game has moved on since you last saw it."))


def legal_action(sitting: Sitting, seat: Seat, sent: dict[str, Any]) -> Action:
    """The open action that was meant. Its seat, and a win's count, may be left out."""
    actions = open_actions(sitting, seat)
    if not actions:
        raise IllegalError(Message("You have nothing to decide just now."))
    known = {"seat": seat.number}
    if sent.get("type") == "win":
        win = next((action for action in actions if isinstance(action, Win)), None)
        known |= {"hu": win.hu if win else 0, "points": win.points if win else 0}
    try:
        meant = validate(_Sent, {"action": known | sent}).action
    except UnreadableError as error:
        raise IllegalError(error.message) from None
    if meant.seat != seat.number:
        raise IllegalError(Message("You can only play seat {seat}.", seat=seat.number))
    if fault := objection(sitting.state, meant):
        raise IllegalError(fault)
    return next(action for action in actions if same_action(action, meant))


def play(sitting: Sitting, seat: Seat, action: Action) -> None:
    """Make a legal move, which also ends 托管."""
    if seat.trustee:
        # The others learn of it with this seat's next public move.
        seat.trustee, seat.timeouts = False, 0
    ms = max(0, round((sitting.now - sitting.table.asked_at).total_seconds() * 1000))
    decide(sitting, seat, action.model_copy(update={"ms": ms}))


def last_decision(sitting: Sitting, seat: Seat) -> int | None:
    """The number of the event that a take-back would undo."""
    events = sitting.state.events
    for number in range(len(events) - 1, sitting.table.given - 1, -1):
        if isinstance(event := events[number], Action) and event.seat == seat.number:
            return number
    return None


def take_back(sitting: Sitting, seat: Seat) -> None:
    number = last_decision(sitting, seat)
    if number is None:
        raise IllegalError(Message("You have made no move to take back."))
    set_trustee(sitting, seat, False)
    sitting.cut(number)
    sitting.table.note_help("take_backs")
