"""What the account's routes take and give."""

from typing import Annotated

from pydantic import StringConstraints

from replay_web.platform.http.models import Answer, Body
from schemas import limits
from schemas.reading import Name

Password = Annotated[str, StringConstraints(max_length=limits.PASSWORD_CHARACTERS)]


class AccountName(Body):
    name: Name


class Credentials(AccountName):
    password: Password


class PasswordConfirmation(Body):
    password: Password = ""
    """A guest has none."""


class PasswordChange(PasswordConfirmation):
    new_password: Password


class Account(Answer):
    name: str | None
    """The one that others see."""
    login: str | None
    """The one to sign in with, case folded. Null for a guest."""
