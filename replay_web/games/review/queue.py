"""Reviews waiting in the database, which any process may ask for and any worker may take."""

from datetime import timedelta
from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, and_, delete, or_, select, update
from sqlalchemy.orm import Session

from recorder.review import VERSION, GameReview
from recorder.review.habits import habit_of
from replay_web.games.review.models import Review, SeatSummary
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import insert_new

#: A worker that is silent for so long has died, and another takes its review.
LEASE: Final = timedelta(seconds=20)
#: A review that has outlived so many workers is what kills them.
MOST_TAKERS: Final = 4
PENDING: Final = ("waiting", "running")


class Claim(NamedTuple):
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
    """The next review, now this worker's. Of two that race for one, one gets it."""
    order = (Review.urgent.desc(), Review.touched_at)
    query = select(Review.game_id, Review.takers).where(_free()).order_by(*order).limit(1)
    while row := session.execute(query).first():
        stage = "running" if row.takers < MOST_TAKERS else "failed"
        changes = {"stage": stage, "takers": row.takers + 1, "version": VERSION, "progress": 0.0}
        if _change(session, Claim(*row), _free(), **changes) and stage == "running":
            return Claim(row.game_id, row.takers + 1)
    return None


def _free() -> ColumnElement[bool]:
    abandoned = and_(Review.stage == "running", Review.touched_at < now() - LEASE)
    return or_(Review.stage == "waiting", abandoned)


def _change(session: Session, claim: Claim, *only_if: ColumnElement[bool], **values: Any) -> bool:
    this = update(Review).filter_by(game_id=claim.game_id, takers=claim.taker).where(*only_if)
    changed = this.values(touched_at=now(), **values).returning(Review.game_id)
    return (
        session.execute(changed, execution_options={"synchronize_session": False}).first()
        is not None
    )


def advance(session: Session, claim: Claim, progress: float) -> None:
    _change(session, claim, progress=progress)


def fail(session: Session, claim: Claim) -> None:
    _change(session, claim, stage="failed")


def finish(session: Session, claim: Claim, review: GameReview) -> None:
    """Store the review, unless its game is gone or another worker has taken over."""
    # All is made ready first, so that the database is locked for as short a time as can be.
    text = review.model_dump_json()
    summaries = [
        SeatSummary(
            game_id=claim.game_id,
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
        for seat in review.seats
    ]
    if _change(session, claim, stage="done", progress=1.0, text=text):
        session.execute(delete(SeatSummary).filter_by(game_id=claim.game_id))
        session.add_all(summaries)
