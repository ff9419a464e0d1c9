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
    """The same for any case, width and spacing, as keyboards differ between devices."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def find_account(session: Session, name: str) -> User | None:
    return session.scalars(select(User).filter_by(login=login_of(name))).first()


def set_password(user: User, password: str) -> None:
    """Also signs every device out."""
    if len(password) < SHORTEST_PASSWORD:
        raise IllegalError(
            Message("A password needs at least {n} characters.", n=SHORTEST_PASSWORD)
        )
    user.password_hash = generate_password_hash(unicodedata.normalize("NFKC", password))
    user.epoch = 1 + secrets.randbelow(2**31 - 1)


def has_password(user: User | None, password: str) -> bool:
    """As slow for a name that does not exist, so that the wait tells nothing."""
    stored = user and user.password_hash
    return check_password_hash(stored or _nobodys(), unicodedata.normalize("NFKC", password))


@cache
def _nobodys() -> str:
    return generate_password_hash(secrets.token_urlsafe())
