"""A user's lessons, for the export of their account."""

from collections.abc import Iterator

from sqlalchemy.orm import Session

from replay_web.learn.lessons.store import own_lessons, version_text


def files_of(session: Session, user_id: str) -> Iterator[tuple[str, str]]:
    for stored in own_lessons(session, user_id):
        if text := version_text(session, stored.id, stored.version):
            yield f"lessons/{stored.id}.json", text
