from flask import Blueprint, render_template, request

from recorder.bots.players import default_title, display_names, marked_name, with_you
from recorder.game.replay import verify
from replay_web.games.library import (
    StoredGame,
    game_if_visible,
    readers_seat,
    readers_title,
    shown_record,
    visible_game,
)
from replay_web.games.viewer.api_models import VariationFork, ViewedGame
from replay_web.games.viewer.branches import own_branches, parent_game
from replay_web.games.viewer.notes import find_variation, game_or_variation, shown_notes
from replay_web.games.viewer.pictures import game_preview
from replay_web.games.viewer.timeline import timeline_script
from replay_web.platform.http.lanes import medium
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.language import language, say

blueprint = Blueprint("viewer", __name__)


@blueprint.get("/records/<game_id>")
@medium
def page(game_id: str) -> str:
    game, variation = visible_game(game_id), request.args.get("variation") or None
    record = shown_record(game)
    shown, own = game_or_variation(record, variation), game.owner_id == user_id()
    you = readers_seat(game)
    timeline = timeline_script(shown, language(), you)
    fork = None
    if variation:
        note, found = find_variation(record, variation)
        fork = VariationFork(event=note.event, title=found.title)
    about = ViewedGame(
        id=game.id,
        title=game.title,
        label=readers_title(game),
        default_title=say(default_title(game.names)),
        own=own,
        editable=own and game.result != "broken",
        shared=game.shared,
        seat=game.seat,
        rules=record.rules,
        variation=variation,
        fork=fork,
        parent=None if variation else parent_game(game, record),
        branches=own_branches(game) if own else [],
    )
    return render_template(
        "viewer/viewer.html",
        game=game,
        rules=record.rules,
        complete=shown.complete,
        about=about,
        names=list(map(marked_name, with_you(display_names(record.players), you))),
        fault=None if timeline.whole else verify(shown),
        timeline=timeline.json,
        notes=shown_notes(shown),
        preview=game_preview(game, shown),
    )


@blueprint.app_template_global()
def last_replayed() -> tuple[StoredGame, str] | None:
    """The game that this browser last stepped through, and the step."""
    game_id, _, step = request.cookies.get("replayed", "").partition(".")
    game = game_if_visible(game_id)
    return (game, step) if game and step.isdecimal() else None
