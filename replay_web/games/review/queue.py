"""The job queue of reviews, kept in the database so that any process may add or take one.

A worker holds a job by a lease, which it renews each time that it reports progress.
"""

from datetime import timedelta
from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, and_, delete, or_, select, update
from sqlalchemy.orm import Session

from recorder.review import VERSION, GameReview, SeatReview
from recorder.review.mistake_kinds import habit_of
from replay_web.games.review.models import Review, SeatSummary
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import insert_new

#: A worker that is silent for this long is taken for dead, and another takes its review.
LEASE: Final = timedelta(seconds=20)
#: A review that this many workers have died on is probably the cause, and is marked as failed.
MOST_TAKERS: Final = 4
PENDING: Final = ("waiting", "running")


class Claim(NamedTuple):
    """A worker's hold on a review. It is valid while the row's `takers` equals `taker`."""

    game_id: str
    taker: int


def enqueue(session: Session, game_id: str, urgent: bool) -> None:
    """Ask for a review, unless this version's is made or on its way."""
    fresh = {"version": VERSION, "stage": "waiting", "urgent": urgent, "touched_at": now()}
    fresh |= {"takers": 0, "progress": 0.0, "text": None}
    if insert_new(session, Review, game_id=game_id, **fresh):
        return
    this = update(Review).filter_by(game_id=game_id)
    session.execute(
        this.where(or_(Review.version != VERSION, Review.stage == "failed")).values(fresh)
    )
    if urgent:
        session.execute(this.filter_by(stage="waiting").values(urgent=True))


def take(session: Session) -> Claim | None:
    """Claim the next review. It is a compare-and-set, so of two racing workers only one wins."""
    order = (Review.urgent.desc(), Review.touched_at)
    query = select(Review.game_id, Review.takers).where(_claimable()).order_by(*order).limit(1)
    while row := session.execute(query).first():
        stage = "running" if row.takers < MOST_TAKERS else "failed"
        changes = {"stage": stage, "takers": row.takers + 1, "version": VERSION, "progress": 0.0}
        if _update_claimed(session, Claim(*row), _claimable(), **changes) and stage == "running":
            return Claim(row.game_id, row.takers + 1)
    return None


def _claimable() -> ColumnElement[bool]:
    abandoned = and_(Review.stage == "running", Review.touched_at < now() - LEASE)
    return or_(Review.stage == "waiting", abandoned)


def _update_claimed(
    session: Session, claim: Claim, *only_if: ColumnElement[bool], **values: Any
) -> bool:
    """Update the row and renew its lease. False if the claim is no longer valid."""
    this = update(Review).filter_by(game_id=claim.game_id, takers=claim.taker).where(*only_if)
    changed = this.values(touched_at=now(), **values).returning(Review.game_id)
    return (
        session.execute(changed, execution_options={"synchronize_session": False}).first()
        is not None
    )


def advance(session: Session, claim: Claim, progress: float) -> None:
    _update_claimed(session, claim, progress=progress)


def fail(session: Session, claim: Claim) -> None:
    _update_claimed(session, claim, stage="failed")


def summarise(game_id: str, seat: SeatReview) -> SeatSummary:
    return SeatSummary(
        game_id=game_id,
        seat=seat.seat,
        accuracy=seat.accuracy,
        mistakes=[
            {
                "event": each.event,
                "kind": habit_of(each.reason),
                "loss": each.loss,
                "clear": each.clearly_best,
            }
            for each in seat.mistakes
        ],
    )


def finish(session: Session, claim: Claim, review: GameReview) -> None:
    """Store the review, unless its game is gone or another worker has taken over."""
    # Serialised before the first write, to hold the database's lock as briefly as possible.
    text = review.model_dump_json()
    summaries = [summarise(claim.game_id, seat) for seat in review.seats]
    if _update_claimed(session, claim, stage="done", progress=1.0, text=text):
        session.execute(delete(SeatSummary).filter_by(game_id=claim.game_id))
        session.add_all(summaries)
