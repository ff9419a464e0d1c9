from typing import Any

from flask import Blueprint, render_template
from pydantic import BaseModel

from replay_web.games.library import own_game, set_own_seat
from replay_web.games.review import trends
from replay_web.games.review.launcher import wake_worker
from replay_web.games.review.store import review_own_games
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from schemas.events import Seat

blueprint = Blueprint("review_trends", __name__)


class _Sitting(BaseModel):
    seat: Seat | None


@blueprint.get("/records/trends")
def trends_page() -> str:
    return render_template("review/trends.html", trends=read_trends())


@blueprint.get("/api/v1/trends")
def read_trends() -> dict[str, Any]:
    found = trends.trends(db(), user_id())
    if found["pending"]:
        wake_worker()
    return found


@blueprint.post("/api/v1/trends/reviews")
@rate_limit(10)
def review_all() -> dict[str, Any]:
    review_own_games(user_id())
    return read_trends()


@blueprint.put("/api/v1/records/<game_id>/seat")
def sit(game_id: str) -> dict[str, Any]:
    """Say where the owner sat, so that the game counts in their trends and puzzles."""
    game, seat = own_game(game_id), json_body(_Sitting).seat
    set_own_seat(game, seat)
    return {"seat": seat}
