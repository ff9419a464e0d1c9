from typing import Annotated

from flask import Blueprint, render_template

from recorder.review.game import check_seat
from replay_web.games.library import StoredGame, own_game, set_own_seat
from replay_web.games.review import trends
from replay_web.games.review.api_models import OwnerSeat, OwnerSeatChange, Trends
from replay_web.games.review.store import review_own_games
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db

blueprint = Blueprint("review_trends", __name__)


@blueprint.get("/records/trends")
def trends_page() -> str:
    return render_template("review/trends.html", trends=_own_trends())


@blueprint.get("/api/v1/trends")
@endpoint()
def read_trends() -> Trends:
    """Your latest games, added up."""
    return _own_trends()


@blueprint.post("/api/v1/trends/reviews")
@rate_limit(10)
@endpoint()
def review_all() -> Trends:
    """Start the reviews that your trends lack."""
    review_own_games(user_id())
    return _own_trends()


@blueprint.put("/api/v1/records/<game_id>/seat")
@endpoint()
def set_seat(game: Annotated[StoredGame, Lookup(own_game)], body: OwnerSeatChange) -> OwnerSeat:
    """Say where you sat in a game of yours, so that it counts in your trends and puzzles."""
    if body.seat is not None:
        check_seat(body.seat, game.record.rules)
    set_own_seat(game, body.seat)
    return OwnerSeat(seat=body.seat)


def _own_trends() -> Trends:
    return trends.trends(db(), user_id())
