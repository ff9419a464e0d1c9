"""Starting one deal for everyone, sitting down to it, and seeing how it goes."""

from collections.abc import Mapping
from typing import Final, Literal

from flask import Blueprint, abort
from sqlalchemy import select

from replay_web.games.library import shown_title, visible_game
from replay_web.games.table import Outcome
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.models import Answer, Body, Created, Text
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.language import say
from replay_web.platform.storage.database import db
from replay_web.teach.classes import (
    DealComparison,
    Entrant,
    NewTask,
    choice_at_split,
    compare,
    describe_outcome,
    make_deal,
    table_of,
)
from replay_web.teach.live import deals, members, rooms
from replay_web.teach.live.access import LedRoom, Seated
from replay_web.teach.live.models import Activity, Room
from replay_web.ui.my_table import my_table
from schemas.events import Seat
from schemas.messages import Message
from tutorials.grading.task import check_seat

blueprint = Blueprint("live_deal", __name__)

_DEAL: Final = "/api/v1/live/<room_id>/deal"


class NewLiveDeal(Body):
    class_id: str | None = None
    game: str | None = None
    """The id of a game whose cards and rules are taken. By default, a fresh deal."""
    seat: Seat | None = None
    """By default the one that you had in the game, or else the dealer's."""
    bots: str = "beginner"
    help: bool = False


class LivePlayer(Answer):
    name: str | None
    """Null unless the leaderboard is on."""
    state: Literal["finished", "playing", "waiting"]


class LiveDeal(Answer):
    players: list[LivePlayer]
    comparison: DealComparison | None
    """Null while the room plays."""


class OwnLiveDeal(Answer):
    result: Text | None
    """Null if you have not sat down."""
    choice: Text | None
    """Yours, where the room split."""
    comparison: DealComparison | None


class LiveDealTable(Created):
    finished: bool


@blueprint.app_template_global()
def is_live_room(room_id: str | None) -> bool:
    return bool(room_id and db().get(Room, room_id))


@blueprint.app_template_global()
def is_in_live_room(room_id: str | None) -> bool:
    """Only a member is called back from a replay, whose address may have been passed on."""
    room = db().get(Room, room_id) if room_id else None
    return bool(room and members.visitor_member(room))


@blueprint.post("/api/v1/live/deals")
@rate_limit(30)
@endpoint(201, internal=True)
def deal_to_room(body: NewLiveDeal) -> Created:
    """Begin one deal for everyone in your room, which is opened if none is under way."""
    game = visible_game(body.game) if body.game is not None else None
    room = rooms.go_live(body.class_id)
    school_class = members.class_of(room)
    rules = ((school_class and table_of(school_class)) or my_table()).rules
    deal = make_deal(
        NewTask(kind="deal", record=body.game, rules=rules, bots=body.bots, help=body.help)
    )
    seat = game.seat if game and body.seat is None else body.seat
    if seat is not None:
        check_seat(seat, deal.rules)
        deal.seat = seat
    title = Message("One deal for everyone")
    if game:
        title = Message("One deal for everyone: {game}", game=shown_title(game))
    rooms.begin(room, "deal", body.game or "", title, deals.deal_content(deal, say(title)))
    return Created(id=room.id)


@blueprint.get(_DEAL)
@endpoint(internal=True)
def read_deal(room: LedRoom) -> LiveDeal:
    """Who has finished and, once the playing is over, how the games compare."""
    activity = _last_deal(room)
    games = deals.games_in(activity)
    players = [
        LivePlayer(name=each.name if room.leaderboard else None, state=_state(games.get(each.id)))
        for each in members.members_of(room)
    ]
    return LiveDeal(players=players, comparison=_comparison(activity, _entrants(room, games)))


@blueprint.get(f"{_DEAL}/own")
@endpoint(internal=True)
def read_own_deal(seat: Seated) -> OwnLiveDeal:
    """How your game went, beside the room's."""
    activity = _last_deal(seat.room)
    games = deals.games_in(activity)
    own, entrants = games.get(seat.member.id), _entrants(seat.room, games)
    comparison = _comparison(activity, entrants)
    deal = deals.deal_of(activity)
    return OwnLiveDeal(
        result=describe_outcome(own) if own else None,
        choice=choice_at_split(deal, entrants, own) if own and comparison else None,
        comparison=comparison,
    )


@blueprint.post(f"{_DEAL}/table")
@rate_limit(30)
@endpoint(internal=True)
def sit_at_deal(seat: Seated) -> LiveDealTable:
    """Your table. There is one for each member, whichever device asks."""
    rooms.lock(seat.room)
    game = deals.sit_down(seat.room, rooms.current(seat.room), seat.member)
    return LiveDealTable(id=game.table_id, finished=game.ended_at is not None)


def _last_deal(room: Room) -> Activity:
    """Even if the room has gone on, which a screen may not have heard yet."""
    query = select(Activity).filter_by(room_id=room.id, kind="deal")
    return db().scalar(query.order_by(Activity.number.desc()).limit(1)) or abort(404)


def _state(game: Outcome | None) -> Literal["finished", "playing", "waiting"]:
    return "waiting" if game is None else "finished" if game.ended_at else "playing"


def _entrants(room: Room, games: Mapping[str, Outcome]) -> list[Entrant]:
    sat = (each for each in members.members_of(room) if each.id in games)
    return [Entrant(each.name if room.leaderboard else None, games[each.id]) for each in sat]


def _comparison(activity: Activity, entrants: list[Entrant]) -> DealComparison | None:
    if activity.phase == "lobby" or deals.is_being_played(activity):
        return None
    return compare(deals.deal_of(activity), entrants)
