"""Withdrawing a lesson, and deleting all of it that can no longer be shown.

A lesson stays whole while it has a draft, from which it can come back. Without one, only the
teacher of a class that has it as homework can see it, in pupils' attempts.
"""

import json
from typing import Final

from flask import current_app
from flask.sansio.app import App
from sqlalchemy import ColumnElement, Select, delete, select
from sqlalchemy.orm import Session

from replay_web.learn.lessons.attachments import free_attachments
from replay_web.learn.lessons.models import (
    Attempt,
    LessonAttachment,
    LessonVersion,
    StoredAttachment,
    StoredLesson,
)
from replay_web.learn.lessons.packing import digests_in, with_only_pictures
from replay_web.learn.lessons.store import lock
from replay_web.platform.quota import charge, text_size
from replay_web.platform.storage.batches import batches
from replay_web.platform.storage.columns import now

_DRAFTED: Final = "drafted_lessons"
_ASSIGNED: Final = "assigned_lessons"


def keep_drafted_lessons(app: App, lesson_ids: Select[str | None]) -> None:
    app.extensions[_DRAFTED] = lesson_ids


def keep_assigned_lessons(app: App, lesson_ids: Select[str]) -> None:
    app.extensions[_ASSIGNED] = lesson_ids


def _is_among(name: str) -> ColumnElement[bool]:
    ids: Select[str] = current_app.extensions[name]
    return ids.where(ids.selected_columns[0] == StoredLesson.id).exists()


def _is_gone_for_good() -> ColumnElement[bool]:
    return StoredLesson.withdrawn_at.is_not(None) & ~_is_among(_DRAFTED)


def withdraw(session: Session, stored: StoredLesson) -> None:
    stored.withdrawn_at = stored.withdrawn_at or now()
    lock(session, stored.id)
    _free(session, (StoredLesson.id == stored.id) & _is_gone_for_good())


def free_withdrawn_lessons(session: Session) -> None:
    """For those whose homework or attempts have gone since they were withdrawn."""
    for batch in batches(session, StoredLesson, _is_gone_for_good(), size=1):
        for lesson_id in session.scalars(select(StoredLesson.id).where(batch)).all():
            lock(session, lesson_id)
            _free(session, batch)


def _free(session: Session, which: ColumnElement[bool]) -> None:
    found = select(StoredLesson.id, StoredLesson.owner_id, _is_among(_ASSIGNED)).where(which)
    for lesson_id, owner_id, is_assigned in session.execute(found).all():
        before = _size(session, lesson_id)
        if is_assigned:
            _drop_unseen_pictures(session, lesson_id)
        else:
            session.execute(delete(StoredLesson).filter_by(id=lesson_id))
        charge(session, owner_id, _size(session, lesson_id) - before)
        free_attachments(session, owner_id)


def _size(session: Session, lesson_id: str) -> int:
    texts = session.scalars(select(LessonVersion.text).filter_by(lesson_id=lesson_id))
    return sum(map(text_size, texts))


def _drop_unseen_pictures(session: Session, lesson_id: str) -> None:
    """Keep only the pictures of steps that somebody has an attempt at."""
    steps = select(Attempt.version, Attempt.step_id).filter_by(lesson_id=lesson_id).distinct()
    attempted = {(version, step_id) for version, step_id in session.execute(steps)}
    needed: set[str] = set()
    for version in session.scalars(select(LessonVersion).filter_by(lesson_id=lesson_id)).all():
        keys = {
            step.get("picture")
            for step in json.loads(version.text)["steps"]
            if (version.number, step["id"]) in attempted
        }
        version.text = with_only_pictures(version.text, keys)
        needed |= digests_in(version.text)
    unneeded = select(StoredAttachment.id).where(
        StoredAttachment.id == LessonAttachment.attachment_id,
        StoredAttachment.digest.not_in(needed),
    )
    links = delete(LessonAttachment).filter_by(lesson_id=lesson_id).where(unneeded.exists())
    session.execute(links.execution_options(synchronize_session=False))
