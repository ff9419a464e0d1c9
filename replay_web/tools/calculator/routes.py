"""The calculator's page, and scoring and analyzing a typed hand."""

from contextlib import suppress
from urllib.parse import parse_qsl

from flask import Blueprint, Response, make_response, render_template, request, url_for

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
from replay_web.ui.my_table import TableSetup, linked_rules, page_rules, save_if_first
from schemas.errors import HuapaiError
from schemas.rules import DEFAULT_RULES

blueprint = Blueprint("calculator", __name__)

_SOLVES_PER_MINUTE = 1200
#: Where version 1 kept the rules that the calculator was last used with.
_RULES_COOKIE = "calculator_rules"


@blueprint.get("/calculator")
def page() -> Response:
    remembered = request.cookies.get(_RULES_COOKIE)
    if remembered:
        _keep_as_my_table(remembered)
    chosen = page_rules()
    # Older links to a hand name only the rules that are not the defaults.
    is_traditional = request.args.get("hand") and not (chosen.linked or chosen.unreadable)
    rules = DEFAULT_RULES if is_traditional else chosen.rules
    response = make_response(render_template("calculator/page.html", rules=rules))
    if remembered:
        response.delete_cookie(_RULES_COOKIE, path=url_for(".page"))
    return response


def _keep_as_my_table(remembered: str) -> None:
    with suppress(HuapaiError):
        rules = linked_rules(dict(parse_qsl(remembered)))
        if rules and rules != DEFAULT_RULES:
            save_if_first(TableSetup(rules=rules))


@blueprint.post("/api/v1/score")
@endpoint()
def score(body: HandQuestion) -> HandScore:
    """Count the 胡 of 26 cards. A well-formed hand that does not win is a result, not an error."""
    hand, _ = body.read(body.rules, (FULL_SIZE,))
    result = scorer.score(hand, body.rules, body.discard)
    return HandScore({**result.to_json(), "rules": body.rules})


@blueprint.post("/api/v1/analyze")
@slow
@rate_limit(_SOLVES_PER_MINUTE)
@endpoint()
def analyze(body: HandQuestion) -> HandAnalysis:
    """The distance, waits, best discards and nearest winning hands of 25 or 26 cards."""
    hand, seen = body.read(body.rules, analysis.SIZES)
    found = analysis.analyze(hand, body.rules, seen)
    return HandAnalysis({**found.to_json(), "rules": body.rules})


@blueprint.post("/api/v1/hands/explain")
@slow
@rate_limit(_SOLVES_PER_MINUTE)
@endpoint()
def explain(body: HandQuestion) -> ExplainedHand:
    """All that the calculator says of up to 26 cards, in the reader's language."""
    hand, seen = body.read(body.rules)
    check_room(hand, FULL_SIZE)
    return explain_hand(hand, body.rules, seen, body.discard)
