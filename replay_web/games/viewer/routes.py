import io
from typing import Any, Final

from flask import Blueprint, Response, render_template, request

from recorder.bots.players import display_names
from recorder.game.replay import verify
from recorder.game.variations import variation_record
from replay_web.games.library import (
    StoredGame,
    game_if_visible,
    shown_record,
    shown_title,
    visible_game,
)
from replay_web.games.viewer.family import branches_json, parent_json
from replay_web.games.viewer.notes import find_variation, notes_json
from replay_web.games.viewer.timeline import timeline_script
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.language import language
from replay_web.ui.cards.pictures import card_picture
from schemas.record import Record
from tutorials.pictures.score import draw_score

blueprint = Blueprint("viewer", __name__)

_PICTURES_PER_MINUTE: Final = 30


def line_of(record: Record, variation: str | None) -> Record:
    """The game itself, or one of its variations as a whole game."""
    return variation_record(record, *find_variation(record, variation)) if variation else record


@blueprint.get("/records/<game_id>")
def page(game_id: str) -> str:
    game, variation = visible_game(game_id), request.args.get("variation") or None
    record = shown_record(game)
    line, own = line_of(record, variation), game.owner_id == user_id()
    fault = verify(line)
    about: dict[str, Any] = {
        "id": game.id,
        "title": game.title,
        "label": shown_title(game),
        "own": own,
        "editable": own and game.result != "broken",
        "shared": game.shared,
        "seat": game.seat,
        "variation": variation,
        "fork": None,
        "parent": None if variation else parent_json(game, record),
        "branches": branches_json(game) if own else [],
    }
    if variation:
        note, found = find_variation(record, variation)
        about["fork"] = {"event": note.event, "title": found.title}
    return render_template(
        "viewer/viewer.html",
        game=game,
        rules=record.rules,
        about=about,
        names=display_names(record.players),
        fault=fault,
        timeline=timeline_script(line, language()),
        notes=notes_json(line),
    )


@blueprint.get("/records/<game_id>/score.png")
@rate_limit(_PICTURES_PER_MINUTE)
def picture(game_id: str) -> Response:
    file = io.BytesIO()
    drawn = draw_score(shown_record(visible_game(game_id)), language(), card_picture)
    drawn.save(file, "PNG", compress_level=3)
    return Response(file.getvalue(), mimetype="image/png")


@blueprint.app_template_global()
def last_replayed() -> tuple[StoredGame, str] | None:
    """The game that this browser last stepped through, and the step."""
    game_id, _, step = request.cookies.get("replayed", "").partition(".")
    game = game_if_visible(game_id)
    return (game, step) if game and step.isdecimal() else None
