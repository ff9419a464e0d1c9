"""A cache of the images that a drill's augmented pictures are made from."""

from functools import lru_cache

from replay_web.ui.cards.drawn import kept_on_disk
from replay_web.ui.cards.pictures import DRAWN_URL, chosen_deck, deck_picture
from tutorials.trainer.augmentation import BASE_VERSION, BaseImage, base_image


# One deck's worth and a little more, at a megabyte each.
@lru_cache(maxsize=80)
def cached_base_image(deck_url: str, face: str, whole: bool) -> BaseImage:
    """`deck_url` is `DRAWN_URL` for our drawing, or else that of the visitor's deck."""
    deck = None if deck_url == DRAWN_URL else chosen_deck()

    def make() -> BaseImage:
        return base_image(deck_picture(deck, face), whole)

    if deck_url != DRAWN_URL:
        return make()
    # Making all of ours takes seconds, which every worker would spend at each start.
    ending = f"drill{BASE_VERSION}-{'whole' if whole else 'end'}.png"
    return BaseImage.from_png(kept_on_disk(face, ending, lambda: make().to_png()))
