from functools import lru_cache

from flask import Blueprint, Response, abort

from recorder.bots.players import with_you
from recorder.game.replay import state_at
from recorder.game.view import view
from recorder.review import GRADE_NAMES, Decision, Judgement
from recorder.review.grades import UNGRADED_NAMES
from recorder.review.plan_json import plans_json
from recorder.review.report import report
from replay_web.games.library import StoredGame, readers_seat, visible_game
from replay_web.games.review.api_models import (
    CandidateVerdict,
    DecisionQuery,
    GradeNames,
    ReviewState,
)
from replay_web.games.review.store import (
    ReviewStatus,
    ask_for_review,
    review_status,
    review_versions,
)
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.models import Text
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import json_response
from replay_web.platform.http.streams import EVENT_STREAM, stream
from replay_web.platform.language import language
from schemas.messages import Language

blueprint = Blueprint("review", __name__)


@blueprint.app_template_global()
def grade_names() -> GradeNames:
    return GradeNames.model_validate(GRADE_NAMES | UNGRADED_NAMES)


@blueprint.post("/api/v1/records/<game_id>/review")
@rate_limit(30)
@endpoint(gives=ReviewState)
def start_review(game_id: str) -> Response:
    """Start the review of every seat, unless it is made or on its way."""
    game = visible_game(game_id)
    return _review_state(game, ask_for_review(game))


@blueprint.get("/api/v1/records/<game_id>/review")
@endpoint(gives=ReviewState)
def read_review(game_id: str) -> Response:
    """A game's review, or how far it has come. After starting it, poll until `stage` is `done`."""
    game = visible_game(game_id)
    return _review_state(game, review_status(game))


@blueprint.get("/api/v1/records/<game_id>/review/stream")
@endpoint(gives=EVENT_STREAM, internal=True)
def follow_review(game_id: str) -> Response:
    """Server-sent events: a number that changes as the game's review goes on."""
    return stream(review_versions, visible_game(game_id).id)


def _review_state(game: StoredGame, status: ReviewStatus) -> Response:
    if not status.packed:
        return json_response(ReviewState(stage=status.stage, progress=status.progress, review=None))
    names = tuple(with_you(game.names, readers_seat(game)))
    finished = _finished_json(status, names, tuple(game.plain_names), language())
    return Response(finished, mimetype="application/json")


# A whole class may open one game at once.
@lru_cache(maxsize=16)
def _finished_json(
    status: ReviewStatus, names: tuple[Text, ...], plain_names: tuple[Text, ...], lang: Language
) -> bytes:
    review = report(status.review, names) if status.review else None
    for seat in review["seats"] if review else ():
        seat["name"] = plain_names[seat["seat"]]
    # Not validated: `report` is typed, and has made it from a review that was.
    state = ReviewState.model_construct(stage=status.stage, progress=status.progress, review=review)
    return json_response(state).get_data()


@blueprint.get("/api/v1/records/<game_id>/review/<int:event>/<int:rank>")
@rate_limit(240)
@endpoint()
def judge_candidate(game_id: str, event: int, rank: int, query: DecisionQuery) -> CandidateVerdict:
    """The verdict on any candidate of a reviewed decision, played or not.

    `rank` is its index in the `candidates` of the decision that wrote `event`.
    """
    decision, judgement = reviewed_decision(visible_game(game_id), event, query.seat)
    if rank >= len(decision.candidates):
        abort(404)
    verdict = judgement.verdict(decision.candidates[rank].action)
    return CandidateVerdict(
        grade=verdict.grade,
        loss=verdict.loss,
        reason=verdict.text,
        objection=verdict.objection if verdict.is_mistake else None,
        plans=plans_json(verdict.plans),
        own_plans=plans_json(verdict.own_plans),
    )


def reviewed_decision(game: StoredGame, event: int, seat: int | None) -> tuple[Decision, Judgement]:
    """The decision that wrote `event`. Answers 404 if there is none, or no review yet."""
    review = review_status(game).review or abort(404)
    seats = (each for each in review.seats if seat in (None, each.seat))
    decisions = (each for own in seats for each in own.decisions if each.event == event)
    decision = next(decisions, None) or abort(404)
    seen = view(state_at(game.record, event - 1), decision.seat, review.paying)
    return decision, Judgement(seen, decision.candidates)
