"""Making a review, as a background job."""

import bz2
from collections.abc import Iterator
from functools import partial
from typing import Final

from sqlalchemy import delete, exc, insert, select

from recorder.game.state import State
from recorder.review import VERSION, SeatReview, review_game
from recorder.review.mistake_kinds import habit_of
from replay_web.games.library import stored_record
from replay_web.games.review.models import Review, SeatSummary, StoredMistake
from replay_web.platform.jobs.kinds import JobKind, Turn


def _make_review(turn: Turn) -> bool:
    session, game_id = turn.session, turn.subject
    is_made = session.scalar(select(Review.game_id).filter_by(game_id=game_id, version=VERSION))
    record = None if is_made else stored_record(session, game_id)
    session.rollback()
    if record is None:
        return True
    review = review_game(record, track=partial(_reporting, turn))
    packed = bz2.compress(review.model_dump_json().encode())
    summaries = [
        {"game_id": game_id, "seat": seat.seat, "accuracy": seat.accuracy}
        | {"mistakes": stored_mistakes(seat)}
        for seat in (*review.seats, *(SeatReview(seat=s, decisions=()) for s in review.unreviewed))
    ]
    try:
        session.execute(delete(Review).filter_by(game_id=game_id))
        session.execute(insert(Review).values(game_id=game_id, version=VERSION, packed=packed))
        session.connection().execute(insert(SeatSummary), summaries)
    except exc.IntegrityError:  # The game was removed meanwhile.
        session.rollback()
    return True


def _reporting(turn: Turn, tables: list[State]) -> Iterator[State]:
    for done, table in enumerate(tables):
        turn.report(done / len(tables))
        yield table


def stored_mistakes(seat: SeatReview) -> list[StoredMistake]:
    return [
        {
            "event": each.event,
            "kind": habit_of(each.reason),
            "loss": each.cost,
            "clear": each.clearly_best,
        }
        for each in seat.mistakes
    ]


REVIEW_JOB: Final = JobKind("review", _make_review, needs_solver=True)
