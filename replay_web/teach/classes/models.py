"""Classes, their pupils and their homework.

A Pupil is an entry on one class's roll, not a user. A Stay links a user to it for a period. So a
personal code signs nobody in: it opens only that pupil's homework, which the teacher sees anyway.
"""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import (
    JSON,
    ColumnElement,
    ForeignKey,
    SQLColumnExpression,
    UniqueConstraint,
    and_,
    or_,
)
from sqlalchemy.orm import Mapped, mapped_column, relationship

from replay_web.platform.storage.columns import Base, CleanText, Created, Id, UserId

TaskKind = Literal["lesson", "drill", "deal"]
#: A live task holds the marks of a live class. Only the grid and the spreadsheet show it.
ColumnKind = Literal[TaskKind, "live"]


def _parent_id(table: str, primary_key: bool = False) -> Mapped[str]:
    return mapped_column(
        ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True, primary_key=primary_key
    )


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
    #: The `TableSetup` that its pupils start from, and when the teacher gave it.
    table: Mapped[dict[str, Any] | None] = mapped_column("table_setup", JSON(none_as_null=True))
    table_given_at: Mapped[datetime | None]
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

    #: Read with the pupil, since it could be deleted before a second query.
    school_class: Mapped[SchoolClass] = relationship(viewonly=True, lazy="joined")


class Stay(Base):
    """A period during which one user (a guest's device or an account) acts as a pupil.

    It outlives the pupil and the class, to tell the next pupil at the device that its earlier
    work is somebody else's.
    """

    __tablename__ = "class_stays"

    id: Mapped[Id]
    pupil_id: Mapped[str | None] = mapped_column(
        ForeignKey("class_pupils.id", ondelete="SET NULL"), index=True
    )
    #: The pupil's, when it began.
    name: Mapped[str]
    user_id: Mapped[UserId]
    #: The `origin` of the work that it covers. It stays when a guest signs in.
    origin: Mapped[str]
    #: None if lessons that the user took before joining count too.
    since: Mapped[datetime | None]
    until: Mapped[datetime | None]
    #: Whether a new personal code ended it, and not the pupil.
    reset: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[Created]

    #: Only if there is still a `pupil_id`.
    pupil: Mapped[Pupil] = relationship(viewonly=True, lazy="joined")

    @property
    def names(self) -> set[str]:
        """A name is all that tells whether pupils of two classes are one person."""
        return {self.name, self.pupil.name} if self.pupil_id else {self.name}

    @classmethod
    def covers(cls, time: SQLColumnExpression[Any]) -> ColumnElement[bool]:
        """Two stays of one pupil may cover the same work."""
        return and_(
            or_(cls.since.is_(None), cls.since <= time),
            or_(cls.until.is_(None), cls.until > time),
        )


class Task(Base):
    """One piece of homework."""

    __tablename__ = "class_tasks"

    id: Mapped[Id]
    class_id: Mapped[str] = _parent_id("classes")
    kind: Mapped[ColumnKind] = mapped_column(CleanText)
    #: The lesson's or the drill's id, or the deal's title. A live task's title is a `Text` in JSON.
    subject: Mapped[str]
    #: How many rounds of a drill, or how many questions were asked live.
    rounds: Mapped[int] = mapped_column(default=1)
    #: A `SetDeal`. It holds every hidden card, so a pupil may see it only through a table.
    deal: Mapped[dict[str, Any] | None]
    #: For a lesson that was set as part of a course: the course's id, its title as it then was
    #: (None for the built-in one), and the lesson's number in it.
    course_id: Mapped[str | None]
    course_title: Mapped[str | None]
    course_number: Mapped[int | None]
    #: For a lesson of missed questions, by pupil id: the keys of the steps that they need not do.
    excused: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    due_at: Mapped[datetime | None]
    #: A digest of the request that set it, by which a repeat is known.
    request: Mapped[str | None]
    created_at: Mapped[Created]


class HandIn(Base):
    """A pupil has handed in a set lesson, however it is edited afterwards."""

    __tablename__ = "class_hand_ins"

    task_id: Mapped[str] = _parent_id("class_tasks", primary_key=True)
    pupil_id: Mapped[str] = _parent_id("class_pupils", primary_key=True)
    at: Mapped[datetime]


class DealGame(Base):
    """A table at which a pupil played a set deal."""

    __tablename__ = "class_games"

    id: Mapped[Id]
    task_id: Mapped[str] = _parent_id("class_tasks")
    pupil_id: Mapped[str] = _parent_id("class_pupils")
    user_id: Mapped[UserId]
    table_id: Mapped[str] = _parent_id("tables")
    created_at: Mapped[Created]

    task: Mapped[Task] = relationship(viewonly=True)


class LiveMark(Base):
    """How a pupil who was in a live class answered one of its questions."""

    __tablename__ = "class_live_marks"

    task_id: Mapped[str] = _parent_id("class_tasks", primary_key=True)
    pupil_id: Mapped[str] = _parent_id("class_pupils", primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    #: Each a `Text`: the question in Markdown, and the answer if one was given. An answer that
    #: took one card for another also holds the two, as "confused".
    question: Mapped[dict[str, Any]]
    words: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    right: Mapped[bool | None]
    created_at: Mapped[Created]
