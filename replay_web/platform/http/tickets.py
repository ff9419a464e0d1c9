"""The cookie that tells a page how its download went. `ui/static/downloads.js` waits for it."""

import re
from typing import Final
from urllib.parse import quote

from werkzeug.http import dump_cookie

#: The query parameter, which a route that refuses unknown ones must let through.
TICKET: Final = "ticket"
_COOKIE_SECONDS: Final = 600
#: So many characters fit in a cookie in any script.
_REFUSAL_CHARACTERS: Final = 250


def ticket_cookie(ticket: str | None, fetch_site: str | None, refusal: str | None) -> str | None:
    """A Set-Cookie value of "ok", or of the refusal, of which a download shows nothing."""
    # Tickets come from our own pages. Another site must not fill the browser with cookies.
    if not ticket or fetch_site == "cross-site" or not re.fullmatch("[0-9]{1,20}", ticket):
        return None
    answer = quote(refusal[:_REFUSAL_CHARACTERS]) if refusal else "ok"
    return dump_cookie(f"{TICKET}{ticket}", answer, _COOKIE_SECONDS, samesite="Lax")
