from datetime import datetime
from typing import Literal

from sqlalchemy import Index, Text
from sqlalchemy.orm import Mapped, mapped_column

from replay_web.platform.storage.columns import Base

JobStage = Literal["waiting", "running", "failed"]


class Job(Base):
    """Work that has been asked for. It is deleted in the transaction that stores its result."""

    __tablename__ = "jobs"
    __table_args__ = (Index(None, "stage", "kind"),)

    #: The name of a `JobKind`.
    kind: Mapped[str] = mapped_column(primary_key=True)
    #: The id of what it works on, which may be deleted before the job runs.
    subject: Mapped[str] = mapped_column(primary_key=True)
    stage: Mapped[JobStage] = mapped_column(Text)
    #: Somebody is watching it, so it goes before those of its kind that were asked for in bulk.
    urgent: Mapped[bool]
    #: When it joined the queue; while it runs, its worker's last heartbeat.
    touched_at: Mapped[datetime]
    #: The worker that is running it. This is a fencing token: no other worker may write.
    holder: Mapped[str | None]
    #: How many workers have taken it since it last saved any work.
    attempts: Mapped[int]
    #: From 0 to 1.
    progress: Mapped[float]
