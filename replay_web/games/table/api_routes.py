"""The table's API. docs/bots.md shows how to play through it."""

from typing import Annotated, Any

from flask import Blueprint, request
from pydantic import BaseModel, Field, StringConstraints

from recorder.game.view import view
from replay_web.games.library import visible_game
from replay_web.games.table import advice, moves, seating
from replay_web.games.table.access import is_unchanged, own_seat, revision, visit
from replay_web.games.table.arrangement import SentPiles, arranged, fit
from replay_web.games.table.branching import Parent, open_branch
from replay_web.games.table.codes import is_code_of
from replay_web.games.table.flow import STAND_IN
from replay_web.games.table.models import Table, Watcher
from replay_web.games.table.opening import TableOptions, open_table
from replay_web.games.table.showing import show
from replay_web.games.table.sitting import Sitting
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.database import db, insert_new
from schemas import limits
from schemas.events import Seat
from schemas.reading import Json

blueprint = Blueprint("table_api", __name__)

_TABLE = "/api/v1/tables/<table_id>"
_UNCHANGED = "", 204

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_CHARACTERS)]


class Opening(TableOptions):
    name: Name | None = None
    parent: Parent | None = None


class Joining(BaseModel):
    code: str = Field("", max_length=limits.NAME_CHARACTERS)
    name: Name | None = None
    watch: bool = False


class Versioned(BaseModel):
    version: int = Field(strict=True)


class Move(Versioned):
    action: dict[str, Any]
    #: The piles without a discarded card, which says which of two equal cards it was.
    piles: SentPiles | None = None
    #: Whether to be warned of a grave mistake instead of making it.
    warn: bool = False


class SeatChange(BaseModel):
    piles: SentPiles | None = None
    arrange: bool = False
    trustee: bool | None = None
    help: bool | None = None


class StandIn(BaseModel):
    seat: Seat
    bot: str = STAND_IN


class Question(BaseModel):
    ask: advice.Kind


def _shown(sitting: Sitting) -> Json:
    since = request.args.get("since", type=int)
    return show(sitting, sitting.table.seat_of(user_id()), since and max(since, 0))


def _take_name(name: str | None) -> str:
    """The visitor's id. Their row is committed first, so that losing a race does not undo it."""
    user = me()
    user.name = name or user.name
    db().commit()
    return user.id


@blueprint.post("/api/v1/tables")
@rate_limit(120)
def create() -> tuple[Json, int]:
    body = json_body(Opening)
    if body.parent:
        game = visible_game(body.parent.record)
        table = open_branch(db(), _take_name(body.name), game, body.parent, body)
    else:
        table = open_table(db(), _take_name(body.name), body)
    return {"id": table.id, "code": table.code}, 201


@blueprint.get(_TABLE)
def look(table_id: str) -> Json | tuple[str, int]:
    known = request.args.get("revision", type=int)
    if known is not None and is_unchanged(table_id, known):
        return _UNCHANGED
    sitting, _ = visit(table_id, lambda sitting: None)
    # What was due may have been secret, and then the answer must be the same as if nothing were.
    if revision(sitting.table, sitting.table.seat_of(user_id())) == known:
        return _UNCHANGED
    return _shown(sitting)


@blueprint.post(f"{_TABLE}/actions")
def act(table_id: str) -> Json:
    body = json_body(Move)

    def change(sitting: Sitting) -> Json | None:
        seat = own_seat(sitting)
        moves.check_version(sitting, seat, body.version)
        action = moves.legal_action(sitting, seat, body.action)
        if body.warn and (warning := advice.warn(sitting, seat, action)):
            return warning
        if body.piles and action.type == "discard":
            seat.piles = body.piles
        moves.play(sitting, seat, action)
        return None

    sitting, warning = visit(table_id, change)
    return _shown(sitting) | ({"warning": warning} if warning else {})


@blueprint.patch(f"{_TABLE}/seat")
@rate_limit(600)
def change_seat(table_id: str) -> Json:
    body = json_body(SeatChange)

    def change(sitting: Sitting) -> None:
        seat = own_seat(sitting)
        if not sitting.playing:
            return
        piles = arranged(view(sitting.state, seat.number)) if body.arrange else body.piles
        if piles:
            seat.piles = fit(piles, sitting.state.cards[seat.number])
            seat.revision += 1
        if body.trustee is not None:
            seating.set_trustee(sitting, seat, body.trustee)
        if body.help is not None:
            advice.switch_help(sitting, seat, body.help)

    return _shown(visit(table_id, change)[0])


@blueprint.post(f"{_TABLE}/join")
@rate_limit(60)
def join(table_id: str) -> Json:
    body = json_body(Joining)
    user = _take_name(body.name)

    def change(sitting: Sitting) -> None:
        if body.watch:
            insert_new(db(), Watcher, code=sitting.table.code, user_id=user)
        else:
            seating.sit_down(sitting, user)

    def admits(table: Table) -> bool:
        return is_code_of(table, body.code) or table.seat_of(user) is not None

    visit(table_id, change, admits)
    return _shown(visit(table_id, lambda sitting: None)[0])


@blueprint.post(f"{_TABLE}/leave")
def leave(table_id: str) -> Json:
    def change(sitting: Sitting) -> None:
        seating.leave(sitting, own_seat(sitting))

    sitting, _ = visit(table_id, change)
    following = sitting.table.next_id and db().get(Table, sitting.table.next_id)
    if following and following.seat_of(user_id()):
        visit(following.id, change)
    return _shown(sitting)


@blueprint.post(f"{_TABLE}/stand-in")
def stand_in(table_id: str) -> Json:
    body = json_body(StandIn)

    def change(sitting: Sitting) -> None:
        seating.stand_in(sitting, own_seat(sitting), sitting.table.seats[body.seat], body.bot)

    return _shown(visit(table_id, change)[0])


@blueprint.post(f"{_TABLE}/next")
@rate_limit(120)
def next_game(table_id: str) -> Json:
    def deal(sitting: Sitting) -> str:
        own_seat(sitting)
        return seating.next_table(sitting)

    _, next_id = visit(table_id, deal)
    visit(next_id, lambda sitting: seating.sit_down(sitting, user_id()), lambda table: True)
    return {"id": next_id}


@blueprint.post(f"{_TABLE}/help")
@rate_limit(60)
def ask(table_id: str) -> Json:
    body = json_body(Question)
    return visit(table_id, lambda sitting: advice.answer(sitting, own_seat(sitting), body.ask))[1]


@blueprint.post(f"{_TABLE}/take-back")
@rate_limit(120)
def take_back(table_id: str) -> Json:
    body = json_body(Versioned)

    def change(sitting: Sitting) -> None:
        seat = own_seat(sitting)
        advice.check_help(sitting, seat)
        moves.check_version(sitting, seat, body.version)
        moves.take_back(sitting, seat)

    return _shown(visit(table_id, change)[0])
