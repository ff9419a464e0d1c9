from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from replay_web.platform.storage.columns import Base, Created, Id, UserId
from replay_web.tools.scorepad.sheet import Sheet


class Pad(Base):
    """A score pad. It is small, and so is written whole."""

    __tablename__ = "pads"

    id: Mapped[Id]
    owner_id: Mapped[UserId]
    #: Rises with each change, so that a page that is out of date cannot write over a newer game.
    version: Mapped[int] = mapped_column(default=0)
    shared: Mapped[bool] = mapped_column(default=False)
    content: Mapped[dict[str, Any]]
    created_at: Mapped[Created]
    changed_at: Mapped[Created]

    @property
    def sheet(self) -> Sheet:
        return Sheet.model_validate(self.content)
