"""Taking a lesson step by step. `?version=` keeps a learner in the version that they opened."""

from typing import Final

from flask import Blueprint, abort, request
from pydantic import BaseModel, JsonValue

from replay_web.learn.lessons.access import visible_edition
from replay_web.learn.lessons.bodies import sent_answer, sent_hint_number
from replay_web.learn.lessons.rendering import step_json
from replay_web.learn.lessons.step_api_models import ShownAttempt, StepVerdict, WorkedAnswer
from replay_web.learn.lessons.work import Sitting, start_again
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from schemas import limits
from schemas.reading import Json

blueprint = Blueprint("lessons_step", __name__)

_STEP: Final = "/api/v1/lessons/<lesson_id>/steps/<step_id>"


class _Draft(BaseModel):
    draft: JsonValue = None
    #: For a step that is only read: the learner has gone on.
    read: bool = False


def _sitting(lesson_id: str, step_id: str) -> Sitting:
    edition = visible_edition(lesson_id, request.args.get("version", type=int))
    task = edition.task(step_id) or abort(404)
    return Sitting(db(), user_id(), edition, task)


@blueprint.get(_STEP)
def show_step(lesson_id: str, step_id: str) -> dict[str, object]:
    sitting = _sitting(lesson_id, step_id)
    return dict(ShownAttempt(step=step_json(sitting.task), saved=sitting.saved()))


@blueprint.put(_STEP)
def save_step(lesson_id: str, step_id: str) -> tuple[str, int]:
    sitting, body = _sitting(lesson_id, step_id), json_body(_Draft, limits.ANSWER_BYTES)
    work = sitting.work()
    work.draft = body.draft
    if body.read and sitting.task.reader is None:
        sitting.finish(work)
    return "", 204


@blueprint.post(f"{_STEP}/answer")
@rate_limit(600)
@endpoint()
def answer_step(lesson_id: str, step_id: str) -> StepVerdict:
    return _sitting(lesson_id, step_id).answer(sent_answer())


@blueprint.post(f"{_STEP}/hint")
def hint_step(lesson_id: str, step_id: str) -> Json:
    return {"html": _sitting(lesson_id, step_id).hint(sent_hint_number())}


@blueprint.post(f"{_STEP}/reveal")
@endpoint()
def reveal_step(lesson_id: str, step_id: str) -> WorkedAnswer:
    return _sitting(lesson_id, step_id).reveal()


@blueprint.post(f"{_STEP}/table")
@rate_limit(30)
def play_step(lesson_id: str, step_id: str) -> tuple[Json, int]:
    return {"id": _sitting(lesson_id, step_id).play()}, 201


@blueprint.delete("/api/v1/lessons/<lesson_id>/progress")
def restart_lesson(lesson_id: str) -> tuple[str, int]:
    start_again(db(), user_id(), visible_edition(lesson_id))
    return "", 204
