"""The current visitor, who has an id in their cookie, and a row once they store something.

A cookie stops working when its device signs out, its password changes, or its guest signs in. Its
holder can then read what a stranger can, and is refused any write with 401. They become a new guest
only on opening a page, which tells them so: a late answer to a script must not replace the cookie
that another tab has just been given.

Several people may take turns as one user. A page writes only in the turn of whoever opened it.
"""

from typing import Final

from flask import Response, g, request, session
from sqlalchemy import update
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

#: Our scripts send the `_page_tag` of whoever their page was made for.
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


def stored_person() -> str | None:
    """Whose turn it is as this user, or None if the user has no row. It costs no statement."""
    _identify()
    is_stored = g.get("user") is not None if "user" in g else g.epoch is not None
    return str(g.get("person", "")) if is_stored else None


def _identify() -> None:
    if "user_id" in g:
        return
    if "user" not in session:
        _become(new_id(), None)
        return
    epoch, person, ended = standing(db(), session["user"], cookie_key())
    if ended or (epoch or 0) != session.get("epoch"):
        g.user_id, g.user, g.signed_out = new_id(), None, True
        return
    g.user_id, g.epoch, g.person = session["user"], epoch, person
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
    if tag is None or tag == _page_tag():
        return True
    guest = db().get(EndedSession, session_key(tag))
    return guest is not None and guest.heir_id == g.user_id


def _page_tag() -> str:
    """The visitor's `user_tag`, and then their `person` if they have one."""
    return "-".join(filter(None, (user_tag(g.user_id), g.get("person"))))


def refuse_if_signed_out() -> None:
    """Also if the page that is asking was opened by somebody else as this same user."""
    if is_as_page_expects():
        return
    if was_signed_out() or request.headers[PAGE_HEADER].partition("-")[0] != user_tag(g.user_id):
        message = Message("You were signed out, so this was not done. Reload the page and sign in.")
        raise RefusalError(401, "signed_out", message)
    if not g.get("any_person_allowed"):
        message = Message(
            "Another pupil is using this device now, so this was not done. Reload the page."
        )
        raise RefusalError(409, "handed_on", message)


def allow_any_person() -> None:
    """For a request that itself says who is at the device."""
    g.any_person_allowed = True


def begin_turn(user: User, person: str) -> None:
    """Another person takes over as this user, so that only their pages may write."""
    user.person = person
    if user.id == g.user_id:
        g.person = person
    db().execute(update(EndedSession).filter_by(heir_id=user.id).values(heir_id=None))


def allow_signed_out() -> None:
    """For a request that gives the visitor a new cookie, and so needs no working one."""
    g.signed_out_allowed = True


def page_visitor() -> tuple[str, bool]:
    """For every page: its visitor's `_page_tag`, and whether to say that they were signed out."""
    try:
        _identify()
    except SQLAlchemyError:
        return "", False  # The page that reports a failing database.
    return _page_tag(), was_signed_out()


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
    if heir:
        # The heir takes over the pages of this person alone.
        insert_new(db(), EndedSession, key=session_key(_page_tag()), heir_id=heir)
    insert_new(db(), EndedSession, key=cookie_key())


def _become(new: str, user: User | None) -> None:
    session.update(user=new, epoch=user.epoch if user else 0, month=now().month)
    session.pop("device", None)
    session.permanent = True
    g.user_id, g.user, g.person = new, user, user.person if user else ""
    g.pop("signed_out", None)
