"""A room, the people in it, what it does, and their answers.

A room keeps its code and its members from one activity to the next. Rooms are deleted after a
while: what lasts is the marks that `marks.py` gives to the class.
"""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from replay_web.platform.storage.columns import NOT_EXPORTED, Base, CleanText, Created, Id, UserId

ActivityKind = Literal["lesson", "drill", "game", "deal"]
#: lobby: the projector shows the code. over: it shows how the room did.
Phase = Literal["lobby", "running", "over"]
#: open: phones may answer. results: how the room answered is shown. worked: so is the answer.
Stage = Literal["open", "results", "worked"]


def _part_of(table: str, primary_key: bool = False) -> Mapped[str]:
    key = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return mapped_column(key, index=True, primary_key=primary_key)


def _link_to(table: str) -> Mapped[str | None]:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)


class Room(Base):
    __tablename__ = "live_rooms"

    id: Mapped[Id]
    teacher_id: Mapped[UserId]
    class_id: Mapped[str | None] = _link_to("classes")
    #: None once the teacher has ended it.
    code: Mapped[str | None] = mapped_column(unique=True)
    leaderboard: Mapped[bool] = mapped_column(default=False)
    #: How long each question stays open. 0 is until the reveal.
    seconds: Mapped[int] = mapped_column(default=0)
    #: Goes up when what the phones show changes.
    version: Mapped[int] = mapped_column(default=1)
    #: Goes up when what the projector shows changes, so also with each newcomer and answer.
    pulse: Mapped[int] = mapped_column(default=1)
    created_at: Mapped[Created]
    #: When the teacher last did something.
    led_at: Mapped[Created]


class Member(Base):
    """A pupil of the room's class, on any of their devices, or else a guest."""

    __tablename__ = "live_members"

    id: Mapped[Id]
    room_id: Mapped[str] = _part_of("live_rooms")
    #: As whom they first came in.
    user_id: Mapped[UserId]
    pupil_id: Mapped[str | None] = _link_to("class_pupils")
    name: Mapped[str]
    created_at: Mapped[Created]


class Remote(Base):
    """A phone that asks to lead the room. It may once the teacher has typed its `code`."""

    __tablename__ = "live_remotes"
    __table_args__ = (UniqueConstraint("room_id", "code"),)

    room_id: Mapped[str] = _part_of("live_rooms", primary_key=True)
    user_id: Mapped[UserId] = mapped_column(primary_key=True)
    code: Mapped[str]
    paired: Mapped[bool] = mapped_column(default=False)


class Activity(Base):
    """One lesson, drill, game or deal. The room is at the one with the highest `number`."""

    __tablename__ = "live_activities"
    __table_args__ = (UniqueConstraint("room_id", "number"),)

    id: Mapped[Id]
    room_id: Mapped[str] = _part_of("live_rooms")
    number: Mapped[int]
    kind: Mapped[ActivityKind] = mapped_column(CleanText)
    #: The id of the lesson, drill or game. No phone is told it.
    subject: Mapped[str]
    #: A `Title`.
    title: Mapped[dict[str, Any]]
    #: What its script is made from: see scripts.py. It never changes, and holds answers.
    content: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    phase: Mapped[Phase] = mapped_column(CleanText, default="lobby")
    #: The index of a lesson's step, or of a game's event.
    place: Mapped[int] = mapped_column(default=0)
    #: Within a walk.
    frame: Mapped[int] = mapped_column(default=0)
    #: Of a game, the one whose hand is shown.
    seat: Mapped[int] = mapped_column(default=0)
    #: Its column in the class's grid, from its first marks on.
    task_id: Mapped[str | None] = _link_to("class_tasks")
    created_at: Mapped[Created]


class Question(Base):
    """A place of an activity at which the room was asked."""

    __tablename__ = "live_questions"
    __table_args__ = (UniqueConstraint("activity_id", "place"),)

    id: Mapped[Id]
    activity_id: Mapped[str] = _part_of("live_activities")
    place: Mapped[int]
    #: A `Text`, for the results.
    text: Mapped[dict[str, Any]]
    stage: Mapped[Stage] = mapped_column(CleanText, default="open")
    #: From 1, in the order in which the activity's questions were closed.
    number: Mapped[int | None]
    #: When its timer runs out or, once it is closed, when it was.
    closes_at: Mapped[datetime | None]
    #: The answer of each raised hand that the teacher counted.
    hands: Mapped[list[Any]] = mapped_column(default=list)
    created_at: Mapped[Created]


class Response(Base):
    """A member's answer. It may be changed while the question is open."""

    __tablename__ = "live_responses"

    question_id: Mapped[str] = _part_of("live_questions", primary_key=True)
    member_id: Mapped[str] = _part_of("live_members", primary_key=True)
    #: As it was sent. For a play step, the table's id.
    answer: Mapped[Any] = mapped_column(JSON, nullable=True)
    #: None while a play step's game is undecided. Nobody is told it while the question is open.
    right: Mapped[bool | None] = mapped_column(info=NOT_EXPORTED)
    #: A `Text`: the answer in words.
    words: Mapped[dict[str, Any]]
    #: By language, the `StepVerdict` that waits for the reveal, which any worker may have to send.
    verdicts: Mapped[dict[str, Any]] = mapped_column(default=dict, info=NOT_EXPORTED)
    #: When this answer reached the server.
    created_at: Mapped[Created]


class DealTable(Base):
    """The table at which a member plays the room's deal."""

    __tablename__ = "live_deal_tables"

    activity_id: Mapped[str] = _part_of("live_activities", primary_key=True)
    member_id: Mapped[str] = _part_of("live_members", primary_key=True)
    table_id: Mapped[str] = _part_of("tables")
