"""The clean copies that a drill's worn pictures are made from."""

from functools import lru_cache

from PIL.Image import Image

from replay_web.ui.cards.pictures import WIDTHS, card_picture
from tutorials.trainer.wear import clean_copy


# One deck's worth and a little more, at a megabyte each.
@lru_cache(maxsize=80)
def clean_picture(deck_url: str, face: str, whole: bool) -> Image:
    """Of the visitor's deck. `deck_url` names it, for the cache."""
    return clean_copy(card_picture(face, WIDTHS[-1]), whole)
