"""Making and changing a deck of one's own."""

from collections.abc import Mapping

from flask import abort
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.columns import new_id
from replay_web.platform.storage.database import db, insert_new
from replay_web.tools.decks.access import own_decks
from replay_web.tools.decks.models import Deck, DeckFace
from schemas import limits
from schemas.errors import TooLargeError
from schemas.messages import Message
from tutorials.decks.files import write_deck


def my_deck(deck_id: str) -> Deck:
    deck = db().get(Deck, deck_id)
    return deck if deck and deck.owner_id == user_id() else abort(404)


def store_deck(name: str, faces: Mapping[str, bytes]) -> Deck:
    if len(own_decks(user_id())) >= limits.USER_DECKS:
        raise TooLargeError(
            Message(
                "You have {most} decks, which is the limit. Delete one first.",
                most=limits.USER_DECKS,
            )
        )
    deck = Deck(owner_id=me().id, name=name)
    db().add(deck)
    db().flush()
    for face, picture in faces.items():
        set_face(deck, face, picture)
    return deck


def set_face(deck: Deck, face: str, picture: bytes | None) -> None:
    """Store a face's photograph, or with None go back to our drawing."""
    db().execute(delete(DeckFace).filter_by(deck_id=deck.id, face=face))
    if picture is not None:
        insert_new(db(), DeckFace, deck_id=deck.id, face=face, picture=picture)
    deck.version = new_id()


def deck_text(session: Session, deck: Deck) -> str:
    faces = session.scalars(select(DeckFace).filter_by(deck_id=deck.id))
    return write_deck(deck.name, {stored.face: stored.picture for stored in faces})
