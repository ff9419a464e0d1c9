"""Rate limits, as fixed-window counters that every process shares.

The counts are worth no write to disk, and must not wait for SQLite's one writer. So they are in a
file of their own beside that database, or in an unlogged table on PostgreSQL. They are in no
migration or backup, and if they cannot be kept, requests are let through.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from pathlib import Path
from typing import Any, Final, TypeVar, cast

from flask import abort, current_app, request, session
from sqlalchemy import URL, Engine, create_engine, event, exc, text

from replay_web.platform.http.errors import RefusalError
from schemas import limits

View = TypeVar("View", bound=Callable[..., Any])

COUNTS_FILE: Final = "rate-limits.sqlite3"
COUNTS_TABLE: Final = "rate_counts"
_WINDOW_SECONDS: Final = 60
#: A share of `WRONG_CODES_PER_MINUTE`, so that one pupil cannot use up the classroom's.
_WRONG_CODES_OF_ONE_VISITOR: Final = 15

_CREATE: Final = (
    f"TABLE IF NOT EXISTS {COUNTS_TABLE} "
    "(name TEXT PRIMARY KEY, hits INTEGER NOT NULL, ends DOUBLE PRECISION NOT NULL)"
)
_ADD: Final = text(
    f"INSERT INTO {COUNTS_TABLE} AS old VALUES (:name, :hits, :ends) ON CONFLICT (name) DO UPDATE "
    "SET hits = excluded.hits + CASE WHEN old.ends > :now THEN old.hits ELSE 0 END, "
    "ends = CASE WHEN old.ends > :now AND old.hits > 0 THEN old.ends ELSE excluded.ends END "
    "RETURNING hits"
)
_PURGE: Final = text(f"DELETE FROM {COUNTS_TABLE} WHERE ends <= :now")


class Counts:
    def __init__(self, database: Engine, data: Path) -> None:
        self._file = data / COUNTS_FILE if database.dialect.name == "sqlite" else None
        if self._file is None:
            self._engine: Engine = database.execution_options(isolation_level="AUTOCOMMIT")
        else:
            url = URL.create("sqlite", database=str(self._file))
            self._engine = create_engine(
                url, isolation_level="AUTOCOMMIT", connect_args={"timeout": 1}
            )
            event.listen(self._engine, "connect", _prepare_sqlite)
            event.listen(database, "engine_disposed", lambda _: self._engine.dispose())
        self._tidy_at = 0.0

    def add(self, name: str, hits: int = 1) -> int:
        """Add to a counter, and give its count in this window. 0 if it cannot be kept."""
        moment = time.time()
        # A digest, since the name may hold what a user typed.
        digest = sha256(name.encode(errors="replace")).hexdigest()[:32]
        values = {"name": digest, "hits": hits, "now": moment, "ends": moment + _WINDOW_SECONDS}
        try:
            if moment >= self._tidy_at:
                self._tidy(moment)
            with self._engine.connect() as connection:
                return int(connection.execute(_ADD, values).scalar_one())
        except (exc.SQLAlchemyError, OSError) as error:
            self._tidy_at = 0
            code = getattr(getattr(error, "orig", None), "sqlite_errorcode", 0) & 0xFF
            if self._file and code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                # A power cut can damage a file that is never synced.
                self._engine.dispose()
                with suppress(OSError):
                    self._file.unlink()
            return 0

    def _tidy(self, moment: float) -> None:
        """Make the table if need be, and drop the windows that are over."""
        # Never opened here once it exists: closing a file drops this process's SQLite locks on it.
        if self._file and not self._file.exists():
            self._file.touch(mode=0o600)
        with self._engine.connect() as connection:
            # PostgreSQL raises if another process is making it at this moment.
            with suppress(exc.IntegrityError, exc.ProgrammingError):
                connection.exec_driver_sql(f"CREATE {'' if self._file else 'UNLOGGED'} {_CREATE}")
            connection.execute(_PURGE, {"now": moment})
        self._tidy_at = moment + _WINDOW_SECONDS


def _prepare_sqlite(connection: sqlite3.Connection, record: object) -> None:
    connection.execute("PRAGMA synchronous = OFF")
    connection.execute("PRAGMA journal_mode = WAL")


def _counts() -> Counts:
    counts: Counts = current_app.extensions["rate_counts"]
    return counts


def rate_limit(per_minute: int) -> Callable[[View], View]:
    """Limit a costly route for each visitor, and far more loosely for each address."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(**path: Any) -> Any:
            add, route = _counts().add, request.endpoint
            if "user" in session and add(f"{route} by {session['user']}") > per_minute:
                abort(429)
            if add(f"{route} at {request.remote_addr}") > per_minute * limits.VISITORS_PER_ADDRESS:
                abort(429)
            return view(**path)

        return cast(View, limited)

    return decorate


def limit_wrong_passwords(account: Callable[[], str]) -> Callable[[View], View]:
    """Count a route's 403s by account, so that a new cookie or address gains nothing."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(**path: Any) -> Any:
            name = f"wrong passwords for {account()}"
            if _counts().add(name, 0) >= limits.WRONG_PASSWORDS_PER_MINUTE:
                abort(429)
            try:
                return view(**path)
            except RefusalError as refusal:
                _counts().add(name, int(refusal.status == 403))
                raise

        return cast(View, limited)

    return decorate


def check_wrong_codes() -> None:
    """Answer 429 after too many wrong codes. A right one is refused too, or it would stand out."""
    if any(_counts().add(name, 0) >= most for name, most in _wrong_code_limits().items()):
        abort(429)


def count_wrong_code() -> None:
    for name in _wrong_code_limits():
        _counts().add(name)


def _wrong_code_limits() -> dict[str, int]:
    most = {f"wrong codes at {_subscriber()}": limits.WRONG_CODES_PER_MINUTE}
    if "user" in session:
        most[f"wrong codes by {session['user']}"] = _WRONG_CODES_OF_ONE_VISITOR
    return most


def _subscriber() -> str:
    """The request's address or, since one subscriber has a whole /64 of IPv6, that network."""
    try:
        address = IPv6Address(request.remote_addr)
    except ValueError:
        return str(request.remote_addr)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
