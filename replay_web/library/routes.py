from flask import Response

from recorder.records import read_record
from replay_web.accounts.identity import me
from replay_web.features import feature_blueprint
from replay_web.library.access import visible_game
from replay_web.library.store import store_record
from replay_web.site.requests import raw_body
from replay_web.site.responses import download
from replay_web.storage.database import db
from schemas import limits

blueprint = feature_blueprint(__name__)


@blueprint.post("/api/v1/records")
def add() -> tuple[dict[str, str], int]:
    game, new = store_record(db(), me().id, read_record(raw_body(limits.RECORD_BYTES)))
    return {"id": game.id}, 201 if new else 200


@blueprint.get("/api/v1/records/<game_id>")
def file(game_id: str) -> Response:
    game = visible_game(game_id)
    return download(game.text, f"{game.title or game.id}.json", "application/json")
