"""A round of a drill: its JSON and its pictures."""

from typing import Any

from flask import Blueprint, Response, abort, get_template_attribute, render_template
from pydantic import BaseModel, Field

from replay_web.learn.trainer.drilling import start_round, take_answer
from replay_web.learn.trainer.models import DrillRound
from replay_web.learn.trainer.pictures import clean_picture
from replay_web.learn.trainer.progress import my_memory
from replay_web.learn.trainer.reports import drill_link
from replay_web.learn.trainer.routes import drill_named
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.responses import forever
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.ui.cards.pictures import cards_url
from schemas.cards import FACES, Card
from schemas.errors import IllegalError
from schemas.messages import Message
from tutorials.trainer import wording
from tutorials.trainer.drills import DRILLS
from tutorials.trainer.questions import Question
from tutorials.trainer.wear import worn_jpeg

blueprint = Blueprint("trainer_drill", __name__)

_AN_HOUR_MS = 3_600_000


class _Start(BaseModel):
    cards: tuple[Card, Card] | None = None


class _Answer(BaseModel):
    number: int = Field(ge=0, strict=True)
    option: int = Field(ge=0, strict=True)
    ms: int = Field(ge=0, strict=True)


@blueprint.get("/api/v1/drills")
def list_drills() -> dict[str, Any]:
    memory = my_memory()
    return {
        "drills": [
            {"id": drill.id, "title": drill.title, "url": drill_link(drill.id)}
            for drill in DRILLS.values()
        ],
        "cards": [
            {"face": face, "level": memory.level(face), "due": memory.is_due(face)}
            for face in FACES
        ],
    }


@blueprint.post("/api/v1/drills/<name>/rounds")
@rate_limit(60)
def new_round(name: str) -> tuple[dict[str, Any], int]:
    drill, cards = drill_named(name), json_body(_Start).cards
    if cards and cards[0] == cards[1]:
        raise IllegalError(Message("A duel needs two different cards."))
    return _shown(start_round(drill, cards)), 201


@blueprint.get("/api/v1/rounds/<round_id>")
def show_round(round_id: str) -> dict[str, Any]:
    return _shown(_mine(round_id))


@blueprint.post("/api/v1/rounds/<round_id>/answers")
def answer_question(round_id: str) -> dict[str, Any]:
    going, body = _mine(round_id), json_body(_Answer)
    question = Question(**going.question)
    answer = take_answer(going, body.number, body.option, min(body.ms, _AN_HOUR_MS))
    # SQLite has one writer at a time, and the rest of this only reads.
    db().commit()
    other = wording.mistaken_for(question, answer.chosen)
    compare = get_template_attribute("trainer/macros.html", "compare")
    shown = question.pictures[question.at].shown
    return {
        "right": answer.right,
        "option": question.options.index(question.answer),
        "card": wording.label(question.face),
        "message": wording.verdict(question, answer.chosen),
        "html": None if answer.right else compare(question.face, other, shown),
        "round": _shown(going),
    }


@blueprint.get("/learn/rounds/<round_id>/<key>.jpg")
@rate_limit(600)
def question_picture(round_id: str, key: str) -> Response:
    pictures = Question(**_mine(round_id).question).pictures
    picture = next((picture for picture in pictures if picture.key == key), None) or abort(404)
    jpeg = worn_jpeg(clean_picture(cards_url(), picture.face, picture.view == "whole"), picture)
    # Streamed, so that it has no Content-Length: a flowered card is the larger file.
    return forever(Response(iter([jpeg]), mimetype="image/jpeg"), shared=False)


def _mine(round_id: str) -> DrillRound:
    found = db().get(DrillRound, round_id)
    return found if found and found.user_id == user_id() else abort(404)


def _shown(going: DrillRound) -> dict[str, Any]:
    shown = {
        "id": going.id,
        "drill": going.drill,
        "asked": going.asked,
        "right": going.right,
        "length": going.plan["length"],
        "over": going.over,
    }
    if going.over:
        summary = render_template("trainer/summary.html", round=going, memory=my_memory())
        return shown | {"html": summary}
    meet = [] if going.asked else going.plan["meet"]
    return shown | {
        "ms_left": going.ends_at and round((going.ends_at - now()).total_seconds() * 1000),
        "html": render_template("trainer/meet.html", faces=meet, round=going) if meet else None,
        "question": wording.present(Question(**going.question), f"/learn/rounds/{going.id}"),
    }
