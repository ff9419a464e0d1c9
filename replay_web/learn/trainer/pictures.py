"""A cache of the images that a drill's augmented pictures are made from."""

from functools import lru_cache

from replay_web.ui.cards.pictures import WIDTHS, card_picture
from tutorials.trainer.augmentation import BaseImage, base_image


# One deck's worth and a little more, at a megabyte each.
@lru_cache(maxsize=80)
def cached_base_image(deck_url: str, face: str, whole: bool) -> BaseImage:
    """From the visitor's deck. `deck_url` is only part of the cache's key."""
    return base_image(card_picture(face, WIDTHS[-1]), whole)
