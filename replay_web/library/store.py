"""Putting records into the library and changing them there."""

import hashlib

from sqlalchemy import select
from sqlalchemy.orm import Session

from recorder.records import write_record
from replay_web.library.models import Game
from replay_web.storage.database import insert_new
from schemas.record import Record


def store_record(
    session: Session, owner_id: str, record: Record, seat: int | None = None
) -> tuple[Game, bool]:
    """The stored game, and whether it is new. `seat` is where its owner played."""
    text = write_record(record)
    digest = hashlib.sha256(text.encode()).hexdigest()
    new = insert_new(session, Game, owner_id=owner_id, digest=digest, text=text, seat=seat)
    return session.scalars(select(Game).filter_by(owner_id=owner_id, digest=digest)).one(), new


def update_record(game: Game, record: Record) -> None:
    """Keep a changed title or notes."""
    game.text = write_record(record)
