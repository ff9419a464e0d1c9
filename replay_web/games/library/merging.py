"""Merging a guest's library into an account's, when the guest signs in."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session, aliased

from replay_web.games.library.models import Game


def keep_duplicates(session: Session, guest_id: str, account_id: str) -> None:
    """Keep both copies of a game that both have: each may have its own notes, links and seat.

    An owner's digests are unique, so the guest's copy takes its own id as its digest.
    """
    theirs = aliased(Game)
    in_both = Game.digest.in_(select(theirs.digest).where(theirs.owner_id == account_id))
    session.execute(update(Game).where(Game.owner_id == guest_id, in_both).values(digest=Game.id))
