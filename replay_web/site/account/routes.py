"""The account page and its API."""

import secrets
from typing import Final

from flask import Blueprint, Response, abort, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm.exc import StaleDataError

from replay_web.platform.features import features
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.lanes import heavy, slow
from replay_web.platform.http.rate_limits import limit_wrong_passwords, rate_limit
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.responses import download
from replay_web.platform.identity.models import HOST_ID, User, ensure_user, lock_user
from replay_web.platform.identity.ownership import erase, merge_user
from replay_web.platform.identity.passwords import (
    SHORTEST_PASSWORD,
    find_account,
    has_password,
    hash_password,
    login_of,
    set_password_hash,
)
from replay_web.platform.identity.visitor import (
    allow_signed_out,
    me,
    refuse_if_signed_out,
    sign_in,
    sign_out,
    stored_user,
    user_id,
    was_signed_out,
)
from replay_web.platform.quota import megabytes, quota_of, used_by
from replay_web.platform.storage.database import db
from replay_web.platform.storage.models import secret
from replay_web.site.account.api_models import (
    Account,
    AccountName,
    Credentials,
    PasswordChange,
    PasswordConfirmation,
)
from replay_web.site.account.export import export_zip
from schemas.messages import Message

blueprint = Blueprint("account", __name__)


_LIMIT_BY_NAME: Final = limit_wrong_passwords(lambda: login_of(json_body(Credentials).name))
_LIMIT_BY_VISITOR: Final = limit_wrong_passwords(
    lambda: getattr(stored_user(), "login", None) or user_id()
)


@blueprint.get("/account")
def page() -> str:
    return render_template(
        "account/account.html",
        user=stored_user(),
        host=user_id() == HOST_ID,
        shortest=SHORTEST_PASSWORD,
        used=used_by(db(), user_id()),
        quota=quota_of(db(), user_id()),
        megabytes=megabytes,
    )


@blueprint.get("/owner/<token>")
def become_host(token: str) -> ResponseReturnValue:
    if not secrets.compare_digest(token.encode(), secret(db(), "owner").encode()):
        abort(404)
    host, visitor = ensure_user(db(), HOST_ID), stored_user()
    if visitor and visitor.login and not host.login:
        account = visitor.login, visitor.password_hash
        merge_user(db(), visitor, host)
        host.login, host.password_hash = account
    _enter(host)
    return redirect(url_for("library.page"))


@blueprint.post("/api/v1/account")
@slow
@rate_limit(10)
@endpoint(201)
def register(body: Credentials) -> Account:
    """Turn the guest into an account, which keeps all that they have. 409 if the name is taken."""
    allow_signed_out()
    if was_signed_out() and (made := _made_with_this_cookie(body)):
        sign_in(made)
        return _described(made)
    if getattr(stored_user(), "login", None):
        raise RefusalError(409, "signed_in", Message("You have an account already."))
    # Before any write, so that the database is not held meanwhile.
    hashed = hash_password(body.password)
    user = _locked_me()
    set_password_hash(user, hashed)
    user.login, user.name = login_of(body.name), body.name
    try:
        db().flush()
    except IntegrityError:
        taken = Message("That name is taken. Choose another, or sign in if it is yours.")
        raise RefusalError(409, "name_taken", taken) from None
    sign_in(user)
    return _described(user)


@blueprint.get("/api/v1/account")
@endpoint()
def read_account() -> Account:
    """Who you are. 401 if you have been signed out."""
    refuse_if_signed_out()
    user = stored_user()
    return _described(user) if user else Account(name=None, login=None)


@blueprint.patch("/api/v1/account")
@endpoint()
def rename(body: AccountName) -> Account:
    """Change the name that others see."""
    me().name = body.name
    return _described(me())


@blueprint.delete("/api/v1/account")
@slow
@_LIMIT_BY_VISITOR
@endpoint(takes=PasswordConfirmation)
def delete_account() -> None:
    """Delete all that you have. A guest's body is not read."""
    if user := stored_user():
        if user.login:
            _check_password(user, json_body(PasswordConfirmation).password)
        lock_user(db(), user)
        for feature in features():
            if feature.before_deletion:
                feature.before_deletion(db(), user.id)
        erase(db(), user)
    sign_out()


@blueprint.post("/api/v1/account/session")
@slow
@rate_limit(20)
@_LIMIT_BY_NAME
@endpoint()
def start_session(body: Credentials) -> Account:
    """Sign in, and bring the guest's things along. 403 if the name or the password is wrong."""
    allow_signed_out()
    user = _check_password(find_account(db(), body.name), body.password)
    _enter(user)
    return _described(user)


@blueprint.delete("/api/v1/account/session")
@endpoint()
def end_session() -> None:
    """Sign out, and become a new guest. Any copy of the old cookie stops working."""
    sign_out()


@blueprint.put("/api/v1/account/password")
@slow
@rate_limit(10)
@_LIMIT_BY_VISITOR
@endpoint()
def change_password(body: PasswordChange) -> None:
    """Change the password. Other devices are signed out."""
    _check_password(stored_user(), body.password)
    hashed = hash_password(body.new_password)
    user = _locked_me()
    set_password_hash(user, hashed)
    sign_in(user)


@blueprint.get("/api/v1/account/export")
@heavy
@rate_limit(5)
@endpoint(gives="application/zip")
def export() -> Response:
    """Your records, lessons and decks as files, and under `data/` your rows as JSON lines."""
    refuse_if_signed_out()
    return download(export_zip(db(), user_id()), "huapai-my-data.zip", "application/zip")


def _check_password(user: User | None, password: str) -> User:
    if not has_password(user, password) or user is None:
        raise RefusalError(403, "wrong_password", Message("The name or the password is wrong."))
    return user


def _locked_me() -> User:
    """The visitor's row, locked. If its password has changed meanwhile, start over."""
    user = me()
    epoch = user.epoch
    lock_user(db(), user)
    if user.epoch != epoch:
        raise StaleDataError("The account has changed meanwhile.")
    return user


def _made_with_this_cookie(sent: Credentials) -> User | None:
    """The account that this very request has made already, if it was sent twice."""
    user = find_account(db(), sent.name)
    is_theirs = user is not None and user.id == session["user"] and not session["epoch"]
    return user if is_theirs and has_password(user, sent.password) else None


def _enter(user: User) -> None:
    """Sign in, bringing along what was done on this device as a guest."""
    is_guest = not was_signed_out() and not getattr(stored_user(), "login", None)
    if is_guest and user_id() not in (user.id, HOST_ID):
        # Even one who has no row yet, since another tab may be storing their first game.
        merge_user(db(), _locked_me(), user)
    sign_in(user)


def _described(user: User) -> Account:
    return Account(name=user.name, login=user.login)
