"""Before a guest's library joins an account's."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session, aliased

from replay_web.games.library.models import Game


def prepare(session: Session, old_id: str, new_id: str) -> None:
    """Keep both copies of a game that both have: each may have its own notes, links and seat."""
    twin = aliased(Game)
    in_both = Game.digest.in_(select(twin.digest).where(twin.owner_id == new_id))
    session.execute(update(Game).where(Game.owner_id == old_id, in_both).values(digest=Game.id))
