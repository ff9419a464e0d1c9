from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from recorder.notebook.history import Reversal
from recorder.notebook.lines import Frozen, Jottings, Setup
from replay_web.platform.storage.columns import Base, Created, Id, UserId


class Content(Frozen):
    jottings: Jottings
    #: What would undo each of the last changes, the latest last.
    past: tuple[Reversal, ...] = ()
    #: The keys of the last edits, so that one that is sent again is not made again.
    keys: tuple[str, ...] = ()
    next_id: int = 1
    #: A digest of the jottings as they were when the game was last saved.
    saved_as: str | None = None


class Notebook(Base):
    """A game that is being noted. It stays once the game is saved, for corrections."""

    __tablename__ = "notebooks"

    id: Mapped[Id]
    owner_id: Mapped[UserId]
    #: For optimistic locking: a request that loses a race is run again.
    version: Mapped[int] = mapped_column()
    content: Mapped[dict[str, Any]]
    #: The bytes for which its owner has been charged.
    size: Mapped[int] = mapped_column(default=0)
    game_id: Mapped[str | None] = mapped_column(
        ForeignKey("games.id", ondelete="SET NULL"), index=True
    )
    #: Whether that game has all that is written here.
    saved: Mapped[bool] = mapped_column(default=False)
    #: The score pad from which it was begun, which may be gone.
    pad_id: Mapped[str | None]
    created_at: Mapped[Created]
    changed_at: Mapped[Created]

    __mapper_args__ = {"version_id_col": version}  # noqa: RUF012

    @property
    def written(self) -> Content:
        return Content.model_validate(self.content)

    @property
    def jottings(self) -> Jottings:
        return Jottings.model_validate(self.content["jottings"])

    def played_at(self, setup: Setup) -> str:
        return setup.played_at or self.created_at.isoformat(timespec="milliseconds")
