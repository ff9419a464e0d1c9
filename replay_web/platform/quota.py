"""Each user's storage quota, kept as a running total so that checking it is one statement.

Whatever stores or deletes a game, lesson, draft or deck calls `charge` in the same transaction.
"""

from sqlalchemy import BigInteger, delete, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from replay_web.platform.identity.models import HOST_ID, User
from replay_web.platform.storage.columns import Base, UserId
from replay_web.platform.storage.database import insert_new
from schemas.errors import TooLargeError
from schemas.limits import MIB
from schemas.messages import Message


class StorageUse(Base):
    __tablename__ = "storage_use"

    user_id: Mapped[UserId] = mapped_column(primary_key=True)
    #: In bytes, as their files would take.
    size: Mapped[int] = mapped_column(BigInteger)


class QuotaError(TooLargeError):
    """There is no room for this in its owner's quota."""

    code = "over_quota"


def quota_of(session: Session, user_id: str) -> int | None:
    """In bytes. None if the host has lifted it, and for the host."""
    quota: int | None = session.get_bind().engine.get_execution_options().get("storage_quota")
    return None if user_id == HOST_ID else quota


def used_by(session: Session, user_id: str) -> int:
    return session.scalar(select(StorageUse.size).filter_by(user_id=user_id)) or 0


def charge(session: Session, user_id: str, size: int, *, past_quota: bool = False) -> None:
    """Add `size` bytes to the user's total. A negative size makes room, and is never refused.

    Raises QuotaError, with the total unchanged, if there is no room and not `past_quota`.
    """
    if not size:
        return
    quota = None if past_quota or size < 0 else quota_of(session, user_id)
    if _add(session, user_id, size, quota):
        return
    insert_new(session, StorageUse, user_id=user_id, size=0)
    if not _add(session, user_id, size, quota):
        raise QuotaError(
            Message(
                "This was not saved: it does not fit in your storage quota of {quota} MB. "
                "Delete games, lessons or decks that you no longer need, "
                "or ask the host of this server to raise the quota.",
                quota=megabytes(quota or 0),
            )
        )


def _add(session: Session, user_id: str, size: int, quota: int | None) -> bool:
    total = StorageUse.size + size
    # The user's row is locked first, as signing in locks it, or on PostgreSQL the two deadlock.
    user = select(User.id).filter_by(id=user_id).with_for_update(read=True, key_share=True)
    change = update(StorageUse).filter_by(user_id=user.scalar_subquery()).values(size=total)
    if quota is not None:
        change = change.where(total <= quota)
    return session.connection().execute(change).rowcount > 0


def add_guests_use(session: Session, guest_id: str, account_id: str) -> None:
    """Signing in keeps everything, even if the two together are over the quota."""
    guests = delete(StorageUse).filter_by(user_id=guest_id).returning(StorageUse.size)
    charge(session, account_id, session.scalar(guests) or 0, past_quota=True)


def text_size(text: str) -> int:
    return len(text.encode(errors="replace"))


def megabytes(size: int) -> str:
    """A size in MB, to one decimal place unless that is 0."""
    return f"{size / MIB:,.1f}".removesuffix(".0")
