from typing import Literal, TypedDict

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from replay_web.platform.storage.columns import Base

Stage = Literal["waiting", "running", "done", "failed"]


class Review(Base):
    """A game's finished review of every seat."""

    __tablename__ = "reviews"

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    version: Mapped[str]
    #: A GameReview as JSON, compressed with bzip2.
    packed: Mapped[bytes] = mapped_column(deferred=True)


class StoredMistake(TypedDict):
    event: int
    #: A key of `HABITS`.
    kind: str
    #: In standard points, so that games under different rules compare.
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
