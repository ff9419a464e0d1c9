"""A lesson of missed questions as homework: each pupil is spared those that they got right."""

from collections.abc import Collection, Mapping
from datetime import datetime

from sqlalchemy import select

from replay_web.learn.lessons import excuse_steps, visible_edition
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.teach.classes.homework import check_room_for_task
from replay_web.teach.classes.models import HandIn, SchoolClass, Stay, Task


def missed_tasks(school_class: SchoolClass, source: str) -> list[Task]:
    """Those that were set from one live class, oldest first."""
    query = select(Task).filter_by(class_id=school_class.id, request=f"missed {source}")
    return list(db().scalars(query.order_by(Task.created_at)))


def set_missed_steps(
    school_class: SchoolClass,
    source: str,
    lesson_id: str,
    spared: Mapping[str, Collection[str]],
    due_at: datetime | None,
) -> Task:
    """`spared` gives, by step id, the ids of the pupils who need not do that step."""
    check_room_for_task(school_class)
    edition = visible_edition(lesson_id)
    excused = {
        pupil.id: [key for step, key in edition.keys.items() if pupil.id in spared[step]]
        for pupil in school_class.pupils
    }
    task = Task(
        class_id=school_class.id,
        kind="lesson",
        subject=lesson_id,
        excused={pupil_id: keys for pupil_id, keys in excused.items() if keys},
        due_at=due_at,
        request=f"missed {source}",
    )
    db().add(task)
    db().flush()
    # Homework shows the work of all a pupil's stays, so any one of them will do.
    stays = db().scalars(select(Stay).where(Stay.pupil_id.in_(excused)).order_by(Stay.created_at))
    for pupil_id, stay in {stay.pupil_id or "": stay for stay in stays}.items():
        keys = excused[pupil_id]
        excuse_steps(db(), stay.user_id, stay.origin, stay.created_at, lesson_id, keys)
        if len(keys) == len(edition.keys):
            db().add(HandIn(task_id=task.id, pupil_id=pupil_id, at=now()))
    return task
