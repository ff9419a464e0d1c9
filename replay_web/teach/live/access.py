"""Looking up a room for its teacher, for whoever leads it, or for a member. Others get 404."""

from typing import Annotated, NamedTuple

from flask import abort

from replay_web.platform.http.api import Lookup
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from replay_web.teach.live.members import visitor_member
from replay_web.teach.live.models import Member, Remote, Room


class Seat(NamedTuple):
    room: Room
    member: Member


def any_room(room_id: str) -> Room:
    """Its id is told only to those who have its code, and to the pupils of its class."""
    return db().get(Room, room_id) or abort(404)


def own_room(room_id: str) -> Room:
    room = any_room(room_id)
    return room if room.teacher_id == user_id() else abort(404)


def visitor_remote(room: Room) -> Remote | None:
    return db().get(Remote, (room.id, user_id()))


def leads(room: Room) -> bool:
    return room.teacher_id == user_id() or bool((remote := visitor_remote(room)) and remote.paired)


def led_room(room_id: str) -> Room:
    room = any_room(room_id)
    return room if leads(room) else abort(404)


def own_seat(room_id: str) -> Seat:
    room = any_room(room_id)
    return Seat(room, visitor_member(room) or abort(404))


AnyRoom = Annotated[Room, Lookup(any_room)]
OwnRoom = Annotated[Room, Lookup(own_room)]
LedRoom = Annotated[Room, Lookup(led_room)]
Seated = Annotated[Seat, Lookup(own_seat)]
