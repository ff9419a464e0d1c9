"""Who may open a class. To anybody else it does not exist."""

from typing import TypeVar

from flask import abort
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from replay_web.teach.classes.models import Pupil, SchoolClass, Stay, Task

Part = TypeVar("Part", Pupil, Task)


def own_classes() -> list[SchoolClass]:
    """Those that the visitor teaches, newest first."""
    query = select(SchoolClass).filter_by(teacher_id=user_id())
    return list(db().scalars(query.order_by(SchoolClass.created_at.desc())))


def own_class(class_id: str) -> SchoolClass:
    query = select(SchoolClass).filter_by(id=class_id, teacher_id=user_id())
    return db().scalar(query) or abort(404)


def part_of(school_class: SchoolClass, kind: type[Part], part_id: str) -> Part:
    """A pupil or a task, if it is of this class."""
    return db().scalar(select(kind).filter_by(id=part_id, class_id=school_class.id)) or abort(404)


def own_work(class_id: str, pupil_id: str, task_id: str) -> tuple[Pupil, Task]:
    """One cell of the grid of a class that the visitor teaches."""
    school_class = own_class(class_id)
    return part_of(school_class, Pupil, pupil_id), part_of(school_class, Task, task_id)


def last_stays() -> dict[str, Stay]:
    """By class, the visitor's present stay, or else their latest."""
    query = select(Stay).filter_by(user_id=user_id()).options(joinedload(Stay.pupil))
    stays = db().scalars(query.order_by(Stay.until.is_(None), Stay.created_at))
    return {stay.pupil.class_id: stay for stay in stays}


def own_places() -> list[Pupil]:
    """The pupil that the visitor is, in each of their classes."""
    return [stay.pupil for stay in last_stays().values() if stay.until is None]


def own_place(class_id: str) -> Pupil:
    return next((pupil for pupil in own_places() if pupil.class_id == class_id), None) or abort(404)
