"""The lists of games that other features ask for."""

from collections.abc import Sequence

from sqlalchemy import Subquery, bindparam, select
from sqlalchemy.orm import Session

from replay_web.games.library.models import Game
from replay_web.games.library.stored_game import StoredGame
from schemas.record import Record

_LISTED = {"deleted_at": None, "shelved": False}
_BRANCHES = select(Game).filter_by(parent_id=bindparam("game_id"), **_LISTED)


def stored_record(session: Session, game_id: str) -> Record | None:
    """A game's record, with no check of access: that is up to the caller."""
    game = session.get(Game, game_id)
    return game.record if game else None


def last_added(session: Session, owner_id: str, most: int) -> Sequence[StoredGame]:
    games = select(Game).filter_by(owner_id=owner_id, **_LISTED)
    return session.scalars(games.order_by(Game.created_at.desc()).limit(most)).all()


def last_played(session: Session, owner_id: str, most: int) -> Sequence[StoredGame]:
    """The finished games that their owner sat in, the latest first."""
    games = select(Game).filter_by(owner_id=owner_id, **_LISTED)
    games = games.where(Game.seat.is_not(None), Game.result.in_(("win", "drawn")))
    return session.scalars(games.order_by(Game.played_at.desc(), Game.id.desc()).limit(most)).all()


def branches_of(session: Session, game_id: str, owner_id: str) -> list[StoredGame]:
    """One owner's games that branched from this one, the newest first."""
    # The owner is checked in Python: in SQL, the planner might scan that owner's whole library.
    branches = session.scalars(_BRANCHES, {"game_id": game_id})
    own = (branch for branch in branches if branch.owner_id == owner_id)
    return sorted(own, key=lambda branch: branch.created_at, reverse=True)


def games_to_join(owner_id: str) -> Subquery:
    """An owner's games as a subquery to join, with the columns `id`, `seat` and `played_at`."""
    games = select(Game.id, Game.seat, Game.played_at)
    return games.filter_by(owner_id=owner_id, **_LISTED).subquery()
