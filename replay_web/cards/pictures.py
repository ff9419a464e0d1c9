"""The pictures of the deck that this visitor uses: a photographed one, or our drawing."""

import io
from functools import lru_cache
from typing import Final

from flask import g
from PIL import Image
from sqlalchemy import select

from replay_web.cards.drawn import drawn_picture, drawn_webp
from replay_web.decks.access import visitors_deck
from replay_web.decks.models import Deck, DeckFace
from replay_web.storage.database import db
from tutorials.decks.pictures import WIDTH, resized, webp
from tutorials.faces import VERSION

#: In pixels. Pages ask for the small one up to 80 CSS pixels wide, so both are crisp at 2×.
WIDTHS: Final = (160, WIDTH)
DRAWN_URL: Final = f"/cards/{VERSION}"


def cards_url() -> str:
    """Where this visitor's pictures are: under it, `FACE-WIDTH.webp` and `back-WIDTH.webp`."""
    return deck_url(visitors_deck())


def deck_url(deck: Deck | None) -> str:
    return f"{DRAWN_URL}/{deck.id}/{deck.version}" if deck else DRAWN_URL


def card_picture(face: str, width: int) -> Image.Image:
    """A face of this visitor's deck, or "back", for pictures that are made on the server."""
    deck = visitors_deck()
    if width > WIDTH and not photographed(face):
        return drawn_picture(face, width)
    # Shrinking a kept picture is many times quicker than drawing one.
    kept = deck_webp(deck, face, WIDTH) if deck else drawn_webp(face, WIDTH)
    return resized(_opened(kept), width)


def photographed(face: str) -> bool:
    """Whether this visitor sees a photograph of the face, and not our drawing."""
    deck = visitors_deck()
    if deck and "photographed" not in g:
        g.photographed = faces_of(deck)
    return deck is not None and face in g.photographed


def faces_of(deck: Deck) -> set[str]:
    return set(db().scalars(select(DeckFace.face).filter_by(deck_id=deck.id)))


def deck_webp(deck: Deck, face: str, width: int) -> bytes:
    stored = db().get(DeckFace, (deck.id, face))
    if stored is None:
        return drawn_webp(face, width)
    return stored.picture if width == WIDTH else _smaller(stored.picture, width)


@lru_cache(maxsize=112)
def _smaller(picture: bytes, width: int) -> bytes:
    return webp(resized(_opened(picture), width))


def _opened(picture: bytes) -> Image.Image:
    return Image.open(io.BytesIO(picture)).convert("RGBA")
