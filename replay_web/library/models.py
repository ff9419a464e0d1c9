from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from recorder.records import read_record
from replay_web.storage.columns import Base, Created, Id, UserId
from schemas.record import Record


class Game(Base):
    """A record in somebody's library."""

    __tablename__ = "games"
    __table_args__ = (UniqueConstraint("owner_id", "digest"),)

    id: Mapped[Id]
    owner_id: Mapped[UserId]
    #: Of the file as it came, so that importing it again keeps one.
    digest: Mapped[str]
    text: Mapped[str] = mapped_column(deferred=True)
    #: Where the owner sat, for a game played here.
    seat: Mapped[int | None]
    shared: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[Created]
    deleted_at: Mapped[datetime | None]

    @property
    def record(self) -> Record:
        return read_record(self.text)
