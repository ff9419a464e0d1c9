"""Scripts, styles, QR codes and the cookie for large print."""

import io
from datetime import timedelta

import segno
from flask import Blueprint, Response, abort, request, send_file

from replay_web.platform.http.origin import share_origin
from replay_web.platform.http.responses import forever
from replay_web.ui.assets import asset_files, words_script
from schemas import limits
from schemas.messages import Language

blueprint = Blueprint("ui", __name__)

# Stated here because Windows takes types from its registry, where .js is often plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@blueprint.after_app_request
def keep_large_print(response: Response) -> Response:
    """Safari forgets after a week a cookie that a script has set, so each page sets it again."""
    if response.mimetype == "text/html" and request.cookies.get("large") == "on":
        response.set_cookie("large", "on", max_age=timedelta(days=365), samesite="Lax")
    return response


@blueprint.get("/qr.svg")
def qr_code() -> Response:
    """A QR code for a path of this site, and for no other address."""
    path = request.args.get("path", "")
    url = (share_origin() + path).encode()
    if not path.startswith("/") or len(url) > limits.QR_BYTES:
        abort(404)
    file = io.BytesIO()
    segno.make_qr(url).save(file, kind="svg", omitsize=True, light="#fff", border=3)
    return Response(file.getvalue(), mimetype=_TYPES[".svg"])


@blueprint.get("/assets/<version>/words.<any(zh, en):lang>.js")
def words(version: str, lang: Language) -> Response:
    return forever(Response(words_script(lang), mimetype=_TYPES[".js"]))


@blueprint.get("/assets/<version>/<path:name>")
def static_file(version: str, name: str) -> Response:
    path = asset_files().get(name) or abort(404)
    if path.suffix not in _TYPES:
        return forever(send_file(path))
    return forever(Response(path.read_bytes(), mimetype=_TYPES[path.suffix]))
