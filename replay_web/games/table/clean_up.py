"""Clearing away tables that never began, and those of deleted accounts."""

from datetime import timedelta
from typing import Final

from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.orm import Session, aliased

from replay_web.games.table.models import Seat, Table, Watcher
from replay_web.platform.storage.batches import batches, delete_in_batches
from replay_web.platform.storage.columns import now

KEEP_UNBEGUN_FOR: Final = timedelta(days=30)
_TABLES_AT_ONCE: Final = 20


def clear_tables(session: Session) -> None:
    """Delete tables that never began, those that are nobody's, and their spectators' places."""
    never_began = Table.started_at.is_(None) & (Table.created_at < now() - KEEP_UNBEGUN_FOR)
    # Before the deal, the invitation to a table that everyone has left still works.
    for unwanted in (never_began, Table.started_at.is_not(None) & _is_nobodys()):
        for batch in batches(session, Table, unwanted, size=_TABLES_AT_ONCE):
            _delete_tables(session, batch)
    delete_in_batches(session, Watcher, ~exists().where(Table.code == Watcher.code))


def leave_all_tables(session: Session, user_id: str) -> None:
    """For an account that is being deleted: leave every seat, and delete what is then nobody's."""
    theirs = select(Seat.table_id).filter_by(user_id=user_id)
    codes = session.scalars(select(Table.code).where(Table.id.in_(theirs)).distinct()).all()
    # Wakes a game that was waiting for them, so that a bot moves, and makes a racing move retry.
    session.execute(update(Table).where(Table.id.in_(theirs)).values(_changed()))
    running = Table.id.in_(theirs) & Table.started_at.is_not(None) & Table.ended_at.is_(None)
    session.execute(update(Table).where(running).values(wake_at=Table.asked_at))
    own_seats = update(Seat).filter_by(user_id=user_id)
    unbegun = exists().where(Table.id == Seat.table_id, Table.started_at.is_(None))
    session.execute(own_seats.where(unbegun).values(ready=False, trustee=False, away=False))
    session.execute(own_seats.values(user_id=None, piles=None, past_piles={}))
    for start in range(0, len(codes), _TABLES_AT_ONCE):
        some = codes[start : start + _TABLES_AT_ONCE]
        _delete_tables(session, Table.code.in_(some) & _is_nobodys())


def _is_nobodys() -> ColumnElement[bool]:
    """No user has a seat in this game, or in a later one of its match, whose score needs it."""
    later = aliased(Table)
    return ~exists().where(
        later.code == Table.code,
        later.match_id.is_not_distinct_from(Table.match_id),
        later.game >= Table.game,
        Seat.table_id == later.id,
        Seat.user_id.is_not(None),
    )


def _delete_tables(session: Session, condition: ColumnElement[bool]) -> None:
    """The game before a deleted one then leads to the one after it, or can be followed afresh."""
    deletion = delete(Table).where(condition).returning(Table.id, Table.code, Table.next_id)
    gone = session.execute(deletion.execution_options(synchronize_session=False)).all()
    following = {table_id: next_id for table_id, _, next_id in gone}
    codes = {code for _, code, _ in gone}
    earlier = select(Table.id, Table.next_id).where(Table.code.in_(codes))
    for table_id, next_id in session.execute(earlier).all():
        if next_id in following:
            while next_id in following:
                next_id = following[next_id]
            session.execute(
                update(Table).filter_by(id=table_id).values(next_id=next_id, **_changed())
            )


def _changed() -> dict[str, ColumnElement[int]]:
    return {"revision": Table.revision + 1, "writes": Table.writes + 1}
