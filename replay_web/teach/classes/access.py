"""Looking up a class for its teacher or one of its pupils. Anybody else gets 404."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from flask import abort
from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from replay_web.platform.http.api import Lookup
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from replay_web.teach.classes.models import Pupil, SchoolClass, Stay, Task

PupilOrTask = TypeVar("PupilOrTask", Pupil, Task)

STAYS = (
    select(Stay)
    .filter_by(user_id=bindparam("user_id"))
    .order_by(Stay.until.is_(None), Stay.until, Stay.created_at)
)


def own_classes() -> list[SchoolClass]:
    """The classes that the visitor teaches, newest first."""
    query = select(SchoolClass).filter_by(teacher_id=user_id())
    return list(db().scalars(query.order_by(SchoolClass.created_at.desc())))


def own_class(class_id: str) -> SchoolClass:
    query = select(SchoolClass).filter_by(id=class_id, teacher_id=user_id())
    return db().scalar(query) or abort(404)


def get_in_class(school_class: SchoolClass, kind: type[PupilOrTask], row_id: str) -> PupilOrTask:
    """The pupil or task with this id. 404 unless it belongs to this class."""
    return db().scalar(select(kind).filter_by(id=row_id, class_id=school_class.id)) or abort(404)


def own_pupil(class_id: str, pupil_id: str) -> Pupil:
    return get_in_class(own_class(class_id), Pupil, pupil_id)


def own_task(class_id: str, task_id: str) -> Task:
    return get_in_class(own_class(class_id), Task, task_id)


def own_pupil_and_task(class_id: str, pupil_id: str, task_id: str) -> tuple[Pupil, Task]:
    """A pupil and a task, both of a class that the visitor teaches."""
    school_class = own_class(class_id)
    return get_in_class(school_class, Pupil, pupil_id), get_in_class(school_class, Task, task_id)


def lock(row: SchoolClass | Pupil) -> None:
    """Make any other request that locks this row wait until this one commits. 404 if it is gone."""
    kind = type(row)
    touch = update(kind).filter_by(id=row.id).values(created_at=kind.created_at)
    if db().scalar(touch.returning(kind.id)) is None:
        abort(404)


def stays_of(session: Session, user_id: str) -> Sequence[Stay]:
    """In the order in which they ended, with the current ones last."""
    return session.scalars(STAYS, {"user_id": user_id}).all()


def last_by_class(stays: Iterable[Stay]) -> dict[str, Stay]:
    return {stay.pupil.class_id: stay for stay in stays if stay.pupil_id}


def last_stays() -> dict[str, Stay]:
    """By class id: the visitor's current stay, or their latest if they have left."""
    return last_by_class(stays_of(db(), user_id()))


def visitor_pupils() -> list[Pupil]:
    """The visitor as a pupil, once for each class that they attend."""
    return [stay.pupil for stay in last_stays().values() if stay.until is None]


def visitor_pupil(class_id: str) -> Pupil:
    return next((pupil for pupil in visitor_pupils() if pupil.class_id == class_id), None) or abort(
        404
    )


# Arguments of an `@endpoint`. `Own…` is of a class that the visitor teaches.
OwnClass = Annotated[SchoolClass, Lookup(own_class)]
OwnPupil = Annotated[Pupil, Lookup(own_pupil)]
OwnTask = Annotated[Task, Lookup(own_task)]
VisitorPupil = Annotated[Pupil, Lookup(visitor_pupil)]
