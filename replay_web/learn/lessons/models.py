"""Published lessons, and learners' progress and attempts.

A learner's `lesson_id` is no foreign key, because a built-in lesson has no row.

A learner's row has an `origin`: the user as whom it was made. Unlike `user_id`, that stays when a
guest signs in. With the row's time it tells which person did the work: see learner.py. One learner
may have several rows of progress in one lesson or step, which are read together.
"""

from datetime import datetime
from typing import Annotated, Any, Literal

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from replay_web.platform.storage.columns import Base, CleanText, Created, Id, UserId

#: private: only for its owner. link: anyone with the link may take the lesson. copy: they may also
#: download its file.
Access = Literal["private", "link", "copy"]


class StoredLesson(Base):
    """A teacher's published lesson. Its content is in its `LessonVersion` rows."""

    __tablename__ = "lessons"

    id: Mapped[Id]
    owner_id: Mapped[UserId]
    access: Mapped[Access] = mapped_column(CleanText, default="private")
    #: The newest version, from 1, with its title and number of steps for lists.
    version: Mapped[int]
    title: Mapped[dict[str, Any]]
    steps: Mapped[int]
    created_at: Mapped[Created]
    updated_at: Mapped[Created]
    #: Nobody opens a withdrawn lesson. withdrawal.py says how much of it is kept.
    withdrawn_at: Mapped[datetime | None]


class LessonVersion(Base):
    """A lesson file as it was published. It does not change while the lesson can be opened."""

    __tablename__ = "lesson_versions"

    lesson_id: Mapped[str] = mapped_column(
        ForeignKey("lessons.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    #: The file without its pictures and records (see packing.py), and its length with them.
    text: Mapped[str]
    file_length: Mapped[int]
    #: `Edition.keys`. None in a version from the first release, whose keys come from its text.
    step_keys: Mapped[dict[str, Any] | None]
    created_at: Mapped[Created]


class StoredAttachment(Base):
    """A picture or a record, stored once for all of one user's lessons, versions and drafts."""

    __tablename__ = "attachments"
    __table_args__ = (UniqueConstraint("owner_id", "digest"),)

    id: Mapped[Id]
    owner_id: Mapped[UserId]
    #: The content's SHA-256.
    digest: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)


#: It keeps an attachment that is in use from being deleted. It is checked at the commit, since an
#: account's rows are deleted in no set order.
AttachmentId = Annotated[
    str,
    mapped_column(ForeignKey("attachments.id", deferrable=True, initially="DEFERRED"), index=True),
]


class LessonAttachment(Base):
    """An attachment that some version of a lesson uses."""

    __tablename__ = "lesson_attachments"

    lesson_id: Mapped[str] = mapped_column(
        ForeignKey("lessons.id", ondelete="CASCADE"), primary_key=True
    )
    attachment_id: Mapped[AttachmentId] = mapped_column(primary_key=True)


class Progress(Base):
    """A lesson that a user has begun. Once finished it stays so, however it is edited."""

    __tablename__ = "lesson_progress"

    user_id: Mapped[UserId]
    origin: Mapped[str] = mapped_column(primary_key=True)
    lesson_id: Mapped[str] = mapped_column(primary_key=True)
    #: See `Learner.since`.
    since: Mapped[datetime] = mapped_column(primary_key=True)
    #: The step that was last worked on.
    step_id: Mapped[str]
    updated_at: Mapped[Created]
    finished_at: Mapped[datetime | None]
    #: The version that was finished. The first release did not note it.
    finished_version: Mapped[int | None]


class StepProgress(Base):
    """A user's draft, hints and latest attempt at one step."""

    __tablename__ = "lesson_step_work"

    user_id: Mapped[UserId]
    origin: Mapped[str] = mapped_column(primary_key=True)
    lesson_id: Mapped[str] = mapped_column(primary_key=True)
    #: See `Learner.since`.
    since: Mapped[datetime] = mapped_column(primary_key=True)
    #: See `Edition.keys`.
    step_key: Mapped[str] = mapped_column(primary_key=True)
    #: Whatever the page needs to put a half-made answer back.
    draft: Mapped[Any] = mapped_column(JSON, nullable=True)
    hints: Mapped[int] = mapped_column(default=0)
    done: Mapped[bool] = mapped_column(default=False)
    #: The latest attempt, and for a play step the game in progress.
    attempt_id: Mapped[str | None]
    table_id: Mapped[str | None]
    #: None unless the step was missed. Then its `seed` and, once it is asked again, the `draft`,
    #: `hints`, last `answer` and their `version`, whether the first was `right`, and `done`.
    second_try: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    updated_at: Mapped[Created]


class Attempt(Base):
    """One answer, or one request to be shown the answer. It never changes."""

    __tablename__ = "lesson_attempts"
    __table_args__ = (Index(None, "lesson_id", "user_id"),)

    id: Mapped[Id]
    user_id: Mapped[UserId]
    origin: Mapped[str]
    lesson_id: Mapped[str]
    version: Mapped[int]
    step_id: Mapped[str]
    step_key: Mapped[str]
    #: As it was sent. For a play step, the table's id.
    answer: Mapped[Any] = mapped_column(JSON, nullable=True)
    right: Mapped[bool]
    revealed: Mapped[bool] = mapped_column(default=False)
    #: How many hints had been read.
    hints: Mapped[int]
    #: For a card that was mistaken: the right face, and the one that it was taken for.
    card: Mapped[str | None]
    taken_for: Mapped[str | None]
    created_at: Mapped[Created]
