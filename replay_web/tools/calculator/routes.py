"""The calculator's page, and scoring and analyzing a typed hand."""

from urllib.parse import parse_qsl

from flask import Blueprint, render_template, request

from recorder.hands.groups import FULL_SIZE
from recorder.scoring import scorer
from recorder.solver import analysis
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.tools.calculator.api_models import (
    ExplainedHand,
    HandAnalysis,
    HandQuestion,
    HandScore,
)
from replay_web.tools.calculator.explanation import explain_hand
from replay_web.ui.hand_input import check_room
from schemas.errors import HuapaiError
from schemas.rules import DEFAULT_RULES, Rules, choose_rules

blueprint = Blueprint("calculator", __name__)

_SOLVES_PER_MINUTE = 1200


@blueprint.get("/calculator")
def page() -> str:
    names = ("preset", *Rules.model_fields)
    linked = {name: request.args[name] for name in names if name in request.args}
    # A link to a hand names only the rules that are not the defaults.
    if linked or request.args.get("hand"):
        rules = _readable_rules(linked)
    else:
        remembered = dict(parse_qsl(request.cookies.get("calculator_rules", "")))
        rules = _readable_rules(remembered) or DEFAULT_RULES
    return render_template(
        "calculator/page.html", rules=rules or DEFAULT_RULES, wrong_link=rules is None
    )


def _readable_rules(choices: dict[str, str]) -> Rules | None:
    try:
        return choose_rules(choices)
    except HuapaiError:
        return None


@blueprint.post("/api/v1/score")
@endpoint()
def score(body: HandQuestion) -> HandScore:
    """Count the 胡 of 26 cards. A well-formed hand that does not win is a result, not an error."""
    hand, _ = body.read(body.rules, (FULL_SIZE,))
    return HandScore(scorer.score(hand, body.rules, body.discard).to_json())


@blueprint.post("/api/v1/analyze")
@slow
@rate_limit(_SOLVES_PER_MINUTE)
@endpoint()
def analyze(body: HandQuestion) -> HandAnalysis:
    """The distance, waits, best discards and nearest winning hands of 25 or 26 cards."""
    hand, seen = body.read(body.rules, analysis.SIZES)
    return HandAnalysis(analysis.analyze(hand, body.rules, seen).to_json())


@blueprint.post("/api/v1/hands/explain")
@slow
@rate_limit(_SOLVES_PER_MINUTE)
@endpoint()
def explain(body: HandQuestion) -> ExplainedHand:
    """All that the calculator says of up to 26 cards, in the reader's language."""
    hand, seen = body.read(body.rules)
    check_room(hand, FULL_SIZE)
    return explain_hand(hand, body.rules, seen, body.discard)
