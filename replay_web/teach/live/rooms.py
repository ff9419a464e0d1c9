"""Opening and finding a room, beginning an activity in it, and telling its screens of a change."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any, Final

from flask import abort
from sqlalchemy import Connection, bindparam, delete, select, update
from sqlalchemy.orm import Session

from replay_web.platform.codes import new_code
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.identity.models import lock_user
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.batches import delete_in_batches
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.teach.classes import check_room_for_task, own_class, own_classes
from replay_web.teach.live.models import Activity, ActivityKind, Question, Room
from replay_web.teach.live.questions import NO_LONGER_OPEN, close_all
from replay_web.teach.live.wording import in_both_languages
from schemas import limits
from schemas.errors import TooLargeError
from schemas.messages import Message

#: A room that the teacher has left alone for this long is taken to be over: going live opens
#: another, and its members' lessons are no longer held back.
IDLE: Final = timedelta(minutes=45)
_CODE_LASTS: Final = timedelta(hours=12)
_ROOM_LASTS: Final = timedelta(days=30)
_ROOMS_KEPT: Final = 30
_MOST_ACTIVITIES: Final = 50

_CURRENT: Final = (
    select(Activity).filter_by(room_id=bindparam("room")).order_by(Activity.number.desc()).limit(1)
)
_ROOMS: Final = Room.id.in_(bindparam("rooms", expanding=True))
_VERSIONS: Final = select(Room.id, Room.version).where(_ROOMS)
_PULSES: Final = select(Room.id, Room.pulse).where(_ROOMS)


def own_rooms() -> list[Room]:
    """The last led first."""
    query = select(Room).filter_by(teacher_id=user_id()).order_by(Room.led_at.desc())
    return list(db().scalars(query))


def is_ended(room: Room) -> bool:
    return room.code is None or now() - room.led_at > _CODE_LASTS


def is_under_way(room: Room) -> bool:
    return room.code is not None and now() - room.led_at < IDLE


def go_live(class_id: str | None = None) -> Room:
    """The visitor's room that is under way, or else a new one. Follow it with `begin`."""
    if class_id:
        check_room_for_task(own_class(class_id))
    lock_user(db(), me())
    rooms = own_rooms()
    for room in rooms:
        if is_under_way(room) and class_id in (None, room.class_id):
            return room
    if old := [room.id for room in rooms[_ROOMS_KEPT - 1 :]]:
        db().execute(delete(Room).where(Room.id.in_(old)))
    if class_id is None and len(classes := own_classes()) == 1:
        check_room_for_task(classes[0])
        class_id = classes[0].id
    room = Room(teacher_id=me().id, class_id=class_id, code=new_code(db(), Room.code))
    db().add(room)
    db().flush()
    return room


def room_with_code(code: str) -> Room | None:
    room = db().scalar(select(Room).filter_by(code=code))
    return None if room is None or is_ended(room) else room


def room_of_class(class_id: str) -> Room | None:
    """The one that is under way."""
    rooms = select(Room).filter_by(class_id=class_id).order_by(Room.led_at.desc())
    room = db().scalar(rooms.limit(1))
    return room if room and is_under_way(room) else None


def latest(room: Room) -> Activity | None:
    """None only for a room that is being opened."""
    return db().scalar(_CURRENT, {"room": room.id})


def current(room: Room) -> Activity:
    return latest(room) or abort(404)


def begin(
    room: Room,
    kind: ActivityKind,
    subject: str,
    title: Message | str,
    content: dict[str, Any],
    place: int = 0,
    seat: int = 0,
) -> Activity:
    """End what the room was doing, and put it in the lobby of this."""
    lock(room)
    last = latest(room)
    if last and last.number >= _MOST_ACTIVITIES:
        raise TooLargeError(Message("This live class is full. End it, and go live again."))
    if last:
        close_all(room, last)
        last.phase = "over"
    activity = Activity(
        room_id=room.id,
        number=last.number + 1 if last else 1,
        kind=kind,
        subject=subject,
        title=in_both_languages(title, limits.TITLE_CHARACTERS),
        content=content,
        place=place,
        seat=seat,
    )
    db().add(activity)
    room.seconds = 0
    announce(room)
    db().flush()
    return activity


def lock(room: Room) -> None:
    """Wait for any other write to the room. Read its activity and questions only after this."""
    _wait_for(room)
    if is_ended(room):
        raise RefusalError(409, "ended", Message("This live class has ended."))


def lock_after_grading(room: Room, activity: Activity, question: Question) -> Question:
    """Lock the room for an answer that came while the question was open, and read that afresh.

    The answer counts however long the coach took, so the question may be closed by now.
    """
    _wait_for(room)
    db().expire(activity)
    found = db().get(Question, question.id, populate_existing=True)
    if found is None:
        raise RefusalError(409, "closed", NO_LONGER_OPEN)
    return found


def _wait_for(room: Room) -> None:
    db().flush()
    db().execute(update(Room).filter_by(id=room.id).values(pulse=Room.pulse))
    db().refresh(room)


def announce(room: Room) -> None:
    """The teacher has changed what every screen shows. The room must be locked."""
    room.led_at = now()
    update_screens(room)


def update_screens(room: Room) -> None:
    """What the phones and the projector show has changed. The room must be locked."""
    room.version += 1
    nudge(room)


def nudge(room: Room) -> None:
    """Only what the projector shows has changed. The room must be locked."""
    room.pulse += 1


def versions(connection: Connection, ids: Collection[str]) -> Mapping[str, int]:
    return dict(connection.execute(_VERSIONS, {"rooms": list(ids)}).all())


def pulses(connection: Connection, ids: Collection[str]) -> Mapping[str, int]:
    return dict(connection.execute(_PULSES, {"rooms": list(ids)}).all())


def delete_old_rooms(session: Session) -> None:
    delete_in_batches(session, Room, Room.led_at < now() - _ROOM_LASTS)
