from datetime import datetime
from typing import Literal, TypedDict

from sqlalchemy import JSON, ForeignKey, Index, Text
from sqlalchemy.orm import Mapped, mapped_column

from replay_web.platform.storage.columns import Base

Stage = Literal["waiting", "running", "done", "failed"]


class Review(Base):
    """A game's review of every seat. Until it is done, the row is a job in the queue."""

    __tablename__ = "reviews"
    __table_args__ = (Index(None, "stage"),)

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    version: Mapped[str]
    stage: Mapped[Stage] = mapped_column(Text)
    #: Somebody is waiting for it, so it goes before those that were asked for in bulk.
    urgent: Mapped[bool]
    #: When it was asked for; while it runs, its worker's last heartbeat.
    touched_at: Mapped[datetime]
    #: How many workers have taken it. This is a fencing token: only the latest may write.
    takers: Mapped[int]
    progress: Mapped[float]
    #: A GameReview as JSON.
    text: Mapped[str | None] = mapped_column(deferred=True)


class StoredMistake(TypedDict):
    event: int
    #: A key of `HABITS`.
    kind: str
    loss: float
    #: Whether one move was clearly best.
    clear: bool


class SeatSummary(Base):
    """What trends and puzzles need of one seat's review, so that they need not load it whole."""

    __tablename__ = "review_seats"

    game_id: Mapped[str] = mapped_column(
        ForeignKey("reviews.game_id", ondelete="CASCADE"), primary_key=True
    )
    seat: Mapped[int] = mapped_column(primary_key=True)
    accuracy: Mapped[float | None]
    #: Worst first.
    mistakes: Mapped[list[StoredMistake]] = mapped_column(JSON)
