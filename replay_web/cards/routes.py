from flask import Response, abort

from replay_web.accounts.identity import user_id
from replay_web.cards.drawn import SIDES, drawn_webp
from replay_web.cards.pictures import WIDTHS, cards_url, deck_webp
from replay_web.decks.access import usable_deck
from replay_web.features import feature_blueprint
from replay_web.site.responses import forever

blueprint = feature_blueprint(__name__)
blueprint.add_app_template_global(cards_url)


@blueprint.get("/cards/<version>/<face>-<int:width>.webp")
@blueprint.get("/cards/<version>/<deck_id>/<edition>/<face>-<int:width>.webp")
def picture(face: str, width: int, deck_id: str | None = None, **versions: str) -> Response:
    if face not in SIDES or width not in WIDTHS:
        abort(404)
    if deck_id is None:
        return forever(Response(drawn_webp(face, width), mimetype="image/webp"))
    deck = usable_deck(deck_id, user_id()) or abort(404)
    return forever(Response(deck_webp(deck, face, width), mimetype="image/webp"), shared=False)
