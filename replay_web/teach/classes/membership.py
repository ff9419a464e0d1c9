"""Joining, rejoining and leaving a class, and giving the class's deck to its current pupils."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import ColumnElement, delete, func, select, update

from replay_web.learn.lessons import origins_of
from replay_web.learn.trainer import drill_origins
from replay_web.platform.codes import PERSONAL_DIGITS, look_up, new_code
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.identity.visitor import me
from replay_web.platform.storage.columns import new_id, now
from replay_web.platform.storage.database import db, insert_new
from replay_web.teach.classes.access import last_stays, lock, stays_of
from replay_web.teach.classes.models import Pupil, SchoolClass, Stay
from replay_web.teach.classes.turns import take_turn
from replay_web.tools.decks import give_deck, take_back_deck
from schemas import limits
from schemas.errors import TooLargeError
from schemas.messages import Message


def class_with_code(typed: str) -> SchoolClass:
    found = look_up(typed, lambda code: db().scalar(select(SchoolClass).filter_by(code=code)))
    if found is None:
        message = Message("No class has this code. Check it with your teacher.")
        raise RefusalError(404, "not_found", message)
    return found


def join(school_class: SchoolClass, name: str) -> Pupil:
    """Enrol the visitor as a new pupil, unless they already attend under this name."""
    lock(school_class)
    last = last_stays().get(school_class.id)
    if last and last.until is None and last.pupil.name == name:
        return last.pupil
    if not school_class.open:
        message = Message("This class takes no new pupils now. Ask your teacher to open it.")
        raise RefusalError(409, "class_closed", message)
    size = select(func.count()).where(Pupil.class_id == school_class.id)
    if db().execute(size).scalar_one() >= limits.CLASS_PUPILS:
        raise TooLargeError(Message("A class holds at most {n} pupils.", n=limits.CLASS_PUPILS))
    columns = {
        "id": new_id(),
        "class_id": school_class.id,
        "name": name,
        "code": new_code(db(), Pupil.code, PERSONAL_DIGITS),
    }
    if not insert_new(db(), Pupil, **columns):
        message = Message(
            "“{name}” is in this class already. If that is you, come back with your personal "
            "code; if not, add something to your name.",
            name=name,
        )
        raise RefusalError(409, "name_taken", message)
    pupil = db().get_one(Pupil, columns["id"])
    # On a device that another pupil has used, the earlier work is theirs.
    alone = last is None and all(name in stay.names for stay in stays_of(db(), me().id))
    _start_stay(pupil, last, with_earlier_work=alone)
    return pupil


def rejoin(typed: str) -> Pupil:
    """Make the visitor the pupil who has this personal code. Their user id does not change."""
    pupil = look_up(typed, lambda code: db().scalar(select(Pupil).filter_by(code=code)))
    if pupil is None:
        message = Message(
            "No pupil has this personal code. If yours is lost, your teacher can make a new one."
        )
        raise RefusalError(404, "not_found", message)
    last = last_stays().get(pupil.class_id)
    if last and last.pupil_id == pupil.id and (last.until is None or last.reset):
        # What they did after a reset, perhaps without knowing of it, is still theirs.
        ended = update(Stay).filter_by(user_id=last.user_id, pupil_id=pupil.id, until=last.until)
        db().execute(ended.values(until=None, reset=False))
        _sync_deck_access(pupil.school_class.deck_id, [last.user_id])
        take_turn(pupil, last)
    else:
        _start_stay(pupil, last, with_earlier_work=False)
    return pupil


def leave(school_class: SchoolClass) -> None:
    """End the visitor's stay. The pupil and their work remain."""
    _end_stays(school_class, Stay.user_id == me().id)


def hand_device_on(stay: Stay) -> None:
    """A classmate takes over this pupil's device, so the pupil leaves every class on it."""
    for each in stays_of(db(), stay.user_id):
        if each.pupil_id and each.until is None and each.names & stay.names:
            _end_stays(each.pupil.school_class, Stay.id == each.id)


def reset_code(pupil: Pupil) -> None:
    """The old code stops working, and so does every device that it let in."""
    pupil.code = new_code(db(), Pupil.code, PERSONAL_DIGITS)
    _end_stays(pupil.school_class, Stay.pupil_id == pupil.id, reset=True)


def rename(pupil: Pupil, name: str) -> None:
    if any(other.name == name and other is not pupil for other in pupil.school_class.pupils):
        message = Message("Another pupil is called “{name}”.", name=name)
        raise RefusalError(409, "name_taken", message)
    pupil.name = name


def remove(pupil: Pupil) -> None:
    _end_stays(pupil.school_class, Stay.pupil_id == pupil.id)
    db().execute(delete(Pupil).filter_by(id=pupil.id))


def set_deck(school_class: SchoolClass, deck_id: str | None) -> None:
    """Give every pupil this deck, in place of the class's last."""
    before, school_class.deck_id = school_class.deck_id, deck_id
    users = db().scalars(select(Stay.user_id).where(_current_stays(school_class))).all()
    for deck in (before, deck_id):
        _sync_deck_access(deck, users)


def add_stays(pupil: Pupil, user_id: str, since: datetime | None) -> None:
    """Count the user's work from `since` as this pupil's."""
    db().add_all(
        Stay(pupil_id=pupil.id, name=pupil.name, user_id=user_id, origin=origin, since=since)
        for origin in origins_of(db(), user_id) | drill_origins(user_id)
    )


def _start_stay(pupil: Pupil, last: Stay | None, with_earlier_work: bool) -> None:
    """`last` is the visitor's latest stay in the pupil's class."""
    if last and last.pupil_id != pupil.id:
        hand_device_on(last)
    leave(pupil.school_class)
    add_stays(pupil, me().id, since=None if with_earlier_work else now())
    _sync_deck_access(pupil.school_class.deck_id, [me().id])
    take_turn(pupil, last)


def _current_stays(school_class: SchoolClass) -> ColumnElement[bool]:
    pupils = select(Pupil.id).filter_by(class_id=school_class.id)
    return Stay.until.is_(None) & Stay.pupil_id.in_(pupils)


def _end_stays(school_class: SchoolClass, whose: ColumnElement[bool], reset: bool = False) -> None:
    ending = (
        update(Stay).where(_current_stays(school_class), whose).values(until=now(), reset=reset)
    )
    _sync_deck_access(school_class.deck_id, db().scalars(ending.returning(Stay.user_id)).all())


def _sync_deck_access(deck_id: str | None, user_ids: Iterable[str]) -> None:
    """Give or take back the deck: a user has it while any class that they attend uses it."""
    if deck_id is None:
        return
    query = select(Stay.user_id).join(Pupil).join(SchoolClass)
    entitled = set(db().scalars(query.where(SchoolClass.deck_id == deck_id, Stay.until.is_(None))))
    for user_id in user_ids:
        (give_deck if user_id in entitled else take_back_deck)(deck_id, user_id)
