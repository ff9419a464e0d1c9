from flask import Response, abort

from replay_web.cards.pictures import BACK, WIDTHS, cards_url, drawn_webp
from replay_web.features import feature_blueprint
from replay_web.site.responses import forever
from schemas.cards import FACES

blueprint = feature_blueprint(__name__)
blueprint.add_app_template_global(cards_url)


@blueprint.get("/cards/<version>/<face>-<int:width>.webp")
def picture(version: str, face: str, width: int) -> Response:
    if face not in (*FACES, BACK) or width not in WIDTHS:
        abort(404)
    return forever(Response(drawn_webp(face, width), mimetype="image/webp"))
