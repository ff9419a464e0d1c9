"""Telling a page that the file which it asked for is ready. `static/downloads.js` is its half."""

import re
from typing import Final
from urllib.parse import quote

from flask import Blueprint, Response, g, request

from replay_web.platform.language import say

blueprint = Blueprint("downloads", __name__)

#: The query parameter, which a route that refuses unknown ones must let through.
TICKET: Final = "ticket"
_COOKIE_SECONDS: Final = 600
#: So many characters fit in a cookie in any script.
_REFUSAL_CHARACTERS: Final = 250


@blueprint.after_app_request
def answer_ticket(response: Response) -> Response:
    """Set the ticket's cookie to "ok", or to the refusal, of which a download shows nothing."""
    ticket = request.args.get(TICKET) if request.query_string else None
    # Tickets come from our own pages. Another site must not fill the browser with cookies.
    if not ticket or request.headers.get("Sec-Fetch-Site") == "cross-site":
        return response
    if re.fullmatch("[0-9]{1,20}", ticket):
        answer = quote(say(g.refusal)[:_REFUSAL_CHARACTERS]) if "refusal" in g else "ok"
        response.set_cookie(f"{TICKET}{ticket}", answer, _COOKIE_SECONDS, samesite="Lax")
    return response
