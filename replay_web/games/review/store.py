"""Asking for a game's review and reading it. Only the worker makes one, never a request."""

from recorder.review import VERSION, GameReview
from replay_web.games.library import StoredGame
from replay_web.games.review.launcher import wake_worker
from replay_web.games.review.models import Review
from replay_web.games.review.queue import PENDING, enqueue
from replay_web.games.review.trends import finished_games
from replay_web.platform.storage.database import db


def current_review(game: StoredGame) -> Review | None:
    """The row of this version's review. If it is unfinished, this also wakes the worker."""
    row = db().get(Review, game.id, populate_existing=True)
    if row is None or row.version != VERSION:
        return None
    if row.stage in PENDING:
        wake_worker()
    return row


def ask_for_review(game: StoredGame) -> Review | None:
    """Queue the review as urgent, unless it is done or running. This commits the session."""
    row = current_review(game)
    if row is None or row.stage == "failed" or (row.stage == "waiting" and not row.urgent):
        enqueue(db(), game.id, urgent=True)
        db().commit()
        return current_review(game)
    return row


def review_own_games(user_id: str) -> None:
    """Start the reviews that a user's trends lack. This commits the request's session."""
    lacking = [game for game, _, summary in finished_games(db(), user_id) if summary is None]
    for game in lacking:
        enqueue(db(), game.id, urgent=False)
    db().commit()
    if lacking:
        wake_worker()


def stored_review(row: Review | None) -> GameReview | None:
    return GameReview.model_validate_json(row.text) if row and row.text else None


def finished_review(game: StoredGame) -> GameReview | None:
    """The review if it is done. Otherwise this queues it and gives None: poll its route then."""
    return stored_review(ask_for_review(game))
