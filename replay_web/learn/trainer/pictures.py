"""A cache of the images that a drill's augmented pictures are made from."""

from functools import lru_cache

from replay_web.ui.cards.drawn import kept_on_disk
from replay_web.ui.cards.pictures import DRAWN_URL, chosen_deck, deck_picture
from schemas.cards import WILD
from tutorials.decks.pictures import WIDTH
from tutorials.faces.card import draw_in_hand
from tutorials.faces.hands import HANDS
from tutorials.trainer.augmentation import BASE_VERSION, BaseImage, base_image
from tutorials.trainer.questions import Picture


def base_of(deck_url: str, picture: Picture) -> BaseImage:
    """`deck_url` is `DRAWN_URL` for our drawing, or else that of the visitor's deck."""
    hand = picture.hand if deck_url == DRAWN_URL and picture.face != WILD else 0
    return cached_base_image(deck_url, picture.face, picture.view == "whole", hand)


# Our deck in each hand, and some of a photographed one, at under a megabyte each.
@lru_cache(maxsize=190)
def cached_base_image(deck_url: str, face: str, whole: bool, hand: int) -> BaseImage:
    if deck_url != DRAWN_URL:
        return base_image(deck_picture(chosen_deck(), face), whole)
    return BaseImage.from_png(base_file(face, whole, hand))


def base_file(face: str, whole: bool, hand: int) -> bytes:
    """Kept on disk: making all of ours takes seconds, which each worker would spend at a start."""

    def make() -> bytes:
        card = draw_in_hand(face, WIDTH, HANDS[hand]) if hand else deck_picture(None, face)
        return base_image(card, whole).to_png()

    return kept_on_disk(face, f"drill{BASE_VERSION}-{hand}-{'whole' if whole else 'end'}.png", make)
