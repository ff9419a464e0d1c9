from replay_web.ui.cards.drawn import SIDES, drawn_webp
from replay_web.ui.cards.pictures import WIDTHS


def warm_up() -> None:
    """Draw the cards before the first class asks for them all at once."""
    for width in WIDTHS:
        for face in SIDES:
            drawn_webp(face, width)
