from typing import Any

from sqlalchemy import ForeignKey, LargeBinary
from sqlalchemy.orm import Mapped, mapped_column

from replay_web.platform.storage.columns import Base, Created, Id, UserId, new_id


def _of_a_deck(**options: Any) -> Mapped[str]:
    return mapped_column(ForeignKey("decks.id", ondelete="CASCADE"), **options)


class Deck(Base):
    """Somebody's photographs of real cards. Faces that it lacks are shown as we draw them."""

    __tablename__ = "decks"

    id: Mapped[Id]
    owner_id: Mapped[UserId]
    name: Mapped[str]
    #: In the pictures' addresses, and new whenever a face changes.
    version: Mapped[str] = mapped_column(default=new_id)
    created_at: Mapped[Created]


class DeckFace(Base):
    __tablename__ = "deck_faces"

    deck_id: Mapped[str] = _of_a_deck(primary_key=True)
    face: Mapped[str] = mapped_column(primary_key=True)
    #: WebP.
    picture: Mapped[bytes] = mapped_column(LargeBinary)


class DeckPhoto(Base):
    """A photo whose cards are still being named."""

    __tablename__ = "deck_photos"

    id: Mapped[Id]
    deck_id: Mapped[str] = _of_a_deck(index=True)
    #: JPEG, upright and without metadata.
    picture: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)
    width: Mapped[int]
    height: Mapped[int]
    #: The four corners of each card that was found.
    outlines: Mapped[list[Any]]
    created_at: Mapped[Created]


class DeckLoan(Base):
    """Somebody else's deck that a user was given, and may look at and choose."""

    __tablename__ = "deck_loans"

    user_id: Mapped[UserId] = mapped_column(primary_key=True)
    deck_id: Mapped[str] = _of_a_deck(primary_key=True, index=True)


class DeckChoice(Base):
    """The deck that a user sees everywhere. Without a row, it is ours."""

    __tablename__ = "deck_choices"

    user_id: Mapped[UserId] = mapped_column(primary_key=True)
    deck_id: Mapped[str] = _of_a_deck(index=True)
