from flask import render_template

from recorder.players import display_names
from recorder.replay import verify
from replay_web.accounts.identity import user_id
from replay_web.features import feature_blueprint
from replay_web.library.access import visible_game
from replay_web.viewer.timeline import timeline_of
from schemas.messages import Joined

blueprint = feature_blueprint(__name__)


@blueprint.get("/records/<game_id>")
def page(game_id: str) -> str:
    game = visible_game(game_id)
    record, timeline = game.record, timeline_of(game.text)
    names, fault = display_names(record.players), verify(record)
    own = game.owner_id == user_id()
    about = {
        "id": game.id,
        "title": record.title or Joined(names),
        "own": own,
        "editable": own and not fault,
        "shared": game.shared,
        "seat": game.seat,
        "variation": None,
    }
    return render_template(
        "viewer/viewer.html",
        game=game,
        record=record,
        about=about,
        names=names,
        fault=fault,
        timeline=timeline,
        last_step=len(timeline["steps"]) - 1,
    )
