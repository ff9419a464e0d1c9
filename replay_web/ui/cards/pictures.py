"""The pictures of the deck that this visitor uses: a photographed one, or our drawing."""

import io
from functools import lru_cache
from typing import Final

from flask import g, has_request_context
from PIL import Image

from replay_web.platform.features import PhotographedDeck, features
from replay_web.ui.cards.drawn import drawn_picture, drawn_webp
from tutorials.decks.pictures import WIDTH, resized, webp
from tutorials.faces import VERSION

#: In pixels. Pages ask for the small one up to 80 CSS pixels wide, so both are crisp at 2×.
WIDTHS: Final = (160, WIDTH)
DRAWN_URL: Final = f"/cards/{VERSION}"


def chosen_deck() -> PhotographedDeck | None:
    """The visitor's. None for our drawing, and outside a request."""
    if not has_request_context():
        return None
    if "chosen_deck" not in g:
        choices = (feature.chosen_deck() for feature in features() if feature.chosen_deck)
        g.chosen_deck = next(filter(None, choices), None)
    deck: PhotographedDeck | None = g.chosen_deck
    return deck


def cards_url() -> str:
    """Where this visitor's pictures are: under it, `FACE-WIDTH.webp` and `back-WIDTH.webp`."""
    return deck.url if (deck := chosen_deck()) else DRAWN_URL


def card_picture(face: str, width: int) -> Image.Image:
    """A face of this visitor's deck, or "back", for pictures that are made on the server."""
    if width > WIDTH and not photographed(face):
        return drawn_picture(face, width)
    # Shrinking a kept picture is many times quicker than drawing one.
    return resized(deck_picture(chosen_deck(), face), width)


def deck_picture(deck: PhotographedDeck | None, face: str) -> Image.Image:
    """The larger `deck_webp`, opened."""
    return _opened(deck_webp(deck, face, WIDTH))


def photographed(face: str) -> bool:
    """Whether this visitor sees a photograph of the face, and not our drawing."""
    deck = chosen_deck()
    return deck is not None and face in deck.faces


def deck_webp(deck: PhotographedDeck | None, face: str, width: int) -> bytes:
    """The deck's photograph of a face, or our drawing if it has none."""
    photograph = deck.photograph(face) if deck else None
    if photograph is None:
        return drawn_webp(face, width)
    return photograph if width == WIDTH else _smaller(photograph, width)


@lru_cache(maxsize=112)
def _smaller(picture: bytes, width: int) -> bytes:
    return webp(resized(_opened(picture), width))


def _opened(picture: bytes) -> Image.Image:
    return Image.open(io.BytesIO(picture)).convert("RGBA")
