"""The card's proportions and inks."""

from typing import Final

from schemas.cards import CHARACTER, is_red

#: Height over width.
ASPECT: Final = 3.9
#: From the card's edge to the outside of its frame, as a fraction of the card's width.
MARGIN: Final = 0.1
#: Drawings use units of which 100 span the frame. This is one, as a fraction of the card's width.
UNIT: Final = (1 - 2 * MARGIN) / 100

RED: Final = (0xD3, 0x43, 0x3C)
BLACK: Final = (0x30, 0x35, 0x31)
BLUE: Final = (0x41, 0x44, 0xA5)
WHITE: Final = (0xFF, 0xFF, 0xFF)
GREEN: Final = (0x1F, 0x4D, 0x3C)
CLARET: Final = (0x7C, 0x22, 0x28)
GOLD: Final = (0xE3, 0xC5, 0x84)


def character_height(face: str) -> int:
    """How tall a face's character stands, in drawing units."""
    return 155 if face in ("千", "十") else 110


def tip_depth(face: str, shown: float) -> float:
    """How far down the card `shown` of its character reaches, as a fraction of the card's width."""
    return MARGIN + shown * character_height(face) * UNIT


def has_red_frame(face: str) -> bool:
    """Whether a face's frame is red, as it is on red cards and on three black characters."""
    return is_red(face) or CHARACTER[face] in ("乙", "己", "六")
