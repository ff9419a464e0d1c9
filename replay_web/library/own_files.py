"""A user's records, for the export of their account."""

from collections.abc import Iterator

from sqlalchemy.orm import Session

from replay_web.library.models import Game
from replay_web.library.store import stored_files


def files_of(session: Session, user_id: str) -> Iterator[tuple[str, str]]:
    for name, text in stored_files(session, Game.owner_id == user_id):
        yield f"records/{name}", text
