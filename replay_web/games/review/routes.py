from typing import Any

from flask import Blueprint, abort

from recorder.game.replay import state_after
from recorder.game.view import view
from recorder.review import GRADE_NAMES, Judgement
from recorder.review.grades import UNGRADED_NAMES
from recorder.review.report import report
from replay_web.games.library import StoredGame, visible_game
from replay_web.games.review.models import Review
from replay_web.games.review.store import ask_for_review, contents, current_review
from replay_web.platform.http.security import rate_limit

blueprint = Blueprint("review", __name__)
blueprint.add_app_template_global(lambda: GRADE_NAMES | UNGRADED_NAMES, "grade_names")


@blueprint.post("/api/v1/records/<game_id>/review")
@rate_limit(30)
def start(game_id: str) -> dict[str, Any]:
    game = visible_game(game_id)
    return _answer(game, ask_for_review(game))


@blueprint.get("/api/v1/records/<game_id>/review")
def read(game_id: str) -> dict[str, Any]:
    game = visible_game(game_id)
    return _answer(game, current_review(game))


def _answer(game: StoredGame, row: Review | None) -> dict[str, Any]:
    review = contents(row) if row and row.stage == "done" else None
    return {
        "stage": row.stage if row else "none",
        "progress": row.progress if row else 0,
        "review": report(review, game.names) if review else None,
    }


@blueprint.get("/api/v1/records/<game_id>/review/<int:event>/<int:rank>")
@rate_limit(240)
def candidate(game_id: str, event: int, rank: int) -> dict[str, Any]:
    """The verdict on any candidate of a decision, played or not."""
    game = visible_game(game_id)
    review = contents(current_review(game)) or abort(404)
    decisions = (each for seat in review.seats for each in seat.decisions if each.event == event)
    decision = next(decisions, None)
    if decision is None or rank >= len(decision.candidates):
        abort(404)
    record = game.record
    seen = view(state_after(record.events[:event], record.rules), decision.seat)
    verdict = Judgement(seen, decision.candidates).verdict(decision.candidates[rank].action)
    return {
        "grade": verdict.grade,
        "loss": verdict.loss,
        "reason": verdict.text,
        "objection": verdict.objection if verdict.is_mistake else None,
    }
