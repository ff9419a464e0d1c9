"""Clearing away guests who own nothing, and ended sessions whose cookies have expired."""

from datetime import timedelta
from typing import Final

from flask import current_app
from sqlalchemy import or_
from sqlalchemy.orm import Session

from replay_web.platform.identity.models import HOST_ID, EndedSession, User
from replay_web.platform.quota import StorageUse
from replay_web.platform.storage.batches import delete_in_batches
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.references import is_unreferenced

KEEP_EMPTY_GUESTS_FOR: Final = timedelta(days=30)
#: For one who has given a name, and has nothing else.
KEEP_NAMED_GUESTS_FOR: Final = timedelta(days=400)


def clear_empty_guests(session: Session) -> None:
    """Delete guests to whom no row of any table refers.

    Their cookies still work, as does that of any visitor who has no row yet.
    """
    delete_in_batches(
        session,
        User,
        User.login.is_(None),
        User.epoch == 0,
        User.id != HOST_ID,
        User.created_at < now() - KEEP_EMPTY_GUESTS_FOR,
        or_(User.name.is_(None), User.created_at < now() - KEEP_NAMED_GUESTS_FOR),
        is_unreferenced(User, but_by=StorageUse),
    )


def forget_ended_sessions(session: Session) -> None:
    """Only once no copy of the cookie has a signature that is still accepted.

    That takes two lifetimes: an ended cookie is signed anew if a page gives it its CSRF token.
    """
    expired = now() - 2 * current_app.permanent_session_lifetime
    delete_in_batches(session, EndedSession, EndedSession.created_at < expired)
