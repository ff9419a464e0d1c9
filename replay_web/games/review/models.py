from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ForeignKey, Index, Text
from sqlalchemy.orm import Mapped, mapped_column

from replay_web.platform.storage.columns import Base

Stage = Literal["waiting", "running", "done", "failed"]


class Review(Base):
    """A game's review of all three seats, and until that is done its place in the queue."""

    __tablename__ = "reviews"
    __table_args__ = (Index(None, "stage"),)

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    version: Mapped[str]
    stage: Mapped[Stage] = mapped_column(Text)
    #: Somebody is watching it, so it goes before those that were asked for in bulk.
    urgent: Mapped[bool]
    #: When it was asked for; while it runs, when its worker last gave a sign of life.
    touched_at: Mapped[datetime]
    #: How many workers have taken it. Only the latest may write to it.
    takers: Mapped[int]
    progress: Mapped[float]
    #: A GameReview as JSON.
    text: Mapped[str | None] = mapped_column(deferred=True)


class SeatSummary(Base):
    """What trends and puzzles need of a review, so that they read no whole one."""

    __tablename__ = "review_seats"

    game_id: Mapped[str] = mapped_column(
        ForeignKey("reviews.game_id", ondelete="CASCADE"), primary_key=True
    )
    seat: Mapped[int] = mapped_column(primary_key=True)
    accuracy: Mapped[float | None]
    #: Worst first, each with `event`, `kind`, `loss` and `clear`: was one move clearly best?
    mistakes: Mapped[list[Any]]
