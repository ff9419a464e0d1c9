"""A request as one transaction: committed before it is answered, and never carried out twice.

A request that loses a race, and so meets a constraint or a row that has just gone, is rolled back
and run again. It then gives the answer that it would have given had it come a moment later.

A write may carry an `Idempotency-Key`. Its answer is stored in the same transaction, and a repeat
with that key gets the stored answer. A view that commits by itself leaves no such receipt, and must
be safe to repeat by its own means, as a move is by its `version`.
"""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Final

from flask import Response, g, make_response, request, session
from flask.typing import ResponseReturnValue
from sqlalchemy import bindparam, exc, insert, select
from sqlalchemy.orm import Mapped, Session, mapped_column
from sqlalchemy.orm.exc import ObjectDeletedError, StaleDataError

from replay_web.platform.http.requests import is_write
from replay_web.platform.identity.models import User
from replay_web.platform.identity.visitor import (
    cookie_key,
    is_as_page_expects,
    user_id,
)
from replay_web.platform.storage.batches import delete_in_batches
from replay_web.platform.storage.columns import Base, Created, UserId, now
from replay_web.platform.storage.database import close_db, db, has_uncommitted_writes, run
from replay_web.platform.storage.faults import RACE_STATES

_TRIES: Final = 4
_RECEIPTS_LAST: Final = timedelta(days=1)
_RACES: Final = (exc.IntegrityError, exc.NoResultFound, ObjectDeletedError, StaleDataError)


class Receipt(Base):
    """The answer to a write that carried an `Idempotency-Key`."""

    __tablename__ = "receipts"

    user_id: Mapped[UserId] = mapped_column(primary_key=True)
    #: A digest of the key, the method and the address.
    request: Mapped[str] = mapped_column(primary_key=True)
    status: Mapped[int]
    body: Mapped[bytes]
    created_at: Mapped[Created] = mapped_column(index=True)


_RECEIPT: Final = select(Receipt.body, Receipt.status).filter_by(
    user_id=bindparam("user_id"), request=bindparam("request")
)
_STORED_USER: Final = select(User.id).filter_by(id=bindparam("user_id"))
_ADD_RECEIPT: Final = insert(Receipt)


def forget_receipts(session: Session) -> None:
    delete_in_batches(session, Receipt, Receipt.created_at < now() - _RECEIPTS_LAST)


def run_in_transaction(view: Callable[[], ResponseReturnValue]) -> Response:
    cookie = dict(session)
    for _ in range(_TRIES - 1):
        try:
            return _run_once(view)
        except exc.SQLAlchemyError as error:
            # A cookie for a sign-in that was rolled back would never work.
            _forget_attempt(cookie)
            if not _is_race(error):
                raise
    return _run_once(view)


def _is_race(error: exc.SQLAlchemyError) -> bool:
    state = getattr(getattr(error, "orig", None), "sqlstate", None)
    return isinstance(error, _RACES) or state in RACE_STATES


def _forget_attempt(cookie: dict[str, object]) -> None:
    close_db()
    for name in [name for name in g if not name.startswith("csrf")]:
        g.pop(name)
    if session != cookie:
        session.clear()
        session.update(cookie)
        session.modified = False
    for _, file in request.files.items(multi=True):
        file.stream.seek(0)


def _run_once(view: Callable[[], ResponseReturnValue]) -> Response:
    key = _receipt_key()
    signed_in_as = key and cookie_key()
    if key and (receipt := run(db(), _RECEIPT, user_id=user_id(), request=key).first()):
        return Response(receipt.body, receipt.status, mimetype="application/json")
    response = make_response(view())
    if "session" in g and db().in_transaction():
        # A stored answer could not bring a new cookie with it.
        if key and cookie_key() == signed_in_as and has_uncommitted_writes(db()):
            _keep_receipt(key, response)
        db().commit()
    return response


def _receipt_key() -> str | None:
    key = request.headers.get("Idempotency-Key")
    if not (key and is_write() and "user" in session and is_as_page_expects()):
        return None
    return hashlib.sha256(f"{request.method} {request.full_path} {key}".encode()).hexdigest()[:32]


def _keep_receipt(key: str, response: Response) -> None:
    """Of two that come at once, the second breaks the primary key here, and is run again."""
    if run(db(), _STORED_USER, user_id=user_id()).first():
        answer = {"status": response.status_code, "body": response.get_data()}
        run(db(), _ADD_RECEIPT, user_id=user_id(), request=key, **answer)
