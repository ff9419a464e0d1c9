"""Previewing a step, and adding one from a replay or the calculator."""

from typing import Any

from flask import Blueprint, Response, jsonify
from pydantic import BaseModel, JsonValue, TypeAdapter

from replay_web.learn.lessons import hint_html, open_game, step_json, verdict_json, worked_json
from replay_web.platform.http.models import ChosenRules
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import me
from replay_web.platform.storage.columns import new_id
from replay_web.platform.storage.database import db
from replay_web.teach.editor import drafts
from replay_web.teach.editor.draft_routes import DRAFT
from replay_web.teach.editor.games import teachable_record
from replay_web.teach.editor.trials import Trial, trials
from schemas import limits
from schemas.cards import Card
from schemas.errors import IllegalError
from schemas.events import Count, Seat
from schemas.lesson_parts import TypedHand
from schemas.lesson_steps import Step
from schemas.messages import Message
from schemas.reading import Json
from schemas.rules import DEFAULT_RULES, Rules
from tutorials.drafting.kinds import KINDS
from tutorials.drafting.parts import Attachment, attach_record, new_lesson, put_together, record_key
from tutorials.drafting.positions import steps_in_game, steps_of_hand
from tutorials.grading import check_step

blueprint = Blueprint("editor_step", __name__)

_ANSWERS = TypeAdapter(list[Any])
#: Some hands can be arranged in hundreds of equally good ways.
_ANSWERS_SHOWN = 12


class _Tried(BaseModel):
    step: Step
    rules: Rules = DEFAULT_RULES
    answer: JsonValue = None

    def trial(self, draft_id: str) -> Trial:
        return trials(drafts.own_draft(draft_id), (self.step,), self.rules)[0]

    def sound_trial(self, draft_id: str) -> Trial:
        trial = self.trial(draft_id)
        if trial.fault:
            raise IllegalError(trial.fault)
        return trial


class _Position(BaseModel):
    """A `game` at an `event`, or else a `hand`."""

    game: str | None = None
    event: Count = 0
    seat: Seat = 0
    hand: TypedHand = ""
    seen: TypedHand = ""
    on_discard: Card | None = None
    rules: ChosenRules = DEFAULT_RULES
    kind: str | None = None

    def steps(self) -> tuple[list[Step], list[Attachment]]:
        """Those that the position can bear, and the record that they need."""
        if self.game:
            record = teachable_record(self.game)
            attached = [attach_record(record)]
            steps = steps_in_game(record, attached[0].key, self.event, self.seat)
        else:
            attached = []
            steps = steps_of_hand(self.hand, self.rules, self.seen, self.on_discard)
        lesson = put_together(new_lesson(), attached)
        return [step for step in steps if not check_step(lesson, step)], attached


@blueprint.post(f"{DRAFT}/preview")
@rate_limit(600)
def preview_step(draft_id: str) -> Json:
    trial = json_body(_Tried).trial(draft_id)
    if trial.fault:
        return {"fault": trial.fault}
    task = trial.task
    return {
        "fault": None,
        "step": step_json(task),
        "hints": [hint_html(task, number) for number in range(len(task.hints()))],
        "worked": worked_json(task) if task.reader else None,
        "answers": _ANSWERS.dump_python(task.answers()[:_ANSWERS_SHOWN], mode="json"),
    }


@blueprint.post(f"{DRAFT}/preview/answer")
@rate_limit(600)
def preview_answer(draft_id: str) -> Response:
    body = json_body(_Tried)
    task = body.sound_trial(draft_id).task
    return jsonify(verdict_json(task, task.grade(body.answer)))


@blueprint.post(f"{DRAFT}/preview/table")
@rate_limit(30)
def preview_table(draft_id: str) -> tuple[Json, int]:
    task = json_body(_Tried).sound_trial(draft_id).task
    return {"id": open_game(db(), me().id, task, f"/teach/drafts/{draft_id}")}, 201


@blueprint.post("/api/v1/drafts/offers")
@rate_limit(120)
def offer_steps() -> Json:
    steps, _ = json_body(_Position).steps()
    kinds = ((step.kind, KINDS[step.kind]) for step in steps)
    return {"offers": [{"kind": key, "name": k.name, "purpose": k.purpose} for key, k in kinds]}


@blueprint.post(f"{DRAFT}/steps")
@rate_limit(120)
def add_step(draft_id: str) -> tuple[Json, int]:
    draft, position = drafts.own_draft(draft_id), json_body(_Position)
    steps, attached = position.steps()
    step = next((step for step in steps if position.kind in (None, step.kind)), None)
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
    return {"id": step.id}, 201
