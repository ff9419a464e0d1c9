"""A stored deck as the pictures that pages and PDFs show."""

from functools import cached_property

from sqlalchemy import select

from replay_web.platform.storage.database import db
from replay_web.tools.decks.access import visitors_deck
from replay_web.tools.decks.models import Deck, DeckFace
from replay_web.ui.cards.pictures import DRAWN_URL


class DeckPictures:
    """The `PhotographedDeck` of a stored deck."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    @property
    def url(self) -> str:
        return f"{DRAWN_URL}/{self._deck.id}/{self._deck.version}"

    @cached_property
    def faces(self) -> set[str]:
        return set(db().scalars(select(DeckFace.face).filter_by(deck_id=self._deck.id)))

    def photograph(self, face: str) -> bytes | None:
        stored = db().get(DeckFace, (self._deck.id, face))
        return stored.picture if stored else None


def chosen_pictures() -> DeckPictures | None:
    return DeckPictures(deck) if (deck := visitors_deck()) else None
