"""A round of a drill: its JSON and its pictures."""

from functools import lru_cache
from typing import Annotated, Any

from flask import (
    Blueprint,
    Response,
    abort,
    get_template_attribute,
    render_template,
    request,
    session,
    url_for,
)
from sqlalchemy import Select, bindparam, select

from replay_web.learn.lessons import LEARNERS_KEPT, Learner, learner_at
from replay_web.learn.trainer.api_models import (
    CardKnowledge,
    DrillChoice,
    DrillList,
    DrillRoundState,
    DrillVerdict,
    EndedDrillRound,
    ListedDrill,
    NewDrillRound,
    OpenDrillRound,
)
from replay_web.learn.trainer.card_memory import my_learner, my_memory
from replay_web.learn.trainer.models import DrillRound
from replay_web.learn.trainer.pictures import base_of
from replay_web.learn.trainer.reports import drill_link
from replay_web.learn.trainer.rounds import start_round, take_answer
from replay_web.learn.trainer.routes import drill_named
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import forever
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, run
from replay_web.ui.cards.pictures import DRAWN_URL, cards_url, chosen_deck
from schemas.cards import FACES
from schemas.errors import IllegalError
from schemas.messages import Message
from tutorials.trainer import wording
from tutorials.trainer.augmentation import augmented_jpeg
from tutorials.trainer.drills import DRILLS, Drill
from tutorials.trainer.questions import Picture, Question

blueprint = Blueprint("trainer_drill", __name__)

_AN_HOUR_MS = 3_600_000


@lru_cache(LEARNERS_KEPT)
def _round_of(learner: Learner) -> Select[DrillRound]:
    return (
        select(DrillRound).filter_by(id=bindparam("round_id")).where(DrillRound.played_by(learner))
    )


@lru_cache(LEARNERS_KEPT)
def _question_of(learner: Learner) -> Select[dict[str, Any]]:
    return _round_of(learner).with_only_columns(DrillRound.question)


def _own_round(round_id: str) -> DrillRound:
    return db().scalar(_round_of(my_learner()), {"round_id": round_id}) or abort(404)


OwnRound = Annotated[DrillRound, Lookup(_own_round)]


@blueprint.get("/api/v1/drills")
@endpoint()
def list_drills() -> DrillList:
    """The drills, and how well you know each face."""
    memory = my_memory()
    return DrillList(
        drills=[
            ListedDrill(id=drill.id, title=drill.title, url=drill_link(drill.id))
            for drill in DRILLS.values()
        ],
        cards=[
            CardKnowledge(face=face, level=memory.level(face), due=memory.is_due(face))
            for face in FACES
        ],
    )


@blueprint.post("/api/v1/drills/<name>/rounds")
@rate_limit(60)
@endpoint(201)
def new_round(drill: Annotated[Drill, Lookup(drill_named)], body: NewDrillRound) -> DrillRoundState:
    """Start a round of a drill. The name is a drill's id, or `due` for today's cards."""
    if body.cards and body.cards[0] == body.cards[1]:
        raise IllegalError(Message("A duel needs two different cards."))
    return _describe(start_round(drill, body.cards))


@blueprint.get("/api/v1/rounds/<round_id>")
@endpoint()
def show_round(drill_round: OwnRound) -> DrillRoundState:
    """A round of yours, as it stands."""
    return _describe(drill_round)


@blueprint.post("/api/v1/rounds/<round_id>/answers")
@endpoint()
def answer_question(drill_round: OwnRound, body: DrillChoice) -> DrillVerdict:
    """Answer the round's open question. One that is already closed answers 409."""
    question = Question(**drill_round.question)
    answer = take_answer(drill_round, body.number, body.option, min(body.ms, _AN_HOUR_MS))
    # SQLite has one writer at a time, and the rest of this only reads.
    db().commit()
    other = wording.mistaken_for(question, answer.chosen)
    compare = get_template_attribute("trainer/macros.html", "compare")
    shown = question.pictures[question.at].shown
    return DrillVerdict(
        right=answer.right,
        option=question.options.index(question.answer),
        card=wording.card_label(question.face),
        message=wording.verdict(question, answer.chosen),
        html=None if answer.right else compare(question.face, other, shown),
        round=_describe(drill_round),
    )


@blueprint.get("/learn/rounds/<round_id>/<key>.jpg")
def question_picture(round_id: str, key: str) -> Response:
    # The cookie is not verified here, since only a verified request is told a picture's key.
    learner = learner_at(db(), session.get("user", ""))
    question = run(db(), _question_of(learner), round_id=round_id).scalar()
    pictures = Question(**question or abort(404)).pictures
    picture = next((picture for picture in pictures if picture.key == key), None) or abort(404)
    deck_url = cards_url() if "photographed" in request.args else DRAWN_URL
    jpeg = augmented_jpeg(base_of(deck_url, picture), picture)
    # Streamed, because a Content-Length would give away a flowered card, which is the larger file.
    return forever(Response(iter([jpeg]), mimetype="image/jpeg"), shared=False)


def _describe(drill_round: DrillRound) -> DrillRoundState:
    return DrillRoundState(_ended(drill_round) if drill_round.over else _open(drill_round))


def _ended(drill_round: DrillRound) -> EndedDrillRound:
    return EndedDrillRound(
        id=drill_round.id,
        drill=drill_round.drill,
        asked=drill_round.asked,
        right=drill_round.right,
        length=drill_round.plan["length"],
        over=True,
        html=render_template("trainer/summary.html", round=drill_round, memory=my_memory()),
    )


def _open(drill_round: DrillRound) -> OpenDrillRound:
    def url_of(picture: Picture) -> str:
        return url_for(
            "trainer_drill.question_picture",
            round_id=drill_round.id,
            key=picture.key,
            photographed=1 if chosen_deck() else None,
        )

    ends_at, new = drill_round.ends_at, [] if drill_round.asked else drill_round.plan["meet"]
    return OpenDrillRound(
        id=drill_round.id,
        drill=drill_round.drill,
        asked=drill_round.asked,
        right=drill_round.right,
        length=drill_round.plan["length"],
        over=False,
        ms_left=round((ends_at - now()).total_seconds() * 1000) if ends_at else None,
        html=render_template("trainer/meet.html", faces=new, round=drill_round) if new else None,
        question=wording.present(Question(**drill_round.question), url_of),
    )
