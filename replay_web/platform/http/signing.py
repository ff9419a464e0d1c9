"""The session cookie's signature, checked once for each cookie rather than at every request."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from itsdangerous import BadSignature, URLSafeTimedSerializer


class _Cookie(NamedTuple):
    values: dict[str, Any]
    signed_at: datetime


def read_cookie(signer: URLSafeTimedSerializer, text: str, max_age: float) -> dict[str, Any]:
    """The values in a signed cookie. None of them if it is forged, or older than `max_age` s."""
    try:
        cookie = _verified(signer, text)
    except BadSignature:
        return {}
    age = datetime.now(UTC) - cookie.signed_at
    return dict(cookie.values) if age.total_seconds() <= max_age else {}


# A bad signature raises, and so is not kept. A new secret key has a new signer.
@lru_cache(maxsize=4096)
def _verified(signer: URLSafeTimedSerializer, text: str) -> _Cookie:
    return _Cookie(*signer.loads(text, return_timestamp=True))
