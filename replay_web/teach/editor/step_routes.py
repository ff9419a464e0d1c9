"""Previewing a step, and adding one from a replay or the calculator."""

from flask import Blueprint, url_for

from replay_web.learn.lessons import (
    StepVerdict,
    hint_html,
    open_game,
    step_json,
    verdict_json,
    worked_json,
)
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.models import Created
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.identity.visitor import me
from replay_web.platform.storage.columns import new_id
from replay_web.platform.storage.database import db
from replay_web.teach.editor import drafts
from replay_web.teach.editor.api_models import (
    FaultyPreview,
    StepOffer,
    StepOffers,
    StepPosition,
    StepPreview,
    StepToPreview,
    WorkingPreview,
)
from replay_web.teach.editor.draft_routes import DRAFT
from replay_web.teach.editor.drafts import OwnDraft
from replay_web.teach.editor.games import teachable_record
from replay_web.teach.editor.models import Draft
from replay_web.teach.editor.step_checks import CheckedStep, checked_steps
from schemas import limits
from schemas.errors import IllegalError
from schemas.lesson_steps import Step, record_key
from schemas.messages import Message
from tutorials.drafting.attachments import (
    Attachment,
    attach_record,
    new_lesson,
    put_together,
)
from tutorials.drafting.positions import steps_in_game, steps_of_hand
from tutorials.drafting.step_kinds import KINDS
from tutorials.grading import AnyTask, check_step

blueprint = Blueprint("editor_step", __name__)

#: Some hands can be arranged in hundreds of equally good ways.
_ANSWERS_SHOWN = 12


def _checked(draft: Draft, sent: StepToPreview) -> CheckedStep:
    return checked_steps(draft, (sent.step,), sent.rules)[0]


def _task(draft: Draft, sent: StepToPreview) -> AnyTask:
    """The task that grades the step. A faulty step is refused."""
    checked = _checked(draft, sent)
    if checked.fault:
        raise IllegalError(checked.fault)
    return checked.task


def _possible_steps(position: StepPosition) -> tuple[list[Step], list[Attachment]]:
    """Each step that can be made from the position, and the record that they need, if any."""
    if position.game:
        record = teachable_record(position.game)
        attached = [attach_record(record)]
        steps = steps_in_game(record, attached[0].key, position.event, position.seat)
    else:
        attached = []
        steps = steps_of_hand(position.hand, position.rules, position.seen, position.on_discard)
    lesson = put_together(new_lesson(), attached)
    return [step for step in steps if not check_step(lesson, step)], attached


@blueprint.post(f"{DRAFT}/preview")
@rate_limit(600)
@endpoint()
def preview_step(body: StepToPreview, draft: OwnDraft) -> StepPreview:
    """Check a step, saved or not, and show it as a learner would meet it."""
    checked = _checked(draft, body)
    if checked.fault:
        return StepPreview(FaultyPreview(fault=checked.fault))
    task = checked.task
    preview = WorkingPreview(
        fault=None,
        step=step_json(task),
        hints=[hint_html(task, number) for number in range(len(task.hints()))],
        worked=worked_json(task) if task.reader else None,
        answers=list(task.answers()[:_ANSWERS_SHOWN]),
    )
    return StepPreview(preview)


@blueprint.post(f"{DRAFT}/preview/answer")
@rate_limit(600)
@endpoint()
def preview_answer(body: StepToPreview, draft: OwnDraft) -> StepVerdict:
    """Grade an `answer` to a step, saved or not. Nothing is stored."""
    task = _task(draft, body)
    return verdict_json(task, task.grade(body.answer))


@blueprint.post(f"{DRAFT}/preview/table")
@rate_limit(30)
@endpoint(201)
def preview_table(body: StepToPreview, draft: OwnDraft) -> Created:
    """Open a table at which to try a play step, saved or not."""
    task, back = _task(draft, body), url_for("editor_draft.editor", draft_id=draft.id)
    return Created(id=open_game(db(), me().id, task, back))


@blueprint.post("/api/v1/drafts/offers")
@slow
@rate_limit(120)
@endpoint()
def offer_steps(body: StepPosition) -> StepOffers:
    """The kinds of step that can be made from a position."""
    steps, _ = _possible_steps(body)
    kinds = ((step.kind, KINDS[step.kind]) for step in steps)
    return StepOffers(
        offers=[StepOffer(kind=key, name=kind.name, purpose=kind.purpose) for key, kind in kinds]
    )


@blueprint.post(f"{DRAFT}/steps")
@rate_limit(120)
@endpoint(201)
def add_step(draft: OwnDraft, body: StepPosition) -> Created:
    """Make a step of an offered `kind` from a position, and append it to the draft."""
    steps, attached = _possible_steps(body)
    step = next((step for step in steps if body.kind in (None, step.kind)), None)
    if step is None:
        raise IllegalError(Message("This position cannot be made into that kind of step."))
    outline = draft.outline
    if len(outline.steps) >= limits.LESSON_STEPS:
        raise IllegalError(Message("A lesson has at most {n} steps.", n=limits.LESSON_STEPS))
    own_rules = None if step.rules == outline.rules else step.rules
    step = step.model_copy(update={"id": new_id(), "rules": own_rules})
    if record_key(step):
        drafts.add_file(draft, attached[0])
    drafts.save(draft, draft.revision, outline.model_copy(update={"steps": (*outline.steps, step)}))
    return Created(id=step.id)
