from replay_web.learn.trainer.pictures import cached_base_image
from replay_web.ui.cards.pictures import DRAWN_URL
from schemas.cards import FACES


def warm_up() -> None:
    """Prepare the pictures before a whole class begins a drill at once."""
    for face in FACES:
        for whole in (True, False):
            cached_base_image(DRAWN_URL, face, whole)
