"""Taking a lesson step by step. `?version=` keeps a learner in the version that they opened."""

from typing import Annotated, Final

from flask import Blueprint, abort, request

from replay_web.learn.lessons.access import visible_edition
from replay_web.learn.lessons.api_models import LessonVersionQuery, StepDraft, StepQuery
from replay_web.learn.lessons.card_memory import card_memory
from replay_web.learn.lessons.rendering import step_json
from replay_web.learn.lessons.second_try import SecondTry
from replay_web.learn.lessons.step_api_models import (
    HintRequest,
    OpenedStep,
    StepHint,
    StepSubmission,
    StepVerdict,
    WorkedAnswer,
)
from replay_web.learn.lessons.step_progress import LearnerStep
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.models import Created
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from schemas import limits
from tutorials.grading import TextTask

blueprint = Blueprint("lessons_step", __name__)

_STEP: Final = "/api/v1/lessons/<lesson_id>/steps/<step_id>"


def _learner_step(lesson_id: str, step_id: str) -> LearnerStep:
    """It reads the query itself, so that an unknown version answers 404 before the body is read.

    The views still take `query`, which puts it into the OpenAPI document.
    """
    version = LessonVersionQuery.model_validate(request.args.to_dict()).version
    edition = visible_edition(lesson_id, version)
    return LearnerStep(db(), user_id(), edition, edition.task(step_id) or abort(404))


def _step_or_second_try(lesson_id: str, step_id: str) -> LearnerStep | SecondTry:
    step = _learner_step(lesson_id, step_id)
    seed = StepQuery.model_validate(request.args.to_dict()).again
    return step if seed is None else SecondTry(step, user_id(), seed)


MyStep = Annotated[LearnerStep | SecondTry, Lookup(_step_or_second_try)]
MyPlayStep = Annotated[LearnerStep, Lookup(_learner_step)]


@blueprint.get(_STEP)
@endpoint()
def show_step(step: MyStep, query: StepQuery) -> OpenedStep:
    """The step without its answer, and your draft, hints and last verdict."""
    outdated = step.newest().version != step.edition.version
    portrayed = step.task.step.cards if isinstance(step.task, TextTask) else ()
    known = sorted(card_memory().known().intersection(portrayed)) if portrayed else []
    return OpenedStep(step=step_json(step.task), saved=step.saved(), outdated=outdated, known=known)


@blueprint.put(_STEP)
@endpoint(most_bytes=limits.ANSWER_BYTES)
def save_step(step: MyStep, query: StepQuery, body: StepDraft) -> None:
    """Keep a half-made answer, or mark a text or a walk as read."""
    step.save(body.draft, body.read)


@blueprint.post(f"{_STEP}/answer")
@rate_limit(600)
@endpoint(most_bytes=limits.ANSWER_BYTES)
def answer_step(step: MyStep, query: StepQuery, body: StepSubmission) -> StepVerdict:
    """Grade an answer. Until the step is done, each one is kept as an attempt."""
    return step.answer(body.answer)


@blueprint.post(f"{_STEP}/hint")
@endpoint()
def hint_step(step: MyStep, query: StepQuery, body: HintRequest) -> StepHint:
    """One of the step's hints. Later attempts note how many you had read."""
    return StepHint(html=step.hint(body.number))


@blueprint.post(f"{_STEP}/reveal")
@endpoint()
def reveal_step(step: MyStep, query: StepQuery) -> WorkedAnswer:
    """The worked answer. Asking for it is kept as an attempt, and ends the step.

    At a play step it does neither until you have played one of its games to the end yourself.
    """
    return step.reveal()


@blueprint.post(f"{_STEP}/table")
@rate_limit(30)
@endpoint(201)
def play_step(step: MyPlayStep, query: LessonVersionQuery) -> Created:
    """Open a table for a play step. The game that you play there is your answer."""
    return Created(id=step.open_table())
