from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from replay_web.learn.lessons import Learner, Work
from replay_web.platform.storage.columns import Base, Created, Id, UserId, now
from tutorials.trainer.drills import DRILLS, REVIEW


class DrillAnswer(Base):
    __tablename__ = "drill_answers"

    round_id: Mapped[str] = mapped_column(
        ForeignKey("drill_rounds.id", ondelete="CASCADE"), primary_key=True
    )
    #: From 0.
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    #: The card that was asked about.
    face: Mapped[str]
    #: A face or, in the `kind` drill, one of red, black, plain and flowered.
    chosen: Mapped[str]
    right: Mapped[bool]
    ms: Mapped[int]


class DrillRound(Base):
    """One round of a drill."""

    __tablename__ = "drill_rounds"

    id: Mapped[Id]
    user_id: Mapped[UserId]
    #: The user as whom it was played. Unlike `user_id`, this stays when a guest signs in.
    origin: Mapped[str] = mapped_column(index=True)
    drill: Mapped[str]
    #: A tutorials.trainer.rounds.Plan, and the Question that waits for its answer.
    plan: Mapped[dict[str, Any]]
    question: Mapped[dict[str, Any]]
    #: How many questions have been answered, and how many of them rightly.
    asked: Mapped[int] = mapped_column(default=0)
    right: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[Created]
    #: When the last answer came. A sprint has it from the start, as its deadline.
    ends_at: Mapped[datetime | None]

    answers: Mapped[list[DrillAnswer]] = relationship(order_by=DrillAnswer.number, viewonly=True)

    @classmethod
    def played_by(cls, learner: Learner) -> ColumnElement[bool]:
        return learner.did(Work(cls.user_id, cls.origin, cls.created_at, "cards"))

    @property
    def over(self) -> bool:
        return self.ends_at is not None and self.ends_at <= now()

    @property
    def least_answers(self) -> int:
        return DRILLS.get(self.drill, REVIEW).least_answers

    @property
    def finished(self) -> bool:
        """Whether it counts as done. A sprint ends by itself, so it also needs enough answers."""
        return self.over and self.asked >= self.least_answers

    @property
    def fell_short(self) -> bool:
        """Whether it ended with too few answers, and so counts for nothing."""
        return self.over and not self.finished


class CardMemory(Base):
    """How well one learner knows one face. Of their rows for it, the one last updated holds."""

    __tablename__ = "card_memories"

    user_id: Mapped[UserId]
    #: As in a `DrillRound`.
    origin: Mapped[str] = mapped_column(primary_key=True)
    #: See `Learner.since`.
    since: Mapped[datetime] = mapped_column(primary_key=True)
    face: Mapped[str] = mapped_column(primary_key=True)
    #: An fsrs.Card.
    schedule: Mapped[dict[str, Any]]
    updated_at: Mapped[Created]
