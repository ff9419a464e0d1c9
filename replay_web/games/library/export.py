"""Records as files, for `huapai export` and the export of an account."""

from collections.abc import Iterator

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from replay_web.games.library.demos import DEMO_OWNER
from replay_web.games.library.models import Game
from replay_web.games.library.store import stored_files


def files_of(session: Session, user_id: str) -> Iterator[tuple[str, str]]:
    for name, text in stored_files(session, Game.owner_id == user_id, ~Game.shelved):
        yield f"records/{name}", text


def exported_files(session: Session, owner_id: str | None) -> tuple[int, Iterator[tuple[str, str]]]:
    """How many games one user has, or everyone for None, and each one's file name and text."""
    whose = Game.owner_id == owner_id if owner_id else Game.owner_id != DEMO_OWNER
    total = session.execute(select(func.count()).where(whose, Game.deleted_at.is_(None)))
    return total.scalar_one(), stored_files(session, whose)
