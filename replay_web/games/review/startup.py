from sqlalchemy import select

from replay_web.games.review.launcher import wake_worker
from replay_web.games.review.models import Review
from replay_web.games.review.queue import PENDING
from replay_web.platform.storage.database import db


def start() -> None:
    """Resume the reviews that a stopped server left unfinished."""
    if db().scalar(select(Review.game_id).where(Review.stage.in_(PENDING)).limit(1)):
        wake_worker()
