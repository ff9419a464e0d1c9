"""Freeing the pictures and records that drafts have kept for undo."""

from datetime import timedelta
from typing import Final

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from replay_web.learn.lessons import free_attachments
from replay_web.platform.storage.batches import batches
from replay_web.platform.storage.columns import now
from replay_web.teach.editor.models import Draft, DraftFile

KEEP_UNUSED_FILES_FOR: Final = timedelta(days=30)


def free_unused_files(session: Session) -> None:
    """Delete the files that no step uses, from drafts that have not been edited for long."""
    long_ago = now() - KEEP_UNUSED_FILES_FOR
    in_idle_draft_without_it = exists().where(
        Draft.id == DraftFile.draft_id,
        Draft.updated_at < long_ago,
        # Any other mention of the key merely keeps the file.
        ~Draft.text.contains('"' + DraftFile.key + '"'),
    )
    unused = (DraftFile.created_at < long_ago, in_idle_draft_without_it)
    for batch in batches(session, DraftFile, *unused, size=10):
        deletion = delete(DraftFile).where(batch).returning(DraftFile.draft_id)
        drafts = set(session.scalars(deletion.execution_options(synchronize_session=False)))
        for owner_id in set(session.scalars(select(Draft.owner_id).where(Draft.id.in_(drafts)))):
            free_attachments(session, owner_id)
