from itertools import product

from replay_web.learn.trainer.pictures import base_file, cached_base_image
from replay_web.ui.cards.pictures import DRAWN_URL
from schemas.cards import FACES, WILD
from tutorials.faces.hands import HANDS


def warm_up() -> None:
    """Prepare the pictures before a whole class begins a drill at once."""
    for face, whole in product(FACES, (True, False)):
        cached_base_image(DRAWN_URL, face, whole, 0)
    for face, hand in product(FACES, range(1, len(HANDS))):
        if face != WILD:
            cached_base_image(DRAWN_URL, face, False, hand)
            # Only the sprint shows these, so they wait on disk.
            base_file(face, True, hand)
