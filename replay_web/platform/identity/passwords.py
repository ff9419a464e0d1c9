"""Account names and passwords."""

import secrets
import unicodedata
from functools import cache
from typing import Final

from sqlalchemy import select
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from replay_web.platform.identity.models import User
from schemas.errors import IllegalError
from schemas.messages import Message

SHORTEST_PASSWORD: Final = 8


def login_of(name: str) -> str:
    """A name normalized for case, width and spacing, since keyboards differ between devices."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def find_account(session: Session, name: str) -> User | None:
    return session.scalars(select(User).filter_by(login=login_of(name))).first()


def hash_password(password: str) -> str:
    """Check a new password and hash it, which is slow on purpose."""
    if len(password) < SHORTEST_PASSWORD:
        raise IllegalError(
            Message("A password needs at least {n} characters.", n=SHORTEST_PASSWORD)
        )
    return generate_password_hash(unicodedata.normalize("NFKC", password))


def set_password_hash(user: User, hashed: str) -> None:
    """Store a new password, and sign every device out."""
    user.password_hash = hashed
    user.epoch = 1 + secrets.randbelow(2**31 - 1)


def has_password(user: User | None, password: str) -> bool:
    """Check a password. For no user it takes just as long, so timing reveals no account."""
    stored = user and user.password_hash
    return check_password_hash(stored or _dummy_hash(), unicodedata.normalize("NFKC", password))


@cache
def _dummy_hash() -> str:
    return generate_password_hash(secrets.token_urlsafe())
