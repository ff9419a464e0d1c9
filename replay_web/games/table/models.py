"""A table is one game. The next game of a match is a new table with the same code."""

from datetime import datetime
from typing import Any, Final

from sqlalchemy import BigInteger, ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from recorder.bots.players import bot_player
from replay_web.platform.identity.models import User
from replay_web.platform.storage.columns import Base, Created, Id, UserId
from schemas.match import MatchOptions
from schemas.record import Player

#: The bot that plays for a person who is in 托管 or has left.
STAND_IN_BOT: Final = "greedy"


def _table_key() -> Mapped[str]:
    return mapped_column(ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


class Table(Base):
    """One game. It has no foreign key to a user, so an account's export holds no hidden card."""

    __tablename__ = "tables"

    id: Mapped[Id]
    code: Mapped[str] = mapped_column(index=True)
    rules: Mapped[dict[str, Any]]
    timers: Mapped[bool]
    seed: Mapped[int | None] = mapped_column(BigInteger)
    #: Whether the live count, the waits and warnings are on.
    help: Mapped[bool]
    #: False for a lesson's or a homework's deal that must be played without help.
    help_allowed: Mapped[bool] = mapped_column(default=True)
    #: How often each kind of help was given.
    help_used: Mapped[dict[str, Any]] = mapped_column(default=dict)

    #: None for a set deal or a branch, which has no next game.
    match_id: Mapped[str | None]
    game: Mapped[int] = mapped_column(default=1)
    #: None to play on for as long as the players like.
    games: Mapped[int | None]
    losers_pay: Mapped[bool] = mapped_column(default=False)
    deal_passes: Mapped[bool] = mapped_column(default=False)
    #: The points of each finished game of the match, this one too, by the seats of that game.
    payments: Mapped[list[Any]] = mapped_column(default=list)
    next_id: Mapped[str | None]

    title: Mapped[str | None]
    #: The task that is shown above a set deal.
    goal: Mapped[str | None]
    #: The address of the page that opened a set deal.
    back: Mapped[str | None]
    #: For a branch, the record and the event that it continues from.
    parent: Mapped[dict[str, Any] | None]

    #: How many events the table was opened with, and how many it has.
    given: Mapped[int]
    length: Mapped[int]
    #: Counts public events and take-backs. A pass on a discard is secret and is not counted.
    moves: Mapped[int] = mapped_column(default=0)
    #: Counts every change that all may see.
    revision: Mapped[int] = mapped_column(default=0)
    #: Counts every write, secret ones too: the version column for optimistic locking.
    writes: Mapped[int] = mapped_column(default=0)

    created_at: Mapped[Created]
    #: None until every seat is taken.
    started_at: Mapped[datetime | None]
    #: When the present decision began.
    asked_at: Mapped[Created]
    #: When the next automatic move or timeout is due. Until then a poll need not load the game.
    wake_at: Mapped[datetime | None] = mapped_column(index=True)
    ended_at: Mapped[datetime | None]
    winner: Mapped[int | None]
    hu: Mapped[int | None]
    points: Mapped[int] = mapped_column(default=0)

    # Joined, so that one statement reads a table and its seats as they were at one moment.
    seats: Mapped[list["Seat"]] = relationship(
        lazy="joined", order_by="Seat.number", cascade="all, delete-orphan", passive_deletes=True
    )

    __mapper_args__ = {"version_id_col": writes, "version_id_generator": False}  # noqa: RUF012

    @property
    def multiplayer(self) -> bool:
        """Whether more than one seat is for a person."""
        return sum(seat.bot is None for seat in self.seats) > 1

    @property
    def offers_help(self) -> bool:
        return self.help_allowed and not self.multiplayer

    @property
    def people_present(self) -> int:
        return sum(seat.has_person for seat in self.seats)

    @property
    def match_options(self) -> MatchOptions:
        return MatchOptions(
            losers_pay=self.losers_pay,
            dealing="passes_after_draw" if self.deal_passes else "winner",
        )

    def count_help(self, kind: str) -> None:
        self.help_used = self.help_used | {kind: self.help_used.get(kind, 0) + 1}

    def seat_of(self, user_id: str) -> "Seat | None":
        return next((seat for seat in self.seats if seat.user_id == user_id), None)


class Seat(Base):
    __tablename__ = "table_seats"

    table_id: Mapped[str] = _table_key()
    number: Mapped[int] = mapped_column(primary_key=True)
    #: None for a person's seat.
    bot: Mapped[str | None]
    user_id: Mapped[str | None] = mapped_column(
        ForeignKey("users.id", ondelete="SET NULL"), index=True
    )
    #: Whether the person has come to this game.
    ready: Mapped[bool] = mapped_column(default=False)
    #: Whether the person has given up the seat, so that a bot plays it.
    gone: Mapped[bool] = mapped_column(default=False)
    timeouts: Mapped[int] = mapped_column(default=0)
    #: 托管: a bot plays until the person takes the seat back.
    trustee: Mapped[bool] = mapped_column(default=False)
    #: `trustee` as the others see it. After a timeout on a discard it changes only with the seat's
    #: next public move, or it would reveal that the seat could have claimed.
    away: Mapped[bool] = mapped_column(default=False)
    #: Whether a bot has made any of this person's moves.
    stood_in: Mapped[bool] = mapped_column(default=False)
    #: The queued answer to the discard on offer, as JSON.
    answer: Mapped[str | None]
    #: Counts such answers. Only this seat knows of them, so they count only in its version.
    answers: Mapped[int] = mapped_column(default=0)
    #: None for a client that keeps no piles.
    piles: Mapped[list[Any] | None]
    #: For take-backs: by the number of each of its decisions, the piles before and after it.
    past_piles: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")
    #: Whether the person has taken the game off their list of unfinished ones.
    cleared: Mapped[bool] = mapped_column(default=False, server_default=false())
    #: At a set deal, whether it waits for its pupil while another one has the user's device.
    shelved: Mapped[bool] = mapped_column(default=False, server_default=false())
    #: Counts the changes that only this seat may see.
    revision: Mapped[int] = mapped_column(default=0)
    record_id: Mapped[str | None]

    user: Mapped[User | None] = relationship(lazy="joined")

    @property
    def free(self) -> bool:
        return self.bot is None and self.user_id is None

    @property
    def has_person(self) -> bool:
        return self.user_id is not None and not self.gone

    @property
    def player(self) -> Player:
        return seat_player(self.number, self.bot, self.user.name if self.user else None)


def seat_player(number: int, bot: str | None, name: str | None) -> Player:
    return bot_player(bot, number) if bot else Player(name=name or "")


class TableEvent(Base):
    __tablename__ = "table_events"

    table_id: Mapped[str] = _table_key()
    number: Mapped[int] = mapped_column(primary_key=True)
    #: The event as JSON.
    line: Mapped[str]


class Heartbeat(Base):
    """One row: when a server was last known to be up. See downtime.py."""

    __tablename__ = "table_heartbeat"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[datetime]


class Watcher(Base):
    __tablename__ = "table_watchers"

    #: The match's code rather than a table's id, so that a spectator stays for the next game.
    code: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[UserId] = mapped_column(primary_key=True)
