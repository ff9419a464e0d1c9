from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from replay_web.learn.lessons import AttachmentId
from replay_web.platform.storage.columns import Base, Created, Id, UserId
from schemas.lesson import Lesson
from schemas.lesson_parts import Title
from schemas.messages import Message

UNTITLED = Message("Untitled lesson")


class Draft(Base):
    """A lesson as its teacher is editing it. Learners see only what has been published."""

    __tablename__ = "drafts"

    id: Mapped[Id]
    owner_id: Mapped[UserId]
    #: For optimistic locking: each save must give the current revision, and raises it by one.
    revision: Mapped[int] = mapped_column(default=1)
    #: The outline as JSON. `title` and `steps` repeat its title and length, for lists.
    text: Mapped[str] = mapped_column(deferred=True)
    title: Mapped[dict[str, Any]]
    steps: Mapped[int]
    lesson_id: Mapped[str | None] = mapped_column(
        ForeignKey("lessons.id", ondelete="SET NULL"), unique=True
    )
    published_revision: Mapped[int | None]
    updated_at: Mapped[Created]

    @property
    def outline(self) -> Lesson:
        """The lesson without its records and pictures."""
        return Lesson.model_validate_json(self.text)

    @property
    def name(self) -> Message:
        title = Title.model_validate(self.title)
        return title.message if title else UNTITLED


class DraftFile(Base):
    """A record or picture of a draft. It outlives the step that used it, so that undo works."""

    __tablename__ = "draft_files"

    draft_id: Mapped[str] = mapped_column(
        ForeignKey("drafts.id", ondelete="CASCADE"), primary_key=True
    )
    key: Mapped[str] = mapped_column(primary_key=True)
    mimetype: Mapped[str] = mapped_column(primary_key=True)
    attachment_id: Mapped[AttachmentId]
    created_at: Mapped[Created]


class Course(Base):
    """Lessons in a teacher's order. Anyone with its link may take it."""

    __tablename__ = "courses"

    id: Mapped[Id]
    owner_id: Mapped[UserId]
    title: Mapped[str]
    summary: Mapped[str] = mapped_column(default="")
    #: Ids, without a foreign key since a built-in lesson has no row.
    lessons: Mapped[list[Any]] = mapped_column(default=list)
    revision: Mapped[int] = mapped_column(default=1)
    updated_at: Mapped[Created]


class CourseLearner(Base):
    """Someone who has opened a course, and so finds it again on their own page."""

    __tablename__ = "course_learners"

    user_id: Mapped[UserId] = mapped_column(primary_key=True)
    course_id: Mapped[str] = mapped_column(
        ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    created_at: Mapped[Created]
