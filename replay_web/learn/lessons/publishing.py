"""A teacher's published lessons, as the editor and the classes read and change them."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from replay_web.learn.lessons import access, store
from replay_web.learn.lessons.editions import built_in
from replay_web.learn.lessons.models import Access, StoredLesson
from replay_web.learn.lessons.step_keys import StepChange
from replay_web.learn.lessons.withdrawal import withdraw
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from schemas.lesson import Lesson
from schemas.messages import Message


class Publication(NamedTuple):
    id: str
    title: Message
    steps: int
    access: Access
    updated_at: datetime


def _publication(stored: StoredLesson) -> Publication:
    return Publication(
        stored.id, store.title_of(stored), stored.steps, stored.access, stored.updated_at
    )


def own_publication(lesson_id: str) -> Publication:
    """Answers 404 unless it is the visitor's."""
    return _publication(access.own_lesson(lesson_id))


def own_publications() -> list[Publication]:
    """The visitor's, the last edited first."""
    return [_publication(stored) for stored in store.own_lessons(db(), user_id())]


def is_own_lesson(lesson_id: str) -> bool:
    stored = store.stored_lesson(db(), lesson_id)
    return stored is not None and stored.owner_id == user_id()


def lesson_title(lesson_id: str) -> Message:
    """Of a built-in, published or withdrawn lesson."""
    if lesson_id in built_in():
        return built_in()[lesson_id].lesson.title.message
    stored = db().get(StoredLesson, lesson_id)
    return store.title_of(stored) if stored else Message("A lesson that is gone")


def lock_lesson(lesson_id: str) -> None:
    """Make any other request that locks this lesson wait until this one commits."""
    store.lock(db(), lesson_id)


def unpublished_changes(lesson_id: str | None, lesson: Lesson) -> dict[str, StepChange]:
    """By step id, what publishing `lesson` as the next version would change for learners."""
    stored = db().get(StoredLesson, lesson_id) if lesson_id else None
    return store.changes_from(db(), stored, lesson) if stored else {}


def publish_version(lesson_id: str | None, lesson: Lesson, again: Mapping[str, bool]) -> str:
    """Publish the next version of `lesson_id`, or a new lesson shared by link. Returns its id."""
    stored = db().get(StoredLesson, lesson_id) if lesson_id else None
    if stored is None:
        return store.publish(db(), user_id(), lesson, "link").id
    store.republish(db(), stored, lesson, again)
    return stored.id


def withdraw_for_good(lesson_id: str) -> None:
    """Call this once its draft is deleted, even if it was withdrawn before."""
    if stored := db().get(StoredLesson, lesson_id):
        withdraw(db(), stored)
