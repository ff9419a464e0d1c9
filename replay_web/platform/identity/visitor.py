"""The current visitor, who has an id in their cookie, and a row once they store something."""

from flask import Response, g, session

from replay_web.platform.identity.models import User, ensure_user
from replay_web.platform.storage.columns import new_id, now
from replay_web.platform.storage.database import db


def user_id() -> str:
    """The visitor's id, for reading what is theirs. Writes nothing to the database."""
    if "user_id" not in g:
        user = db().get(User, session["user"]) if "user" in session else None
        if "user" not in session or (user.epoch if user else 0) != session.get("epoch"):
            sign_out()
        else:
            # Held here because the session keeps only a weak reference.
            g.user_id, g.user = session["user"], user
            # Changing the cookie once a month keeps it from expiring.
            if session.get("month") != now().month:
                session["month"] = now().month
    return str(g.user_id)


def give_guest_cookie(response: Response) -> Response:
    """Give a newcomer their id with the first page, before its scripts each ask for one."""
    if response.mimetype == "text/html" and "user" not in session:
        sign_out()
    return response


def stored_user() -> User | None:
    """The visitor's row, if they have one yet."""
    user_id()
    user: User | None = g.user
    return user


def me() -> User:
    """The visitor's row, made if need be. Call this before storing anything of theirs."""
    g.user = user = stored_user() or ensure_user(db(), user_id())
    return user


def sign_in(user: User) -> None:
    _become(user.id, user.epoch, user)


def sign_out() -> None:
    """Become a new guest."""
    _become(new_id(), 0, None)


def _become(new: str, epoch: int, user: User | None) -> None:
    session.update(user=new, epoch=epoch, month=now().month)
    session.permanent = True
    g.user_id, g.user = new, user
