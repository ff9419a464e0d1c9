"""Telling a page that the file which it asked for is ready. `static/downloads.js` is its half."""

from flask import Blueprint, Response, g, request

from replay_web.platform.http.tickets import TICKET, ticket_cookie
from replay_web.platform.language import say

blueprint = Blueprint("downloads", __name__)


@blueprint.after_app_request
def answer_ticket(response: Response) -> Response:
    if request.query_string and (ticket := request.args.get(TICKET)):
        refusal = say(g.refusal) if "refusal" in g else None
        if cookie := ticket_cookie(ticket, request.headers.get("Sec-Fetch-Site"), refusal):
            response.headers.add("Set-Cookie", cookie)
    return response
