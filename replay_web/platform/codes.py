"""Codes that people read out and type: of a table, a class or a pupil.

A guess may hit any code of its kind, so what matters is how many are alive. One address may try
`WRONG_CODES_PER_MINUTE`, which is 86,400 a day. On average it then needs 116 days to hit one of
1,000 ten-digit codes, and 32 years for one of 100,000 personal codes, which last for years.

Older codes are 8 or 12 letters and digits. No new one has either length, which tells them apart.
"""

import secrets
import unicodedata
from collections.abc import Callable
from typing import Any, Final, TypeVar

from sqlalchemy import select
from sqlalchemy.orm import InstrumentedAttribute, Session

from replay_web.platform.http.rate_limits import check_wrong_codes, count_wrong_code

Found = TypeVar("Found")

SHARED_DIGITS: Final = 10
PERSONAL_DIGITS: Final = 14

_AS_DIGITS: Final = str.maketrans("OIL", "011")
# An older code has neither 1 nor L, so both are a misread I.
_AS_OLDER: Final = str.maketrans("1L", "II")


def new_code(
    session: Session, column: InstrumentedAttribute[Any], digits: int = SHARED_DIGITS
) -> str:
    """A random code that no row has in this column."""
    while True:
        code = f"{secrets.randbelow(10**digits):0{digits}}"
        if session.scalar(select(column).where(column == code).limit(1)) is None:
            return code


def tidy_code(typed: str) -> str:
    """A code as it is stored, from any case, width and spacing."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    plain = "".join(letter for letter in plain if letter.isascii() and letter.isalnum())
    is_new = len(plain) in (SHARED_DIGITS, PERSONAL_DIGITS)
    return plain.translate(_AS_DIGITS if is_new else _AS_OLDER)


def look_up(typed: str, find: Callable[[str], Found | None]) -> Found | None:
    """What `find` gives for the tidied code. After too many wrong codes it answers 429 instead."""
    if not (code := tidy_code(typed)):
        return None
    check_wrong_codes()
    found = find(code)
    if found is None:
        count_wrong_code()
    return found


def spaced(code: str) -> str:
    """A code as it is shown and read out: in fours, after two threes if it is a new one."""
    threes = [code[:3], code[3:6]] if len(code) % 4 == 2 else []
    fours = [code[at : at + 4] for at in range(3 * len(threes), len(code), 4)]
    return " ".join(threes + fours)
