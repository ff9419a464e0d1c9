"""Starting, saving, publishing and exporting drafts."""

from typing import Final

from flask import Blueprint, Response, abort, render_template
from sqlalchemy import select

from replay_web.games.library import visible_game
from replay_web.games.review import finished_review
from replay_web.learn.lessons import (
    keep_drafted_lessons,
    may_copy,
    own_publication,
    unpublished_changes,
    visible_edition,
)
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.models import Created
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import download
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.language import language, say
from replay_web.platform.storage.database import db
from replay_web.teach.editor import drafts
from replay_web.teach.editor.api_models import (
    ChangedStep,
    DraftChange,
    DraftEffects,
    DraftFaults,
    DraftList,
    DraftSource,
    DraftState,
    DraftToPublish,
    ListedDraft,
    SavedRevision,
    StartedDraft,
)
from replay_web.teach.editor.catalogue import catalogue
from replay_web.teach.editor.drafts import OwnDraft
from replay_web.teach.editor.games import teachable_record
from replay_web.teach.editor.models import Draft
from replay_web.teach.editor.plain_faults import read_chosen_file
from replay_web.teach.editor.step_checks import faults
from replay_web.ui.my_table import my_table
from schemas import limits
from schemas.errors import IllegalError
from schemas.lesson import Lesson
from schemas.messages import Message
from tutorials.drafting.attachments import copy_of, new_lesson
from tutorials.drafting.from_game import lesson_from_game
from tutorials.grading import write_lesson

blueprint = Blueprint("editor_draft", __name__)
blueprint.record_once(lambda state: keep_drafted_lessons(state.app, select(Draft.lesson_id)))

DRAFT: Final = "/api/v1/drafts/<draft_id>"


@blueprint.get("/teach/drafts/<draft_id>")
def editor(draft_id: str) -> str:
    draft = _describe(drafts.own_draft(draft_id))
    return render_template("editor/editor.html", draft=draft, catalogue=catalogue())


@blueprint.get("/api/v1/drafts")
@endpoint()
def list_drafts() -> DraftList:
    """Your drafts, the last edited first."""
    own = drafts.own_drafts()
    return DraftList(
        drafts=[ListedDraft(id=each.id, title=each.name, steps=each.steps) for each in own]
    )


@blueprint.post("/api/v1/drafts")
@slow
@rate_limit(60)
@endpoint((201, 200, 202))
def start_draft(body: DraftSource) -> tuple[StartedDraft, int]:
    """Start a draft: blank, as a copy, or from a game.

    `edit` answers 200. `game` answers 202 with a null `id` until the game's review is done.
    """
    if body.edit:
        draft = drafts.draft_of(own_publication(body.edit).id, visible_edition(body.edit).lesson)
        return StartedDraft(id=draft.id), 200
    if body.game:
        record = teachable_record(body.game)
        if (review := finished_review(visible_game(body.game))) is None:
            return StartedDraft(id=None), 202
        lesson = lesson_from_game(record, review, language())
    elif body.lesson:
        if not may_copy(db(), body.lesson, user_id()):
            abort(404)
        lesson = copy_of(visible_edition(body.lesson).lesson)
    elif body.draft:
        lesson = copy_of(drafts.whole_lesson(drafts.own_draft(body.draft)))
    else:
        lesson = new_lesson(rules=my_table().rules) if body.my_table else new_lesson()
    return StartedDraft(id=drafts.create(lesson).id), 201


@blueprint.post("/api/v1/drafts/import")
@slow
@rate_limit(30)
@endpoint(201, most_bytes=limits.LESSON_BYTES, takes=Lesson)
def import_draft(body: bytes) -> Created:
    """Start a draft from a lesson file, even one with faulty steps."""
    return Created(id=drafts.create(read_chosen_file(body)).id)


@blueprint.get(DRAFT)
@endpoint()
def read_draft(draft: OwnDraft) -> DraftState:
    """One of your drafts."""
    return _describe(draft)


@blueprint.put(DRAFT)
@endpoint(most_bytes=limits.LESSON_BYTES)
def save_draft(draft: OwnDraft, body: DraftChange) -> SavedRevision:
    """Save the whole lesson as the draft's next revision. A stale `revision` answers 409."""
    drafts.save(draft, body.revision, body.lesson)
    return SavedRevision(revision=draft.revision)


@blueprint.delete(DRAFT)
@endpoint()
def delete_draft(draft: OwnDraft) -> None:
    """Delete a draft, and withdraw the lesson that was published from it."""
    drafts.remove(draft)


@blueprint.get(f"{DRAFT}/faults")
@slow
@rate_limit(240)
@endpoint()
def draft_faults(draft: OwnDraft) -> DraftFaults:
    """Check every saved step against the engine."""
    return DraftFaults(faults=faults(draft))


@blueprint.get(f"{DRAFT}/file")
@slow
@rate_limit(60)
@endpoint(gives=Lesson)
def export_draft(draft: OwnDraft) -> Response:
    """The draft as a lesson file, with the records and pictures that its steps use."""
    content = write_lesson(drafts.whole_lesson(draft))
    return download(content, f"{say(draft.name)}.json", "application/json")


@blueprint.get(f"{DRAFT}/effects")
@slow
@rate_limit(60)
@endpoint(internal=True)
def draft_effects(draft: OwnDraft) -> DraftEffects:
    """Which steps learners would do again if the draft were published. 422 if a step is faulty."""
    _refuse_faults(draft)
    changes = unpublished_changes(draft.lesson_id, drafts.whole_lesson(draft))
    steps = [
        ChangedStep(
            id=step_id,
            reason=difference.reason,
            again=difference.again,
            optional=difference.optional,
            restored=former_key is not None,
        )
        for step_id, (difference, former_key) in changes.items()
    ]
    return DraftEffects(steps=steps)


@blueprint.post(f"{DRAFT}/publish")
@slow
@rate_limit(60)
@endpoint()
def publish_draft(draft: OwnDraft, body: DraftToPublish) -> Created:
    """Publish a draft. The lesson's id is the same each time; 422 names the first faulty step."""
    _refuse_faults(draft)
    return Created(id=drafts.publish(draft, body.revision, body.again))


def _refuse_faults(draft: Draft) -> None:
    found = faults(draft)
    for number, step in enumerate(draft.outline.steps, 1):
        if step.id in found:
            fault = Message("Step {n}: {problem}", n=number, problem=found[step.id])
            raise IllegalError(fault)


def _describe(draft: Draft) -> DraftState:
    # Read in one query, so that a save in between cannot pair one revision with another's text.
    db().refresh(draft, ["revision", "text"])
    return DraftState(
        id=draft.id, revision=draft.revision, lesson=draft.outline, published=draft.lesson_id
    )
