"""A teacher's lessons as the hub lists them: drafts, and published lessons that have none."""

from datetime import datetime
from typing import NamedTuple

from replay_web.learn.lessons import own_publications
from replay_web.teach.editor.drafts import own_drafts
from replay_web.teach.editor.page_models import LessonMenu
from schemas.messages import Message


class LessonRow(NamedTuple):
    title: Message
    steps: int
    updated_at: datetime
    draft_id: str | None
    #: None until it is published.
    lesson_id: str | None
    has_unpublished_changes: bool = False

    @property
    def menu(self) -> LessonMenu:
        return LessonMenu(title=self.title, draft=self.draft_id, lesson=self.lesson_id)


def teacher_lessons() -> list[LessonRow]:
    """The visitor's lessons, the last edited first."""
    published = {stored.id: stored for stored in own_publications()}
    entries = []
    for draft in own_drafts():
        stored = published.pop(draft.lesson_id or "", None)
        has_unpublished_changes = draft.revision != draft.published_revision
        lesson_id = stored.id if stored else None
        entries.append(
            LessonRow(
                draft.name,
                draft.steps,
                draft.updated_at,
                draft.id,
                lesson_id,
                has_unpublished_changes,
            )
        )
    for stored in published.values():
        entries.append(LessonRow(stored.title, stored.steps, stored.updated_at, None, stored.id))
    return sorted(entries, key=lambda entry: entry.updated_at, reverse=True)
