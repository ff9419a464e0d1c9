from sqlalchemy.orm import Mapped, Session, mapped_column

from replay_web.platform.storage.columns import Base, Created, Id
from replay_web.platform.storage.database import insert_new

#: The user who owns what the command line imports.
HOST_ID = "host"


class User(Base):
    """A guest, until they take an account name and a password."""

    __tablename__ = "users"

    id: Mapped[Id]
    #: What others see at a table. Need not be unique.
    name: Mapped[str | None]
    #: The name to sign in with, case folded. None for a guest.
    login: Mapped[str | None] = mapped_column(unique=True)
    password_hash: Mapped[str | None]
    #: Cookies carry it, so changing it signs every device out.
    epoch: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[Created]


def ensure_user(session: Session, user_id: str) -> User:
    if session.get(User, user_id) is None:
        insert_new(session, User, id=user_id)
    return session.get_one(User, user_id)
