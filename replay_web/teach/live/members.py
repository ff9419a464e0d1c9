"""Who is in a room: the pupils of its class, who are known, and guests, who give a name."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import bindparam, func, select, update

from replay_web.platform.http.errors import RefusalError
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.database import db
from replay_web.teach.classes import Pupil, SchoolClass, enrol, visitor_pupils
from replay_web.teach.live.models import Member, Room
from schemas import limits
from schemas.errors import TooLargeError, UnreadableError
from schemas.messages import Message

_IN_ROOM: Final = select(Member).filter_by(room_id=bindparam("room"))
_AS_PUPIL: Final = _IN_ROOM.filter_by(pupil_id=bindparam("pupil"))
_AS_GUEST: Final = _IN_ROOM.filter_by(user_id=bindparam("user"), pupil_id=None).order_by(
    Member.created_at
)
_COUNT: Final = select(func.count()).where(Member.room_id == bindparam("room"))


def members_of(room: Room) -> Sequence[Member]:
    return db().scalars(_IN_ROOM.order_by(Member.created_at), {"room": room.id}).all()


def count_members(room: Room) -> int:
    return db().execute(_COUNT, {"room": room.id}).scalar_one()


def class_of(room: Room) -> SchoolClass | None:
    return db().get(SchoolClass, room.class_id) if room.class_id else None


def visitor_as_pupil(room: Room) -> Pupil | None:
    """In the room's class."""
    pupils = visitor_pupils() if room.class_id else ()
    return next((pupil for pupil in pupils if pupil.class_id == room.class_id), None)


def known_pupil(room: Room) -> Pupil | None:
    """In the room's class or, while it has none, in any class of its teacher."""
    if room.class_id:
        return visitor_as_pupil(room)
    taught = (each for each in visitor_pupils() if each.school_class.teacher_id == room.teacher_id)
    return next(taught, None)


def visitor_member(room: Room) -> Member | None:
    pupil = visitor_as_pupil(room)
    return db().scalar(_AS_PUPIL, {"room": room.id, "pupil": pupil.id}) if pupil else _guest(room)


def _guest(room: Room) -> Member | None:
    return db().scalar(_AS_GUEST, {"room": room.id, "user": user_id()})


def join(room: Room, name: str | None, enrolling: bool) -> Member:
    """The room must be locked. With `enrolling`, a stranger also joins its class."""
    pupil = known_pupil(room)
    if pupil:
        room.class_id = pupil.class_id
    if member := visitor_member(room):
        return member
    if pupil is None and name and enrolling and (school_class := class_of(room)):
        pupil = enrol(school_class, name)
    if pupil and (member := _guest(room)):
        member.pupil_id, member.name = pupil.id, pupil.name
        return member
    others = members_of(room)
    if len(others) >= limits.CLASS_PUPILS:
        raise TooLargeError(Message("A class holds at most {n} pupils.", n=limits.CLASS_PUPILS))
    name = pupil.name if pupil else name
    if name is None:
        raise UnreadableError(Message("A name is needed."))
    if pupil is None and any(other.name == name for other in others):
        message = Message("“{name}” is here already. Add something to your name.", name=name)
        raise RefusalError(409, "name_taken", message)
    member = Member(room_id=room.id, user_id=me().id, pupil_id=pupil and pupil.id, name=name)
    db().add(member)
    db().flush()
    return member


def change_class(room: Room, class_id: str | None) -> None:
    """Everyone becomes a guest, until their phone finds that they are a pupil of the new class."""
    room.class_id = class_id
    db().execute(update(Member).filter_by(room_id=room.id).values(pupil_id=None))
