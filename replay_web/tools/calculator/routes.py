"""The calculator's page, and scoring and analyzing a typed hand."""

from contextlib import suppress
from urllib.parse import parse_qsl

from flask import Blueprint, Response, make_response, render_template, request, url_for

from recorder.game.position import MOST_MELDS, check_table
from recorder.hands.groups import FULL_SIZE
from recorder.scoring import scorer
from recorder.solver import analysis
from recorder.wording.dispute import settle
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.tools.calculator.api_models import (
    DisputeCause,
    DisputeQuestion,
    ExplainedHand,
    HandAnalysis,
    HandAtTable,
    HandQuestion,
    HandScore,
    JudgedPosition,
    PositionQuestion,
    SettledDispute,
)
from replay_web.tools.calculator.coaching import judge_position
from replay_web.tools.calculator.explanation import explain_hand
from replay_web.tools.calculator.pictures import hand_preview, name_hand
from replay_web.ui.hand_input import check_room
from replay_web.ui.my_table import TableSetup, linked_rules, my_table, page_rules, save_if_first
from schemas.errors import HuapaiError
from schemas.match import MatchOptions, Paying
from schemas.reading import validate
from schemas.rules import DEFAULT_RULES

blueprint = Blueprint("calculator", __name__)

_SOLVES_PER_MINUTE = 1200
_VERDICTS_PER_MINUTE = 240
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
    paying = _page_paying()
    response = make_response(
        render_template(
            "calculator/page.html",
            rules=rules,
            paying=paying or MatchOptions(),
            paying_unreadable=paying is None,
            most_melds=MOST_MELDS,
            preview=hand_preview(rules),
        )
    )
    if remembered:
        response.delete_cookie(_RULES_COOKIE, path=url_for(".page"))
    return response


def _page_paying() -> MatchOptions | None:
    """The link's, in which a hand alone means that nobody pays. None if it cannot be read."""
    named = {name: request.args[name] for name in Paying.model_fields if name in request.args}
    if not (named or request.args.get("hand")):
        return my_table().options
    try:
        return validate(MatchOptions, named)
    except HuapaiError:
        return None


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
def explain(body: HandAtTable) -> ExplainedHand:
    """All that the calculator says of up to 26 cards, in the reader's language."""
    position = body.position()
    check_room(position.hand, FULL_SIZE)
    check_table(position)
    seen = (*position.seen, *position.on_table)
    answer = explain_hand(position.hand, body.rules, seen, body.discard, body.after_dui)
    answer.on_table = position.on_table or None
    answer.title = name_hand(position.hand, body.rules, body.discard, body.after_dui)
    return answer


@blueprint.post("/api/v1/hands/dispute")
@slow
@rate_limit(_SOLVES_PER_MINUTE)
@endpoint(internal=True)
def dispute(body: DisputeQuestion) -> SettledDispute:
    """The rules or slips by which 26 cards come to the 胡 that someone says."""
    hand, _ = body.read(body.rules, (FULL_SIZE,))
    agreed, text, causes = settle(hand, body.said, body.rules, body.discard)
    named = [DisputeCause(**cause._asdict()) for cause in causes]
    return SettledDispute(agreed=agreed, text=text, causes=named)


@blueprint.post("/api/v1/hands/judge")
@slow
@rate_limit(_VERDICTS_PER_MINUTE)
@endpoint(internal=True)
def judge(body: PositionQuestion) -> JudgedPosition:
    """The coach's ranking of the moves in one position, and its verdict on the card thrown."""
    return judge_position(body.position(), body.rank)
