"""Headers, cookies and cross-site checks."""

from contextlib import suppress
from datetime import timedelta
from typing import Any, Final
from urllib.parse import urlsplit

from flask import Flask, Request, Response, abort, g, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf import CSRFProtect
from itsdangerous import URLSafeTimedSerializer

from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.requests import is_write
from replay_web.platform.http.signing import read_cookie
from replay_web.platform.storage.database import new_session
from replay_web.platform.storage.faults import STORAGE_ERRORS
from replay_web.platform.storage.models import secret
from schemas import limits
from schemas.messages import Message

_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
# What a form on another site can send without the browser asking us first.
_FORM_TYPES: Final = ("application/x-www-form-urlencoded", "multipart/form-data", "text/plain")

_csrf: Final = CSRFProtect()


def _load_secret(app: Flask) -> None:
    with new_session(app.extensions["database"]) as stored, stored.begin():
        app.secret_key = secret(stored, "cookies")


class _Sessions(SecureCookieSessionInterface):
    def __init__(self) -> None:
        self._signers: dict[str | bytes | None, URLSafeTimedSerializer | None] = {}

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        if (key := app.secret_key) not in self._signers:
            self._signers[key] = super().get_signing_serializer(app)
        return self._signers[key]

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        cookie = request.cookies.get(self.get_cookie_name(app))
        if cookie is None:
            return self.session_class()
        if not (values := self._read(app, cookie)):
            # A backup, with its own secret, may have been restored while this process ran.
            with suppress(*STORAGE_ERRORS):
                _load_secret(app)
            values = self._read(app, cookie)
        return self.session_class(values)

    def _read(self, app: Flask, cookie: str) -> dict[str, Any]:
        signer = self.get_signing_serializer(app)
        assert signer, "secure() has set the secret key."
        return read_cookie(signer, cookie, app.permanent_session_lifetime.total_seconds())

    def should_set_cookie(self, app: Flask, session: SessionMixin) -> bool:
        # A browser holds the cookie back from what another site sends. Taking that visitor for a
        # newcomer would replace the cookie that they have, and with it all that a guest owns.
        return super().should_set_cookie(app, session) and not _may_be_from_another_site()

    def get_cookie_secure(self, app: Flask) -> bool:
        # One server may be reached by HTTPS through a proxy and by plain HTTP in a classroom.
        return request.is_secure


def secure(app: Flask) -> None:
    _load_secret(app)
    app.session_interface = _Sessions()
    app.config.update(
        SESSION_COOKIE_NAME="huapai",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.before_request(_refuse_cross_site)
    app.after_request(_add_headers)
    _csrf.init_app(app)


def _refuse_cross_site() -> None:
    if not is_write():
        return
    if request.origin is not None and not _is_ours(request.origin):
        raise RefusalError(403, "foreign_origin", Message("Requests from other sites are refused."))
    if request.mimetype in _FORM_TYPES or not request.path.startswith("/api/"):
        if not all(request.form):
            abort(400)  # flask-wtf fails on a part that has no name.
        _csrf.protect()


def _may_be_from_another_site() -> bool:
    """Not counting a link that is followed, which does carry the cookie."""
    if not is_write():
        foreign = request.headers.get("Sec-Fetch-Site") == "cross-site"
        return foreign and request.headers.get("Sec-Fetch-Dest") != "document"
    if request.origin is not None:
        return not _is_ours(request.origin)
    # An old browser names no origin for a form.
    return request.mimetype in _FORM_TYPES and not g.get("csrf_valid")


def _is_ours(origin: str) -> bool:
    try:
        return urlsplit(origin).netloc.lower() == request.host.lower()
    except ValueError:
        return False


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    if request.is_secure:
        # Browsers complain of it on plain HTTP.
        response.headers.add("Cross-Origin-Opener-Policy", "same-origin")
    # Back shows a stored page without asking whether it has changed, so none is stored.
    changing = "no-store" if response.mimetype in ("text/html", "application/json") else "no-cache"
    response.headers.setdefault("Cache-Control", f"private, {changing}")
    return response
