"""A person's own moves: making one, and taking one back."""

from typing import Annotated

from pydantic import BaseModel, Field

from recorder.game.legality import choices, objection
from recorder.review import same_action
from replay_web.games.table.automatic_play import decide
from replay_web.games.table.event_log import position
from replay_web.games.table.hand_piles import Piles, put_back
from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.models import Seat
from replay_web.games.table.seating import set_trustee
from replay_web.platform.http.errors import RefusalError
from schemas.errors import IllegalError, UnreadableError
from schemas.events import Action, Win
from schemas.messages import Message
from schemas.reading import Json, validate


class _ParsedAction(BaseModel):
    action: Annotated[Action, Field(discriminator="type")]


def available_actions(game: LiveGame, seat: Seat | None) -> list[Action]:
    """What the person may do now. The other seats may all answer a discard at once."""
    if seat is None or seat.gone or seat.answer or not game.playing:
        return []
    return choices(game.state, seat.number)


def check_version(game: LiveGame, seat: Seat, version: int) -> None:
    if version != game.version(seat):
        raise RefusalError(409, "stale", Message("The game has moved on since you last saw it."))


def legal_action(game: LiveGame, seat: Seat, sent: Json) -> Action:
    """The available action that `sent` names. It may omit `seat`, and a win's `hu` and `points`."""
    actions = available_actions(game, seat)
    if not actions:
        raise IllegalError(Message("You have nothing to decide just now."))
    known = {"seat": seat.number}
    if sent.get("type") == "win":
        win = next((action for action in actions if isinstance(action, Win)), None)
        known |= {"hu": win.hu if win else 0, "points": win.points if win else 0}
    try:
        meant = validate(_ParsedAction, {"action": known | sent}).action
    except UnreadableError as error:
        raise IllegalError(error.message) from None
    if meant.seat != seat.number:
        raise IllegalError(Message("You can only play your own cards."))
    if fault := objection(game.state, meant):
        raise IllegalError(fault)
    return next(action for action in actions if same_action(action, meant))


def play(game: LiveGame, seat: Seat, action: Action, piles: Piles | None) -> None:
    """Make a legal move, which also ends 托管. `piles` are the hand as a discard leaves it."""
    seat.cleared = False
    if seat.trustee:
        # The others learn of it with this seat's next public move.
        seat.trustee, seat.timeouts = False, 0
    ms = max(0, round((game.now - game.table.asked_at).total_seconds() * 1000))
    decide(
        game,
        seat,
        action.model_copy(update={"ms": ms}),
        piles if action.type == "discard" else None,
    )


def last_decision(game: LiveGame, seat: Seat, skip_idle: bool) -> int | None:
    """The number of the event that a take-back would undo.

    Our page passes a 请统 with nothing to declare by itself, and so has those skipped.
    """
    events = game.state.events
    for number in range(len(events) - 1, game.table.given - 1, -1):
        is_own = isinstance(event := events[number], Action) and event.seat == seat.number
        if is_own and not (skip_idle and _is_idle_pass(game, seat, number)):
            return number
    return None


def _is_idle_pass(game: LiveGame, seat: Seat, number: int) -> bool:
    if game.state.events[number].type != "pass":
        return False
    before = position(game.rules, game.lines[:number])
    return before.phase == "qing_tong" and len(choices(before, seat.number)) == 1


def take_back(game: LiveGame, seat: Seat, skip_idle: bool) -> None:
    number = last_decision(game, seat, skip_idle)
    if number is None:
        raise IllegalError(Message("You have made no move to take back."))
    set_trustee(game, seat, False)
    if seat.piles and (around := seat.past_piles.get(str(number))):
        before, after = around
        seat.piles = put_back(seat.piles, before, after)
    seat.past_piles = {key: move for key, move in seat.past_piles.items() if int(key) < number}
    game.rewind(number)
    game.table.count_help("take_backs")
