from threading import Thread

from replay_web.ui.cards.drawn import SIDES, drawn_webp
from replay_web.ui.cards.pictures import WIDTHS


def start() -> None:
    """Draw the cards before the first class asks for them all at once."""
    Thread(target=_draw_all, name="draw cards", daemon=True).start()


def _draw_all() -> None:
    for width in WIDTHS:
        for face in SIDES:
            drawn_webp(face, width)
