"""The picture of a verdict in a game's review."""

from flask import Blueprint

from replay_web.games.library import pictured_names, visible_game
from replay_web.games.review.api_models import DecisionQuery
from replay_web.games.review.routes import reviewed_decision
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.ui.pictures import PICTURES_PER_MINUTE, PictureLink, picture_link
from tutorials.pictures.positions import verdict_picture

blueprint = Blueprint("review_pictures", __name__)


@blueprint.get("/api/v1/records/<game_id>/pictures/verdict/<int:event>")
@slow
@rate_limit(PICTURES_PER_MINUTE)
@endpoint(internal=True)
def verdict_from_game(game_id: str, event: int, query: DecisionQuery) -> PictureLink:
    """A picture of the verdict on the move that wrote `event`, with its plans."""
    game = visible_game(game_id)
    decision, judgement = reviewed_decision(game, event, query.seat)
    verdict = judgement.verdict(decision.candidates[decision.played].action)
    names, reader = pictured_names(game)
    return picture_link(verdict_picture(judgement.view, verdict, names[decision.seat]), reader)
