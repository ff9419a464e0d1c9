"""A cache of the images that a drill's augmented pictures are made from."""

from functools import lru_cache

from replay_web.ui.cards.drawn import kept_on_disk
from replay_web.ui.cards.pictures import DRAWN_URL, WIDTHS, card_picture
from tutorials.trainer.augmentation import BASE_VERSION, BaseImage, base_image


# One deck's worth and a little more, at a megabyte each.
@lru_cache(maxsize=80)
def cached_base_image(deck_url: str, face: str, whole: bool) -> BaseImage:
    """From the visitor's deck. `deck_url` is only part of the cache's key."""

    def make() -> BaseImage:
        return base_image(card_picture(face, WIDTHS[-1]), whole)

    if deck_url != DRAWN_URL:
        return make()
    # Making all of ours takes seconds, which every worker would spend at each start.
    ending = f"drill{BASE_VERSION}-{'whole' if whole else 'end'}.png"
    return BaseImage.from_png(kept_on_disk(face, ending, lambda: make().to_png()))
