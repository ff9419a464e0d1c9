"""Finds the lesson that a request names. Another user's private lesson answers 404."""

from flask import abort

from replay_web.learn.lessons.editions import Edition
from replay_web.learn.lessons.models import StoredLesson
from replay_web.learn.lessons.store import load, may_take, stored_lesson
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db


def visible_edition(lesson_id: str, version: int | None = None) -> Edition:
    edition = may_take(db(), lesson_id, user_id()) and load(db(), lesson_id, version)
    return edition or abort(404)


def own_lesson(lesson_id: str) -> StoredLesson:
    stored = stored_lesson(db(), lesson_id)
    return stored if stored and stored.owner_id == user_id() else abort(404)


def open_to_pupils(lesson_id: str) -> None:
    """Share a private lesson by link: a teacher who hands it out wants pupils to open it."""
    if not may_take(db(), lesson_id, user_id()):
        abort(404)
    stored = stored_lesson(db(), lesson_id)
    if stored and stored.access == "private":
        stored.access = "link"
