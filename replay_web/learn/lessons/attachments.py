"""Content-addressed storage of the pictures and records in a user's lessons and drafts."""

import hashlib

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session, aliased

from replay_web.learn.lessons.models import StoredAttachment
from replay_web.platform.quota import charge
from replay_web.platform.storage.database import insert_new
from replay_web.platform.storage.references import is_unreferenced, references_to


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def store_attachment(session: Session, owner_id: str, content: bytes) -> str:
    """The id of the owner's one copy of this content, which is stored if it is new."""
    key = {"owner_id": owner_id, "digest": digest_of(content)}
    stored = select(StoredAttachment.id).filter_by(**key)
    if found := session.scalar(stored):
        return found
    if insert_new(session, StoredAttachment, **key, content=content):
        charge(session, owner_id, len(content))
    return session.scalars(stored).one()


def free_attachments(session: Session, owner_id: str) -> None:
    """Delete those of the owner's attachments that no lesson or draft uses any more."""
    unused = delete(StoredAttachment).filter_by(owner_id=owner_id)
    unused = unused.where(is_unreferenced(StoredAttachment))
    sizes = unused.returning(func.length(StoredAttachment.content))
    freed = session.scalars(sizes.execution_options(synchronize_session=False))
    charge(session, owner_id, -sum(freed))


def share_attachments(session: Session, guest_id: str, account_id: str) -> None:
    """Before a merge: where both have the same content, the guest's lessons use the account's."""
    guests, accounts = aliased(StoredAttachment), aliased(StoredAttachment)
    twins = select(guests.id, accounts.id).where(
        guests.owner_id == guest_id,
        accounts.owner_id == account_id,
        guests.digest == accounts.digest,
    )
    for old, new in session.execute(twins).all():
        for column in references_to(StoredAttachment):
            session.execute(update(column.table).where(column == old).values({column: new}))
    free_attachments(session, guest_id)
