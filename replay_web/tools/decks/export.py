"""A user's decks, for the export of their account."""

from collections.abc import Iterator

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.tools.decks.models import Deck
from replay_web.tools.decks.store import deck_text


def files_of(session: Session, user_id: str) -> Iterator[tuple[str, str]]:
    for deck in session.scalars(select(Deck).filter_by(owner_id=user_id)).all():
        yield f"decks/{deck.id}.json", deck_text(session, deck)
