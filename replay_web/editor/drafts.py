"""Keeping drafts, with their records and pictures."""

from collections.abc import Collection, Sequence
from typing import Any, Final

from flask import abort
from sqlalchemy import delete, func, select, update

from replay_web.accounts.identity import me, user_id
from replay_web.editor.models import Draft, DraftFile
from replay_web.editor.revisions import revise, write_at
from replay_web.lessons import store
from replay_web.lessons.models import StoredLesson
from replay_web.storage.database import db, insert_new
from schemas import limits
from schemas.lesson import Lesson
from schemas.reading import check_size
from tutorials.drafting.parts import (
    RECORD_TYPE,
    Attachment,
    keys_used,
    outline_of,
    put_together,
    take_apart,
)

#: Files that no step uses are kept for undo, until a draft's files are this large in all.
_KEPT_BYTES: Final = 2 * limits.LESSON_BYTES


def own_draft(draft_id: str) -> Draft:
    draft = db().get(Draft, draft_id)
    return draft if draft and draft.owner_id == user_id() else abort(404)


def own_drafts() -> Sequence[Draft]:
    """The last edited first."""
    own = select(Draft).filter_by(owner_id=user_id())
    return db().scalars(own.order_by(Draft.updated_at.desc())).all()


def create(lesson: Lesson) -> Draft:
    outline, attachments = take_apart(lesson)
    draft = Draft(owner_id=me().id, **_columns(outline))
    db().add(draft)
    db().flush()
    db().add_all(DraftFile(draft_id=draft.id, **each._asdict()) for each in attachments)
    return draft


def draft_of(stored: StoredLesson, lesson: Lesson) -> Draft:
    """The draft that a published lesson is edited in, made if the lesson came as a file."""
    # Holds the lesson, so that the second of a double click finds the draft that the first made.
    db().execute(update(StoredLesson).filter_by(id=stored.id).values(steps=StoredLesson.steps))
    draft = db().scalar(select(Draft).filter_by(lesson_id=stored.id))
    if draft is None:
        draft = create(lesson)
        draft.lesson_id, draft.published_revision = stored.id, draft.revision
    return draft


def save(draft: Draft, revision: int, lesson: Lesson) -> None:
    revise(draft, revision, **_columns(outline_of(lesson)))


def _columns(outline: Lesson) -> dict[str, Any]:
    text = outline.model_dump_json()
    check_size(len(text), limits.LESSON_BYTES)
    title = outline.title.model_dump(include={"zh", "en"})
    return {"text": text, "title": title, "steps": len(outline.steps)}


def add_file(draft: Draft, attachment: Attachment) -> None:
    if _size(draft) > _KEPT_BYTES:
        unused = DraftFile.key.not_in(keys_used(draft.outline))
        db().execute(delete(DraftFile).filter_by(draft_id=draft.id).where(unused))
        check_size(_size(draft), limits.LESSON_BYTES)
    insert_new(db(), DraftFile, draft_id=draft.id, **attachment._asdict())


def _size(draft: Draft) -> int:
    total = select(func.sum(func.length(DraftFile.content))).filter_by(draft_id=draft.id)
    return db().scalar(total) or 0


def files(draft: Draft, keys: Collection[str], kind: str = "") -> list[Attachment]:
    """Those of these keys whose media type begins with `kind`."""
    found = select(DraftFile.key, DraftFile.mimetype, DraftFile.content).where(
        DraftFile.draft_id == draft.id, DraftFile.key.in_(keys), DraftFile.mimetype.startswith(kind)
    )
    return [Attachment(*row) for row in db().execute(found.order_by(DraftFile.key))]


def picture_keys(draft: Draft) -> Sequence[str]:
    keys = select(DraftFile.key).filter_by(draft_id=draft.id)
    return db().scalars(keys.where(DraftFile.mimetype != RECORD_TYPE)).all()


def whole_lesson(draft: Draft) -> Lesson:
    outline = draft.outline
    return put_together(outline, files(draft, keys_used(outline)))


def publish(draft: Draft, revision: int) -> StoredLesson:
    """Under the same link as before, if there was one. Earlier versions stay as they were."""
    lesson = whole_lesson(draft)
    write_at(draft, revision, {"published_revision": revision})
    stored = db().get(StoredLesson, draft.lesson_id) if draft.lesson_id else None
    if stored is None:
        stored = store.publish(db(), draft.owner_id, lesson, "link")
        draft.lesson_id = stored.id
    else:
        store.republish(db(), stored, lesson)
    return stored


def remove(draft: Draft) -> None:
    """Its lesson is withdrawn too. Pupils' past attempts can still be shown."""
    if draft.lesson_id and (stored := store.stored_lesson(db(), draft.lesson_id)):
        store.withdraw(stored)
    db().delete(draft)
