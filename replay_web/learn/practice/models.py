from datetime import datetime

from sqlalchemy import ColumnElement, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from replay_web.learn.lessons import Learner, Work
from replay_web.platform.storage.columns import Base, UserId


class PracticeResult(Base):
    """How a learner has done at one exercise that they have tried."""

    __tablename__ = "practice_results"

    user_id: Mapped[UserId]
    #: The user as whom it was first tried. Unlike `user_id`, this stays when a guest signs in.
    origin: Mapped[str] = mapped_column(primary_key=True)
    #: See `Learner.since`.
    since: Mapped[datetime] = mapped_column(primary_key=True)
    exercise_id: Mapped[str] = mapped_column(primary_key=True)
    topic: Mapped[str]
    #: 0 for a puzzle, which has none.
    level: Mapped[int]
    #: The library's game that a puzzle is from.
    game_id: Mapped[str | None] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), index=True
    )
    right_at_once: Mapped[bool]
    #: How often it has come back and been answered rightly since it was last missed.
    recalls: Mapped[int]
    #: When it comes back. None if it does not.
    due_at: Mapped[datetime | None]

    @classmethod
    def of(cls, learner: Learner) -> ColumnElement[bool]:
        """After a sign-in, they may have two rows for one exercise."""
        return learner.did(Work(cls.user_id, cls.origin, cls.since, "practice"))
