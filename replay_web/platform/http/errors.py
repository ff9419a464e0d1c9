"""Refusals: JSON for the API, a designed page elsewhere, and never a traceback."""

from collections.abc import Callable
from typing import Final

from flask import Flask, Response, current_app, g, make_response, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from replay_web.platform.http.models import Answer, Omittable, Text
from replay_web.platform.http.responses import json_response
from replay_web.platform.storage.faults import STORAGE_ERRORS, explain_storage_fault
from schemas.errors import HuapaiError
from schemas.messages import Message


class RefusalError(Exception):
    """Raise this for a status of your own. A HuapaiError needs no wrapping."""

    def __init__(self, status: int, code: str, message: Message) -> None:
        super().__init__(message)
        self.status, self.code, self.message = status, code, message


_STATUS_OF: Final = {"unreadable": 400, "too_large": 413, "over_quota": 413}
_HTTP: Final = {
    404: ("not_found", Message("There is nothing here, or it is not shared with you.")),
    405: ("method_not_allowed", Message("This address does not take that kind of request.")),
    413: ("too_large", Message("That is too large to send. Send less at a time.")),
    429: ("too_many_requests", Message("That was too many requests. Wait a minute and try again.")),
    500: ("server_error", Message("Something went wrong on the server. Please try again.")),
}
_BAD_REQUEST: Final = ("bad_request", Message("The request could not be understood."))


class Problem(Answer):
    code: str
    message: Text
    #: For a fault in a record, the number of the first wrong event.
    event: Omittable[int] = None


class Refusal(Answer):
    """What every API route answers in place of a result."""

    error: Problem


def handle_errors(app: Flask, error_page: Callable[[int, Message], str]) -> None:
    """`error_page` renders a status and its message for an address outside the API."""
    app.extensions["error_page"] = error_page
    app.register_error_handler(RefusalError, lambda e: _answer(e.status, e.code, e.message))
    app.register_error_handler(HuapaiError, _wrong_input)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(HTTPException, _http_error)
    for kind in STORAGE_ERRORS:
        app.register_error_handler(kind, _storage_fault)


def _wrong_input(error: HuapaiError) -> Response:
    return _answer(_STATUS_OF.get(error.code, 422), error.code, error.message, error.event)


def _stale_form(error: CSRFError) -> Response:
    message = Message(
        "This form has expired: reload the page and try again. "
        "A program should send Content-Type: application/json."
    )
    return _answer(400, "csrf", message)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = _answer(status, *_HTTP.get(status, _BAD_REQUEST))
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _storage_fault(error: Exception) -> Response:
    if isinstance(error, OSError) and error.errno is None:
        raise error  # Not the system's: libraries raise OSError for faults of their own.
    message = explain_storage_fault(error)
    current_app.logger.error("%s", message)
    return _answer(503, "storage", message)


def _answer(status: int, code: str, message: Message, event: int | None = None) -> Response:
    g.refusal = message
    if request.path.startswith("/api/"):
        problem = Problem(code=code, message=message, event=event)
        return json_response(Refusal(error=problem), status)
    return make_response(current_app.extensions["error_page"](status, message), status)
