from typing import Any

from flask import Blueprint, render_template, request
from pydantic import BaseModel, Field

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.hands.notation import parse_card, parse_cards, parse_hand
from recorder.scoring import scorer
from recorder.solver import analysis
from replay_web.platform.http.models import ChosenRules
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.security import rate_limit
from replay_web.tools.calculator.answer import describe_hand
from replay_web.ui.hand_input import check_room, describe_entry
from schemas.cards import DECK
from schemas.errors import HuapaiError
from schemas.rules import DEFAULT_RULES, Rules, choose_rules

blueprint = Blueprint("calculator", __name__)

_SOLVES_PER_MINUTE = 1200


class _Cards(BaseModel):
    hand: str
    #: Typed as a hand is, or a list of cards.
    seen: str | list[str] | None = None

    def read(self, sizes: tuple[int, ...] = ()) -> tuple[Hand, tuple[str, ...]]:
        hand = parse_hand(self.hand, sizes)
        seen = " ".join(self.seen) if isinstance(self.seen, list) else self.seen or ""
        return hand, parse_cards(seen, beside=hand.all_cards)


class _Entry(_Cards):
    most: int = Field(FULL_SIZE, ge=1, le=len(DECK))
    sort: bool = True


class _Question(_Cards):
    rules: ChosenRules = DEFAULT_RULES
    on_discard: str | None = None

    @property
    def discard(self) -> str | None:
        return parse_card(self.on_discard) if self.on_discard else None


@blueprint.get("/calculator")
def page() -> str:
    names = ("preset", *Rules.model_fields)
    try:
        rules = choose_rules({name: request.args[name] for name in names if name in request.args})
        problem = None
    except HuapaiError as error:
        rules, problem = DEFAULT_RULES, error.message
    return render_template("calculator/page.html", rules=rules, problem=problem)


@blueprint.post("/api/v1/score")
def score() -> dict[str, Any]:
    question = json_body(_Question)
    hand, _ = question.read((FULL_SIZE,))
    return scorer.score(hand, question.rules, question.discard).to_json()


@blueprint.post("/api/v1/analyze")
@rate_limit(_SOLVES_PER_MINUTE)
def analyze() -> dict[str, Any]:
    question = json_body(_Question)
    hand, seen = question.read(analysis.SIZES)
    return analysis.analyze(hand, question.rules, seen).to_json()


@blueprint.post("/api/v1/hands/read")
def read_hand() -> dict[str, Any]:
    entry = json_body(_Entry)
    return describe_entry(*entry.read(), entry.most, entry.sort)


@blueprint.post("/api/v1/hands/explain")
@rate_limit(_SOLVES_PER_MINUTE)
def explain_hand() -> dict[str, Any]:
    question = json_body(_Question)
    hand, seen = question.read()
    check_room(hand, FULL_SIZE)
    return describe_hand(hand, question.rules, seen, question.discard)
