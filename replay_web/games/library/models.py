from datetime import datetime
from functools import lru_cache
from typing import Any, Final, Literal, TypedDict

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, Text, UniqueConstraint, column, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from recorder.bots.players import display_names, plain_names
from recorder.game.records import read_record
from replay_web.games.library.stored_game import GameResult
from replay_web.platform.storage.columns import Base, Created, Id, UserId
from schemas.messages import Language, Message
from schemas.record import Player, Record
from schemas.rules import Rules

ImportStatus = Literal["added", "known", "refused"]
_DELETED: Final = column("deleted_at").is_not(None)
#: Records are immutable, so those up to this size are parsed once while people look at them.
_CACHED_CHARACTERS: Final = 50_000
_read_cached: Final = lru_cache(maxsize=32)(read_record)


class GameFile(Base):
    """A game's record file. It has its own table, so that listing games reads few disk pages."""

    __tablename__ = "game_files"

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    text: Mapped[str]


class Game(Base):
    """A record in somebody's library. Change one through store.py, which keeps it searchable."""

    __tablename__ = "games"
    __table_args__ = (
        UniqueConstraint("owner_id", "digest"),
        Index(None, "owner_id", "played_at", "id"),
        Index(None, "owner_id", "created_at", "id"),
        Index(None, "owner_id", "hu", "played_at", "id"),
        Index(None, "deleted_at", sqlite_where=_DELETED, postgresql_where=_DELETED),
    )

    id: Mapped[Id]
    owner_id: Mapped[UserId]
    #: Hashes of the record as it was imported and as it is now, after any edits. Importing either
    #: version again is recognised as a duplicate.
    digest: Mapped[str]
    current_digest: Mapped[str] = mapped_column(index=True)
    #: Where the owner sat, for a game played here.
    seat: Mapped[int | None]
    shared: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[Created]
    deleted_at: Mapped[datetime | None]
    #: Whether it waits out of sight for its pupil, while another one has the owner's device.
    shelved: Mapped[bool] = mapped_column(default=False, server_default=false())

    title: Mapped[str | None]
    players: Mapped[list[Any]]
    #: When it was stored, if the record does not say.
    played_at: Mapped[datetime]
    #: Whether the record gives a date or a time without a zone, which `played_at` takes as UTC.
    zoneless: Mapped[bool] = mapped_column(server_default=false())
    result: Mapped[GameResult] = mapped_column(Text)
    winner: Mapped[int | None]
    #: The winner's, or 0.
    hu: Mapped[int]
    points: Mapped[int]
    #: Whether the win is of a noted game, and is taken on trust.
    unchecked: Mapped[bool] = mapped_column(server_default=false())
    #: The house rules that were applied, where they are not the defaults.
    rules: Mapped[dict[str, Any]] = mapped_column(server_default="{}")
    #: The first few names in its rules that we do not know.
    unknown_rules: Mapped[list[Any]] = mapped_column(server_default="[]")
    #: Its preset, whether two or three played. With an unknown rule it has none.
    preset: Mapped[str | None]
    annotated: Mapped[bool]
    #: The game that this one branched from, which may be gone or on another server.
    parent_id: Mapped[str | None] = mapped_column(index=True)
    #: A copy of its search terms, with a space before each, for prefix matching with LIKE.
    terms: Mapped[str] = mapped_column(default="", deferred=True)

    file: Mapped[GameFile] = relationship(cascade="all, delete-orphan", passive_deletes=True)

    @property
    def text(self) -> str:
        return self.file.text

    @property
    def record(self) -> Record:
        text = self.text
        return _read_cached(text) if len(text) <= _CACHED_CHARACTERS else read_record(text)

    @property
    def shown_time(self) -> datetime:
        """`played_at` for a reader. Without a zone, it reads the same wherever they are."""
        return self.played_at.replace(tzinfo=None) if self.zoneless else self.played_at

    @property
    def applied_rules(self) -> Rules:
        return Rules.model_validate(self.rules)

    @property
    def names(self) -> list[Message | str]:
        return display_names([Player(**player) for player in self.players])

    @property
    def plain_names(self) -> list[Message | str]:
        return plain_names([Player(**player) for player in self.players])


class GameTerm(Base):
    """The inverted index for search: an owner's games that have a term, ordered by date."""

    __tablename__ = "game_terms"
    __table_args__ = ({"sqlite_with_rowid": False},)

    owner_id: Mapped[str] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True
    )
    # Collated by code point, so that a prefix search is one range scan.
    term: Mapped[str] = mapped_column(
        Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True
    )
    played_at: Mapped[datetime] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class StoredFault(TypedDict):
    """A fault that an import met. Its message is in every language, as any device may ask."""

    code: str
    message: dict[Language, str]
    event: int | None


class FaultyFile(TypedDict):
    file: str
    status: ImportStatus
    id: str | None
    fault: StoredFault


class Import(Base):
    """One upload, which a job imports file by file. It stays until its report has been read."""

    __tablename__ = "imports"

    id: Mapped[Id]
    owner_id: Mapped[UserId]
    created_at: Mapped[Created]
    stage: Mapped[Literal["receiving", "importing", "done"]] = mapped_column(Text)
    #: How many files it has, and the bytes that they take here.
    total: Mapped[int] = mapped_column(default=0)
    size: Mapped[int] = mapped_column(BigInteger, default=0)
    added: Mapped[int] = mapped_column(default=0)
    known: Mapped[int] = mapped_column(default=0)
    refused: Mapped[int] = mapped_column(default=0)
    #: How many files had a fault. Only the first of them are listed.
    faulty: Mapped[int] = mapped_column(default=0)
    faults: Mapped[list[FaultyFile]] = mapped_column(JSON, default=list)
    last_game_id: Mapped[str | None]
    #: Why it ended before its last file.
    stopped: Mapped[StoredFault | None] = mapped_column(JSON(none_as_null=True))

    @property
    def done(self) -> int:
        """How many files it has been through, which is the number of the next."""
        return self.added + self.known + self.refused


class ImportFile(Base):
    """A file that waits to be imported. It is in the database, so that any server can do that."""

    __tablename__ = "import_files"

    import_id: Mapped[str] = mapped_column(
        ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    #: Compressed with zlib. None if it could not be taken out of its zip, and `fault` says why.
    content: Mapped[bytes | None]
    fault: Mapped[StoredFault | None] = mapped_column(JSON(none_as_null=True))
