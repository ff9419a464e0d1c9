"""A table is one game. The next game of a match is a new table with the same code."""

from datetime import datetime
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import Any, Final

from sqlalchemy import BigInteger, ForeignKey, Text, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from recorder.bots.players import bot_player, display_name, plain_name
from recorder.game.match import MOST_PEOPLE
from replay_web.platform.identity.models import User
from replay_web.platform.storage.columns import Base, Created, Id, UserId
from schemas.match import Dealing, DiscarderPays, MatchOptions
from schemas.messages import Message
from schemas.record import Player

#: The bot that plays for a person who is in 托管 or has left.
STAND_IN_BOT: Final = "greedy"
#: The number of the `Seat` of whoever rests in a match of four: it follows the game's own seats.
RESTING: Final = MOST_PEOPLE - 1

_match_options: Final = cache(MatchOptions)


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
    #: Bots at tables that share it make the same choices in the same position.
    bot_seed: Mapped[str | None]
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
    extra: Mapped[int] = mapped_column(default=0, server_default="0")
    discarder_pays: Mapped[DiscarderPays] = mapped_column(
        Text, default="one_share", server_default="one_share"
    )
    dealing: Mapped[Dealing] = mapped_column(Text, default="winner", server_default="winner")
    #: The points of each finished game of the match, this one too, by the seats of that game.
    #: Whoever rested has None.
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
        return _match_options(
            losers_pay=self.losers_pay,
            extra=self.extra,
            discarder_pays=self.discarder_pays,
            dealing=self.dealing,
        )

    @property
    def dealt_in(self) -> list["Seat"]:
        """The seats of the game, without whoever rests."""
        return self.seats[:RESTING]

    @property
    def can_begin(self) -> bool:
        """Whether every seat is taken and those who play have come. Nobody waits for a 歇家."""
        return all(seat.bot or seat.ready or (seat.rests and not seat.free) for seat in self.seats)

    def count_help(self, kind: str) -> None:
        self.help_used = self.help_used | {kind: self.help_used.get(kind, 0) + 1}

    def seat_of(self, user_id: str) -> "Seat | None":
        return next((seat for seat in self.seats if seat.user_id == user_id), None)


class Seat(Base):
    """One person or bot in one game, whether they play in it or rest."""

    __tablename__ = "table_seats"

    table_id: Mapped[str] = _table_key()
    #: Its seat in the game, or RESTING.
    number: Mapped[int] = mapped_column(primary_key=True)
    #: Its place round the table, which stays for the match. Only among four is it not `number`.
    chair: Mapped[int] = mapped_column(server_default="0")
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
    #: The last set phrase that the person said, and when.
    phrase: Mapped[str | None]
    said_at: Mapped[datetime | None]

    user: Mapped[User | None] = relationship(lazy="joined")

    @property
    def free(self) -> bool:
        return self.bot is None and self.user_id is None

    @property
    def has_person(self) -> bool:
        return self.user_id is not None and not self.gone

    @property
    def rests(self) -> bool:
        return self.number == RESTING

    @property
    def in_game(self) -> int | None:
        """The seat whose cards it may see: none while it rests."""
        return None if self.rests else self.number

    @property
    def name(self) -> Message | str:
        return seat_name(self.chair, self.bot, self.user.name if self.user else None)

    @property
    def plain_name(self) -> Message | str:
        """As in the record, where a bot is not called by its character's name."""
        return _plain_bot_name(self.chair, self.bot) if self.bot else self.name

    @property
    def player(self) -> Player:
        """For the record. A bot, and a person without a name, keep the letter of their chair."""
        if self.bot:
            return bot_player(self.bot, self.chair)
        lettered = "" if self.chair == self.number else f"Player {ascii_uppercase[self.chair]}"
        return Player(name=(self.user and self.user.name) or lettered)


@lru_cache(maxsize=1024)
def seat_name(chair: int, bot: str | None, name: str | None) -> Message | str:
    return display_name(bot_player(bot, chair) if bot else Player(name=name or ""), chair)


@cache
def _plain_bot_name(chair: int, bot: str) -> Message | str:
    return plain_name(bot_player(bot, chair), chair)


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
