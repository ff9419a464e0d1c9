"""What the server keeps about itself."""

import secrets

from sqlalchemy.orm import Mapped, Session, mapped_column

from replay_web.platform.storage.columns import Base
from replay_web.platform.storage.database import insert_new


class Secret(Base):
    """A secret key. It is in the database, so that every process shares it and backups carry it."""

    __tablename__ = "secrets"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


def secret(session: Session, name: str) -> str:
    """A random value, made when it is first asked for."""
    if session.get(Secret, name) is None:
        insert_new(session, Secret, name=name, value=secrets.token_urlsafe(32))
    return session.get_one(Secret, name).value
