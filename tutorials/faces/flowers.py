"""The pictures in the middle of the flowered cards."""

from tutorials.faces.brush import Picture, disc, shape, whorl
from tutorials.faces.style import BLUE, RED


def flower(face: str) -> Picture:
    """The picture of a flowered card, centred on the origin."""
    return ((RED, whorl(shape("0,0 -20,-30~ 0,-40 20,-30~"), 5)), (BLUE, disc(0, 0, 8)))
