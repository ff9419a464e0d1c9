"""What to tell the host when the disk or the database fails."""

import errno
import sqlite3
from typing import Final

from sqlalchemy import exc

from schemas.messages import Message

STORAGE_ERRORS: Final = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError, OSError)
#: PostgreSQL's serialization failure and deadlock.
RACE_STATES: Final = ("40001", "40P01")


def explain_storage_fault(error: Exception) -> Message:
    """What failed and what to do. It holds no address or password, since visitors see it too."""
    cause = getattr(error, "orig", None) or error
    sqlite_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    os_code = getattr(cause, "errno", None)
    if (
        sqlite_code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        or os_code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        or getattr(cause, "sqlstate", None) == "53100"
    ):
        return Message(
            "The disk is full or failing, so this was not saved. What was saved before is safe. "
            "Free some space on the server, then try again."
        )
    if (
        sqlite_code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
        or getattr(cause, "sqlstate", None) in RACE_STATES
        or isinstance(error, exc.TimeoutError)
    ):
        return Message(
            "The database is locked or busy, so this was not saved. "
            "Close any other program that has it open, then try again."
        )
    if sqlite_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return Message(
            "The database file is damaged. Move it aside and bring back a backup "
            "with “huapai restore”."
        )
    if sqlite_code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or os_code:
        return Message(
            "The data folder cannot be written. Correct its permissions, "
            "or choose another with --data."
        )
    return Message(
        "The database cannot be reached. Check that it is running and that "
        "HUAPAI_DATABASE_URL is right, then try again."
    )
