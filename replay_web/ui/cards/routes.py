"""The pictures of our drawn deck."""

from flask import Blueprint, Response, abort

from replay_web.platform.features import PhotographedDeck
from replay_web.platform.http.responses import forever
from replay_web.ui.cards.drawn import SIDES
from replay_web.ui.cards.pictures import WIDTHS, deck_webp

blueprint = Blueprint("cards", __name__)


@blueprint.get("/cards/<version>/<face>-<int:width>.webp")
def picture(version: str, face: str, width: int) -> Response:
    return picture_response(None, face, width)


def picture_response(deck: PhotographedDeck | None, face: str, width: int) -> Response:
    if face not in SIDES or width not in WIDTHS:
        abort(404)
    response = Response(deck_webp(deck, face, width), mimetype="image/webp")
    return forever(response, shared=deck is None)
