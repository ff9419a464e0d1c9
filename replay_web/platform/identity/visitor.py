"""The current visitor, who has an id in their cookie, and a row once they store something.

A cookie stops working when its device signs out, its password changes, or its guest signs in. Its
holder can then read what a stranger can, and is refused any write with 401. They become a new guest
only on opening a page, which tells them so: a late answer to a script must not replace the cookie
that another tab has just been given.
"""

from typing import Final

from flask import Response, g, request, session
from sqlalchemy.exc import SQLAlchemyError

from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.requests import is_write
from replay_web.platform.identity.models import (
    EndedSession,
    User,
    ensure_user,
    session_key,
    standing,
    user_in_epoch,
    user_tag,
)
from replay_web.platform.storage.columns import new_id, now
from replay_web.platform.storage.database import db, insert_new
from schemas.messages import Message

#: Our scripts send the `user_tag` of whoever their page was made for.
PAGE_HEADER: Final = "X-Huapai-Visitor"


def user_id() -> str:
    """The visitor's id, for reading what is theirs. Writes nothing to the database."""
    _identify()
    if is_write() and not g.get("signed_out_allowed"):
        refuse_if_signed_out()
    return str(g.user_id)


def stored_user() -> User | None:
    """The visitor's row, if they have one yet."""
    user_id()
    if "user" not in g:
        # Held here because the database session keeps only a weak reference.
        g.user = None if g.epoch is None else user_in_epoch(db(), g.user_id, g.epoch)
    user: User | None = g.user
    return user


def me() -> User:
    """The visitor's row, made if need be. Call this before storing anything of theirs."""
    g.user = user = stored_user() or ensure_user(db(), user_id())
    return user


def _identify() -> None:
    if "user_id" in g:
        return
    if "user" not in session:
        _become(new_id(), None)
        return
    epoch, ended = standing(db(), session["user"], cookie_key())
    if ended or (epoch or 0) != session.get("epoch"):
        g.user_id, g.user, g.signed_out = new_id(), None, True
        return
    g.user_id, g.epoch = session["user"], epoch
    # Changing the cookie once a month keeps it from expiring.
    if session.get("month") != now().month:
        session["month"] = now().month


def cookie_key() -> str:
    """The `session_key` of the cookie as it now is."""
    tag = user_tag(session.get("user", ""))
    return session_key(tag, session.get("epoch", 0), session.get("device", ""))


def was_signed_out() -> bool:
    """Whether the request came with a cookie that no longer works."""
    _identify()
    return "signed_out" in g


def is_as_page_expects() -> bool:
    """Whether the cookie works, and is still that of whoever opened the page that is asking."""
    if was_signed_out():
        return False
    tag = request.headers.get(PAGE_HEADER)
    if tag is None or tag == user_tag(g.user_id):
        return True
    guest = db().get(EndedSession, session_key(tag))
    return guest is not None and guest.heir_id == g.user_id


def refuse_if_signed_out() -> None:
    if not is_as_page_expects():
        message = Message("You were signed out, so this was not done. Reload the page and sign in.")
        raise RefusalError(401, "signed_out", message)


def allow_signed_out() -> None:
    """For a request that gives the visitor a new cookie, and so needs no working one."""
    g.signed_out_allowed = True


def page_visitor() -> tuple[str, bool]:
    """For every page: its visitor's `user_tag`, and whether to say that they were signed out."""
    try:
        _identify()
    except SQLAlchemyError:
        return "", False  # The page that reports a failing database.
    return user_tag(g.user_id), was_signed_out()


def give_guest_cookie(response: Response) -> Response:
    """With a page, make a new guest of a visitor whose cookie no longer works."""
    is_page = response.mimetype == "text/html" and not request.path.startswith("/api/")
    if is_page and "signed_out" in g and not is_write():
        _become(g.user_id, None)
    return response


def sign_in(user: User) -> None:
    """End the session that the visitor had, and begin one as this user."""
    if not was_signed_out() and g.user_id != user.id:
        former = stored_user()
        _end_session(heir=None if former and former.login else user.id)
    _become(user.id, user)
    session["device"] = new_id()


def sign_out() -> None:
    """End the visitor's session for good, and make them a new guest."""
    if not was_signed_out():
        _end_session()
    _become(new_id(), None)


def _end_session(heir: str | None = None) -> None:
    insert_new(db(), EndedSession, key=cookie_key(), heir_id=heir)


def _become(new: str, user: User | None) -> None:
    session.update(user=new, epoch=user.epoch if user else 0, month=now().month)
    session.pop("device", None)
    session.permanent = True
    g.user_id, g.user = new, user
    g.pop("signed_out", None)
