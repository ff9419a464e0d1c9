from datetime import datetime
from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from replay_web.platform.storage.columns import NOT_EXPORTED, Base, UserId


class SavedTable(Base):
    """A visitor's answer to "How does your table play?"."""

    __tablename__ = "my_tables"

    user_id: Mapped[UserId] = mapped_column(primary_key=True)
    #: The user's `person`, so that pupils who share a device each have their own.
    person: Mapped[str] = mapped_column(primary_key=True, info=NOT_EXPORTED)
    #: A `TableSetup`.
    setup: Mapped[dict[str, Any]]
    #: None if a class's table goes before it, however long ago that was given.
    chosen_at: Mapped[datetime | None]
