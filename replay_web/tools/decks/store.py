"""Making and changing a deck of one's own."""

from collections.abc import Mapping

from flask import abort
from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.orm import Session

from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.quota import charge
from replay_web.platform.storage.columns import new_id
from replay_web.platform.storage.database import db, insert_new
from replay_web.tools.decks.access import own_decks
from replay_web.tools.decks.models import Deck, DeckFace, DeckPhoto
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
    _lock(deck)
    freed = _delete_pictures(deck, DeckFace, DeckFace.face == face)
    charge(db(), deck.owner_id, len(picture or b"") - freed)
    if picture is not None:
        insert_new(db(), DeckFace, deck_id=deck.id, face=face, picture=picture)
    deck.version = new_id()


def replace_photo(deck: Deck, photo: DeckPhoto) -> None:
    """A photo may show a room as well as cards, so none is kept longer than it is needed."""
    _lock(deck)
    charge(db(), deck.owner_id, len(photo.picture) - _delete_pictures(deck, DeckPhoto))
    db().add(photo)
    db().flush()


def remove_photo(deck: Deck, photo_id: str) -> None:
    charge(db(), deck.owner_id, -_delete_pictures(deck, DeckPhoto, DeckPhoto.id == photo_id))


def remove_deck(deck: Deck) -> None:
    _lock(deck)
    freed = _delete_pictures(deck, DeckFace) + _delete_pictures(deck, DeckPhoto)
    charge(db(), deck.owner_id, -freed)
    db().execute(delete(Deck).filter_by(id=deck.id))


def _lock(deck: Deck) -> None:
    """Make other changes to the deck wait, so that each picture is counted once."""
    db().execute(update(Deck).filter_by(id=deck.id).values(name=Deck.name))


def _delete_pictures(
    deck: Deck, model: type[DeckFace | DeckPhoto], *conditions: ColumnElement[bool]
) -> int:
    """Returns how many bytes they took."""
    deletion = delete(model).filter_by(deck_id=deck.id).where(*conditions)
    return sum(db().scalars(deletion.returning(func.length(model.picture))))


def deck_text(session: Session, deck: Deck) -> str:
    faces = session.scalars(select(DeckFace).filter_by(deck_id=deck.id))
    return write_deck(deck.name, {stored.face: stored.picture for stored in faces})
