"""The way of playing that a teacher gives to a class."""

from typing import Final

from sqlalchemy import bindparam, select

from replay_web.platform.storage.columns import now
from replay_web.teach.classes.models import Pupil, SchoolClass, Stay
from replay_web.ui.my_table import TableSetup

#: See `Feature.class_tables`.
PUPILS_TABLES: Final = (
    select(SchoolClass.name, SchoolClass.table, SchoolClass.table_given_at, Stay.created_at)
    .join_from(Stay, Pupil)
    .join(SchoolClass)
    .where(Stay.user_id == bindparam("user_id"), Stay.until.is_(None))
    .where(SchoolClass.table_given_at.is_not(None))
)


def table_of(school_class: SchoolClass) -> TableSetup | None:
    return TableSetup.model_validate(school_class.table) if school_class.table else None


def give_table(school_class: SchoolClass, setup: TableSetup | None) -> None:
    """The same again is no news, so a pupil who has since chosen their own keeps it."""
    stored = setup.stored if setup else None
    if stored != school_class.table:
        school_class.table, school_class.table_given_at = stored, now() if setup else None
