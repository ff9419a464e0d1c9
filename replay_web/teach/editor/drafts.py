"""Storing drafts, with their records and pictures."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Final

from flask import abort
from sqlalchemy import delete, func, select, update

from replay_web.learn.lessons import (
    StoredAttachment,
    free_attachments,
    lock_lesson,
    publish_version,
    store_attachment,
    withdraw_for_good,
)
from replay_web.platform.http.api import Lookup
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.quota import charge, text_size
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, insert_new
from replay_web.teach.editor.models import Draft, DraftFile
from replay_web.teach.editor.plain_faults import check_pictures
from replay_web.teach.editor.revisions import save_next_revision, update_at_revision
from schemas import limits
from schemas.lesson import Lesson
from schemas.reading import check_size
from tutorials.drafting.attachments import (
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


OwnDraft = Annotated[Draft, Lookup(own_draft)]


def own_drafts() -> Sequence[Draft]:
    """The visitor's drafts, the last edited first."""
    own = select(Draft).filter_by(owner_id=user_id())
    return db().scalars(own.order_by(Draft.updated_at.desc())).all()


def create(lesson: Lesson) -> Draft:
    outline, attachments = take_apart(lesson)
    draft = Draft(owner_id=me().id, **_columns(outline))
    db().add(draft)
    db().flush()
    charge(db(), draft.owner_id, text_size(draft.text))
    for attachment in attachments:
        _attach(draft, attachment)
    return draft


def draft_of(lesson_id: str, lesson: Lesson) -> Draft:
    """The draft of a published lesson. One is made if the lesson was uploaded and so has none."""
    # The lock makes the second request of a double click find the draft that the first made.
    lock_lesson(lesson_id)
    draft = db().scalar(select(Draft).filter_by(lesson_id=lesson_id))
    if draft is None:
        draft = create(lesson)
        draft.lesson_id, draft.published_revision = lesson_id, draft.revision
    return draft


def save(draft: Draft, revision: int, lesson: Lesson) -> None:
    columns = _columns(outline_of(lesson))
    # Reading the old text locks it too, so that it is the one which is replaced.
    idle = update(Draft).filter_by(id=draft.id).values(steps=Draft.steps)
    old = db().scalars(idle.returning(Draft.text)).one()
    save_next_revision(draft, revision, **columns)
    charge(db(), draft.owner_id, text_size(columns["text"]) - text_size(old))


def _columns(outline: Lesson) -> dict[str, Any]:
    text = outline.model_dump_json()
    check_size(len(text), limits.LESSON_BYTES)
    title = outline.title.model_dump(include={"zh", "en"})
    return {"text": text, "title": title, "steps": len(outline.steps)}


def add_file(draft: Draft, attachment: Attachment) -> None:
    if _size(draft) > _KEPT_BYTES:
        unused = DraftFile.key.not_in(keys_used(draft.outline))
        db().execute(delete(DraftFile).filter_by(draft_id=draft.id).where(unused))
        free_attachments(db(), draft.owner_id)
        check_size(_size(draft), limits.LESSON_BYTES)
    _attach(draft, attachment)


def _attach(draft: Draft, attachment: Attachment) -> None:
    key, mimetype, content = attachment
    stored = store_attachment(db(), draft.owner_id, content)
    file = {"draft_id": draft.id, "key": key, "mimetype": mimetype}
    if not insert_new(db(), DraftFile, **file, attachment_id=stored):
        db().execute(update(DraftFile).filter_by(**file).values(created_at=now()))


def _size(draft: Draft) -> int:
    total = select(func.sum(func.length(StoredAttachment.content))).join(DraftFile)
    return db().scalar(total.where(DraftFile.draft_id == draft.id)) or 0


def files(draft: Draft, keys: Collection[str], kind: str = "") -> list[Attachment]:
    """The draft's files that have one of these keys and a media type that begins with `kind`."""
    every = select(DraftFile.key, DraftFile.mimetype, StoredAttachment.content)
    found = every.join_from(DraftFile, StoredAttachment).where(
        DraftFile.draft_id == draft.id, DraftFile.key.in_(keys), DraftFile.mimetype.startswith(kind)
    )
    return [Attachment(*row) for row in db().execute(found.order_by(DraftFile.key))]


def picture_keys(draft: Draft) -> Sequence[str]:
    keys = select(DraftFile.key).filter_by(draft_id=draft.id)
    return db().scalars(keys.where(DraftFile.mimetype != RECORD_TYPE)).all()


def whole_lesson(draft: Draft) -> Lesson:
    """The draft's lesson with the records and pictures that its steps use."""
    outline = draft.outline
    check_pictures(outline)
    return put_together(outline, files(draft, keys_used(outline)))


def publish(draft: Draft, revision: int, again: Mapping[str, bool]) -> str:
    """Returns the lesson's id, which is the same each time. Earlier versions stay as they were."""
    lesson = whole_lesson(draft)
    update_at_revision(draft, revision, {"published_revision": revision})
    draft.lesson_id = publish_version(draft.lesson_id, lesson, again)
    return draft.lesson_id


def remove(draft: Draft) -> None:
    """Delete the draft and withdraw its lesson. Pupils' past attempts can still be shown."""
    deletion = delete(Draft).filter_by(id=draft.id).returning(Draft.text, Draft.lesson_id)
    owner_id = draft.owner_id
    text, lesson_id = db().execute(deletion).one()
    if lesson_id:
        withdraw_for_good(lesson_id)
    charge(db(), owner_id, -text_size(text))
    free_attachments(db(), owner_id)
