"""Classes, their pupils and their homework.

A Pupil is an entry on one class's roll, not a user. A Stay links a user to it for a period. So a
personal code signs nobody in: it opens only that pupil's homework, which the teacher sees anyway.
"""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, ForeignKey, SQLColumnExpression, UniqueConstraint, and_, or_
from sqlalchemy.orm import Mapped, mapped_column, relationship

from replay_web.platform.storage.columns import Base, CleanText, Created, Id, UserId

TaskKind = Literal["lesson", "drill", "deal"]


def _parent_id(table: str) -> Mapped[str]:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)


class SchoolClass(Base):
    __tablename__ = "classes"

    id: Mapped[Id]
    teacher_id: Mapped[UserId]
    name: Mapped[str]
    code: Mapped[str] = mapped_column(unique=True)
    #: Whether the code lets new pupils in.
    open: Mapped[bool] = mapped_column(default=True)
    deck_id: Mapped[str | None] = mapped_column(
        ForeignKey("decks.id", ondelete="SET NULL"), index=True
    )
    created_at: Mapped[Created]

    pupils: Mapped[list["Pupil"]] = relationship(order_by="Pupil.created_at", viewonly=True)
    tasks: Mapped[list["Task"]] = relationship(order_by="Task.created_at", viewonly=True)


class Pupil(Base):
    __tablename__ = "class_pupils"
    __table_args__ = (UniqueConstraint("class_id", "name"),)

    id: Mapped[Id]
    class_id: Mapped[str] = _parent_id("classes")
    name: Mapped[str]
    #: Not hashed: the pupil's page shows it, and it guards nothing from whoever has the database.
    code: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[Created]

    school_class: Mapped[SchoolClass] = relationship(viewonly=True)


class Stay(Base):
    """A period during which one user (a guest's device or an account) acts as a pupil."""

    __tablename__ = "class_stays"

    id: Mapped[Id]
    pupil_id: Mapped[str] = _parent_id("class_pupils")
    user_id: Mapped[UserId]
    #: None if lessons that the user took before joining count too.
    since: Mapped[datetime | None]
    until: Mapped[datetime | None]
    #: Whether a new personal code ended it, and not the pupil.
    reset: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[Created]

    pupil: Mapped[Pupil] = relationship(viewonly=True)

    @classmethod
    def covers(
        cls, user_id: SQLColumnExpression[str], time: SQLColumnExpression[Any]
    ) -> ColumnElement[bool]:
        """Whether what this user did at this time is the pupil's work.

        Two devices that became one account leave two stays that cover the same work.
        """
        return and_(
            cls.user_id == user_id,
            or_(cls.since.is_(None), cls.since <= time),
            or_(cls.until.is_(None), cls.until > time),
        )


class Task(Base):
    """One piece of homework."""

    __tablename__ = "class_tasks"

    id: Mapped[Id]
    class_id: Mapped[str] = _parent_id("classes")
    kind: Mapped[TaskKind] = mapped_column(CleanText)
    #: The lesson's or the drill's id, or the deal's title.
    subject: Mapped[str]
    #: How many rounds of a drill.
    rounds: Mapped[int] = mapped_column(default=1)
    #: A `SetDeal`. It holds every hidden card, so a pupil may see it only through a table.
    deal: Mapped[dict[str, Any] | None]
    due_at: Mapped[datetime | None]
    created_at: Mapped[Created]


class DealGame(Base):
    """A table at which a pupil played a set deal."""

    __tablename__ = "class_games"

    id: Mapped[Id]
    task_id: Mapped[str] = _parent_id("class_tasks")
    pupil_id: Mapped[str] = _parent_id("class_pupils")
    user_id: Mapped[UserId]
    table_id: Mapped[str] = _parent_id("tables")
    created_at: Mapped[Created]
