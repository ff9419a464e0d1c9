from typing import Literal

from flask import Blueprint, render_template
from pydantic import BaseModel, Field

from replay_web.games.review import review_own_games
from replay_web.learn.lessons import (
    StepVerdict,
    WorkedAnswer,
    hint_html,
    sent_answer,
    sent_hint_number,
    step_json,
    verdict_json,
    worked_json,
)
from replay_web.learn.practice import results
from replay_web.learn.practice.choosing import game_puzzles, next_exercise
from replay_web.learn.practice.exercises import PUZZLES, visible_exercise
from replay_web.learn.practice.models import PracticeResult
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.database import db
from schemas import limits
from schemas.messages import Message
from schemas.reading import Json
from tutorials.practice import LEVELS, TOPICS

blueprint = Blueprint("practice", __name__)
blueprint.add_app_template_global(lambda: results.count_missed(db(), user_id()), "count_missed")


class _Wish(BaseModel):
    topic: Literal["round", "count", "waits", "discard", "puzzles", "missed"]
    level: int = Field(LEVELS[0], ge=LEVELS[0], le=LEVELS[-1])
    after: str | None = Field(None, max_length=limits.NAME_CHARACTERS)


@blueprint.get("/learn/practice")
def hub() -> str:
    return render_template("practice/hub.html", topics=TOPICS, progress=progress())


@blueprint.get("/learn/practice/<key>")
def page(key: str) -> str:
    return render_template("practice/exercise.html", exercise=show(key))


@blueprint.get("/api/v1/practice")
def progress() -> Json:
    own = sum(mine for mine, _ in game_puzzles(db(), user_id()))
    return results.progress(db(), user_id()) | {"own_puzzles": own}


@blueprint.post("/api/v1/practice")
@rate_limit(60)
def choose() -> Json:
    wish = json_body(_Wish)
    if wish.topic == PUZZLES and not wish.after:
        review_own_games(user_id())
    return {"id": next_exercise(db(), user_id(), wish.topic, wish.level, wish.after)}


@blueprint.get("/api/v1/practice/<key>")
@rate_limit(120)
def show(key: str) -> Json:
    exercise = visible_exercise(key)
    result = db().get(PracticeResult, {"user_id": user_id(), "exercise_id": key})
    topic = TOPICS.get(exercise.topic)
    return {
        "id": key,
        "topic": exercise.topic,
        "level": exercise.level or None,
        "title": topic.name if topic else Message("Puzzles from games"),
        "origin": exercise.origin,
        "review": exercise.review_link,
        "missed": bool(result and result.due_at),
        "step": step_json(exercise.task),
    }


@blueprint.post("/api/v1/practice/<key>/answer")
@rate_limit(240)
@endpoint()
def answer(key: str) -> StepVerdict:
    exercise = visible_exercise(key)
    verdict = exercise.task.grade(sent_answer())
    # Before any write, so that the database is not held while the engine thinks.
    shown = verdict_json(exercise.task, verdict)
    results.note(db(), me().id, exercise, verdict.right)
    return shown


@blueprint.post("/api/v1/practice/<key>/hint")
@rate_limit(240)
def hint(key: str) -> Json:
    return {"html": hint_html(visible_exercise(key).task, sent_hint_number())}


@blueprint.post("/api/v1/practice/<key>/reveal")
@rate_limit(240)
@endpoint()
def reveal(key: str) -> WorkedAnswer:
    exercise = visible_exercise(key)
    worked = worked_json(exercise.task)
    results.note(db(), me().id, exercise, right=False)
    return worked
