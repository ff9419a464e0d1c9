"""Asking for a game's review and reading it. Only a job makes one, never a request."""

import bz2
from collections.abc import Collection
from functools import lru_cache
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from recorder.review import VERSION, GameReview
from replay_web.games.library import StoredGame
from replay_web.games.review.job import REVIEW_JOB
from replay_web.games.review.models import Review, Stage
from replay_web.games.review.trends import finished_games
from replay_web.platform.jobs.models import Job
from replay_web.platform.jobs.queue import enqueue, find_jobs, job_versions
from replay_web.platform.storage.database import db, run

_PACKED = select(Review.packed).filter_by(game_id=bindparam("game_id"), version=VERSION)


class ReviewStatus(NamedTuple):
    stage: Literal["none", Stage]
    progress: float
    #: As in `Review`. None until it is done.
    packed: bytes | None = None
    #: Whether it is in the queue as one that somebody is watching.
    urgent: bool = False

    @property
    def review(self) -> GameReview | None:
        return _unpacked(self.packed) if self.packed else None


# Each tap on a candidate reads its review again.
@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> GameReview:
    return GameReview.model_validate_json(bz2.decompress(packed))


def review_status(game: StoredGame) -> ReviewStatus:
    """This version's review, or how far it has come."""
    job = find_jobs(db(), REVIEW_JOB.name, [game.id]).get(game.id)
    if packed := run(db(), _PACKED, game_id=game.id).scalar():
        return ReviewStatus("done", 1.0, packed)
    if job:
        return ReviewStatus(job.stage, job.progress, urgent=job.urgent)
    return ReviewStatus("none", 0)


def review_versions(connection: Connection, game_ids: Collection[str]) -> dict[str, int]:
    return job_versions(connection, REVIEW_JOB.name, game_ids)


def ask_for_review(game: StoredGame) -> ReviewStatus:
    """Queue the review as urgent, unless it is done or running. This commits the session."""
    status = review_status(game)
    if status.stage in ("none", "failed") or (status.stage == "waiting" and not status.urgent):
        enqueue(db(), REVIEW_JOB.name, game.id)
        db().commit()
        return review_status(game)
    return status


def forget_review(game: StoredGame) -> None:
    """After a game's play has been corrected. A worker that is reviewing it loses its lease."""
    db().execute(delete(Job).filter_by(kind=REVIEW_JOB.name, subject=game.id))
    db().execute(delete(Review).filter_by(game_id=game.id))


def review_own_games(user_id: str) -> None:
    """Start the reviews that a user's trends lack. This commits the request's session."""
    for game, stage, summary in finished_games(db(), user_id):
        if summary is None and stage not in ("waiting", "running"):
            enqueue(db(), REVIEW_JOB.name, game.id, urgent=False)
    db().commit()


def finished_review(game: StoredGame) -> GameReview | None:
    """The review if it is done. Otherwise this queues it and gives None: poll its route then."""
    return ask_for_review(game).review
