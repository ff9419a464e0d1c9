"""A teacher's lessons as the hub lists them: drafts, and published lessons that have none."""

from datetime import datetime
from typing import NamedTuple

from replay_web.learn.lessons import own_publications
from replay_web.teach.editor.drafts import own_drafts
from schemas.messages import Message


class Entry(NamedTuple):
    title: Message
    steps: int
    updated_at: datetime
    draft_id: str | None
    #: None until it is published.
    lesson_id: str | None
    #: Whether pupils have yet to get some of its changes.
    ahead: bool = False


def shelf() -> list[Entry]:
    """The last edited first."""
    published = {stored.id: stored for stored in own_publications()}
    entries = []
    for draft in own_drafts():
        stored = published.pop(draft.lesson_id or "", None)
        ahead = draft.revision != draft.published_revision
        lesson_id = stored.id if stored else None
        entries.append(Entry(draft.name, draft.steps, draft.updated_at, draft.id, lesson_id, ahead))
    for stored in published.values():
        entries.append(Entry(stored.title, stored.steps, stored.updated_at, None, stored.id))
    return sorted(entries, key=lambda entry: entry.updated_at, reverse=True)
