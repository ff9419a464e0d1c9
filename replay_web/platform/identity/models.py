"""Users, and the sessions that they have ended."""

import hashlib

from sqlalchemy import ForeignKey, bindparam, exists, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column
from sqlalchemy.orm.exc import StaleDataError

from replay_web.platform.storage.columns import NOT_EXPORTED, Base, Created, Id
from replay_web.platform.storage.database import insert_new, run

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
    password_hash: Mapped[str | None] = mapped_column(info=NOT_EXPORTED)
    #: Cookies carry it, so changing it signs every device out.
    epoch: Mapped[int] = mapped_column(default=0, info=NOT_EXPORTED)
    #: Tells apart the people who take turns as this user, such as pupils at one tablet.
    person: Mapped[str] = mapped_column(default="", server_default="", info=NOT_EXPORTED)
    created_at: Mapped[Created]


class EndedSession(Base):
    """A cookie that no longer works, although its signature is good. Copies of it end with it."""

    __tablename__ = "ended_sessions"

    #: See `session_key`.
    key: Mapped[str] = mapped_column(primary_key=True)
    #: For a guest who signed in, the account that took over their things.
    heir_id: Mapped[str | None] = mapped_column(
        ForeignKey("users.id", ondelete="SET NULL"), index=True
    )
    created_at: Mapped[Created]


def user_tag(user_id: str) -> str:
    """A digest of a user's id, for pages and for rows that outlive the user."""
    return hashlib.sha256(user_id.encode()).hexdigest()[:20]


def session_key(tag: str, epoch: int = 0, device: str = "") -> str:
    """What tells one sign-in from another. The defaults are a guest's."""
    return f"{tag}:{epoch}:{device}"


_ENDED = exists().where(EndedSession.key == bindparam("key"))
_EPOCH, _PERSON = (
    select(column).where(User.id == bindparam("user_id")).scalar_subquery()
    for column in (User.epoch, User.person)
)
_STANDING = select(_EPOCH, _PERSON, _ENDED)
_USER = select(User).where(User.id == bindparam("user_id"), User.epoch == bindparam("epoch"))


def standing(session: Session, user_id: str, key: str) -> tuple[int | None, str, bool]:
    """The user's epoch, which is None without a row, their person, and if the session has ended."""
    epoch, person, ended = run(session, _STANDING, user_id=user_id, key=key).one()
    return epoch, person or "", ended


def user_in_epoch(session: Session, user_id: str, epoch: int) -> User:
    """If the row has just gone or left that epoch, the request has lost a race and starts over."""
    return session.scalars(_USER, {"user_id": user_id, "epoch": epoch}).one()


def has_ended(session: Session, key: str) -> bool:
    return session.get(EndedSession, key) is not None


def ensure_user(session: Session, user_id: str) -> User:
    """The user's row, made if need be."""
    is_new = session.get(User, user_id) is None and insert_new(session, User, id=user_id)
    if is_new and user_id != HOST_ID and has_ended(session, session_key(user_tag(user_id))):
        raise StaleDataError("The guest has signed in meanwhile.")
    return session.get_one(User, user_id)


def lock_user(session: Session, user: User) -> None:
    """Read the row afresh once others' writes for this user are done, and make later ones wait."""
    # SQLite locks at the first write. PostgreSQL needs FOR UPDATE to hold off foreign keys.
    session.execute(update(User).filter_by(id=user.id).values(epoch=User.epoch))
    session.get_one(User, user.id, with_for_update=True, populate_existing=True)
