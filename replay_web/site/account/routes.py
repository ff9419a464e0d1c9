import secrets
from collections.abc import Callable
from typing import Annotated, Any, Final

from flask import Blueprint, Response, abort, redirect, render_template
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, StringConstraints
from sqlalchemy.exc import IntegrityError

from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.responses import download
from replay_web.platform.http.security import View, limiter, rate_limit
from replay_web.platform.identity.models import HOST_ID, User, ensure_user
from replay_web.platform.identity.ownership import erase, hand_over
from replay_web.platform.identity.passwords import (
    SHORTEST_PASSWORD,
    find_account,
    has_password,
    login_of,
    set_password,
)
from replay_web.platform.identity.visitor import me, sign_in, sign_out, stored_user, user_id
from replay_web.platform.storage.database import db
from replay_web.platform.storage.models import secret
from replay_web.site.account.export import export_zip
from schemas import limits
from schemas.messages import Message
from schemas.reading import Name

blueprint = Blueprint("account", __name__)

Password = Annotated[str, StringConstraints(max_length=limits.PASSWORD_CHARACTERS)]


class Named(BaseModel):
    name: Name


class Credentials(Named):
    password: Password


class Confirmation(BaseModel):
    password: Password = ""


class NewPassword(Confirmation):
    new_password: Password


def _guesses(whose: Callable[[], str]) -> Callable[[View], View]:
    """Wrong passwords are counted by account, so a new cookie or address gains nothing."""
    return limiter.shared_limit(  # type: ignore[return-value]
        f"{limits.WRONG_PASSWORDS_PER_MINUTE}/minute",
        scope="passwords",
        key_func=whose,
        deduct_when=lambda response: response.status_code == 403,
    )


_GUESSES_BY_NAME: Final = _guesses(lambda: login_of(json_body(Credentials).name))
_OWN_GUESSES: Final = _guesses(lambda: getattr(stored_user(), "login", None) or user_id())


@blueprint.get("/account")
def page() -> str:
    return render_template(
        "account/account.html",
        user=stored_user(),
        host=user_id() == HOST_ID,
        shortest=SHORTEST_PASSWORD,
    )


@blueprint.get("/owner/<token>")
def become_host(token: str) -> ResponseReturnValue:
    if not secrets.compare_digest(token.encode(), secret(db(), "owner").encode()):
        abort(404)
    host, visitor = ensure_user(db(), HOST_ID), stored_user()
    if visitor and visitor.login and not host.login:
        account = visitor.login, visitor.password_hash
        hand_over(db(), visitor, host)
        host.login, host.password_hash = account
    _enter(host)
    return redirect("/records")


@blueprint.post("/api/v1/account")
@rate_limit(10)
def register() -> tuple[dict[str, Any], int]:
    wish, user = json_body(Credentials), me()
    if user.login:
        raise RefusalError(409, "signed_in", Message("You have an account already."))
    set_password(user, wish.password)
    user.login, user.name = login_of(wish.name), wish.name
    try:
        db().flush()
    except IntegrityError:
        taken = Message("That name is taken. Choose another, or sign in if it is yours.")
        raise RefusalError(409, "name_taken", taken) from None
    sign_in(user)
    return _described(user), 201


@blueprint.patch("/api/v1/account")
def rename() -> dict[str, Any]:
    me().name = json_body(Named).name
    return _described(me())


@blueprint.delete("/api/v1/account")
@_OWN_GUESSES
def delete_account() -> tuple[str, int]:
    if user := stored_user():
        if user.login:
            _check_password(user, json_body(Confirmation).password)
        erase(db(), user)
    sign_out()
    return "", 204


@blueprint.post("/api/v1/account/session")
@rate_limit(20)
@_GUESSES_BY_NAME
def start_session() -> dict[str, Any]:
    given = json_body(Credentials)
    user = _check_password(find_account(db(), given.name), given.password)
    _enter(user)
    return _described(user)


@blueprint.delete("/api/v1/account/session")
def end_session() -> tuple[str, int]:
    sign_out()
    return "", 204


@blueprint.put("/api/v1/account/password")
@rate_limit(10)
@_OWN_GUESSES
def change_password() -> tuple[str, int]:
    wish = json_body(NewPassword)
    user = _check_password(stored_user(), wish.password)
    set_password(user, wish.new_password)
    sign_in(user)
    return "", 204


@blueprint.get("/api/v1/account/export")
@rate_limit(5)
def export() -> Response:
    return download(export_zip(db(), user_id()), "huapai-my-data.zip", "application/zip")


def _check_password(user: User | None, password: str) -> User:
    if not has_password(user, password) or user is None:
        raise RefusalError(403, "wrong_password", Message("The name or the password is wrong."))
    return user


def _enter(user: User) -> None:
    """Sign in, bringing along what was done on this device as a guest."""
    guest = stored_user()
    if guest and not guest.login and guest.id not in (user.id, HOST_ID):
        hand_over(db(), guest, user)
    sign_in(user)


def _described(user: User) -> dict[str, Any]:
    return {"name": user.name, "login": user.login}
