"""The patterns that are neither character nor flower: 别杠, the blue corners and the back."""

from functools import cache

from tutorials.faces.brush import Picture, disc, join, mirrored, place, ring, shape, stroke, whorl
from tutorials.faces.strokes import characters
from tutorials.faces.style import BLUE, CLARET, GOLD, RED, WHITE

_ROSE = (0xA3, 0x3C, 0x3A)


@cache
def rosette() -> Picture:
    """What 别杠 has in place of a character, in the same box."""
    petal = shape("0,-8 -19,-31~ -14,-45~ -4,-46~ 0,-51 4,-46~ 14,-45~ 19,-31~")
    vein = stroke("0,-20,1 0,-31,7 0,-41,0")
    gaps = whorl(stroke("0,-14,2.2 0,-40,2.2"), 8, 22.5)
    layers = (
        (BLUE, whorl(petal, 8)),
        (WHITE, whorl(vein, 8) + gaps + disc(0, 0, 17)),
        (BLUE, ring(0, 0, 12.5, 3.5) + disc(0, 0, 7)),
    )
    return tuple((ink, place(figure, 50, 50, size=0.97)) for ink, figure in layers)


@cache
def wild_legend() -> Picture:
    """七五三 lying on its side, centred on the origin."""
    row = join(
        place(characters()[character], 114 * i - 164, -55) for i, character in enumerate("七五三")
    )
    return ((RED, place(row, 0, 0, turn=90, size=0.68)),)


@cache
def back() -> Picture:
    """A lattice of linked coins round a gold blossom, centred on the origin."""
    coins = [(x, y) for y in range(-210, 211, 30) for x in (-30, 0, 30)]
    leaf = shape("0,-15 2.5,-2.5~ 15,0 13,-13~")
    lattice = join(place(whorl(leaf, 4), x, y) for x, y in coins)
    petal = shape("0,-7 -14,-20~ 0,-33 14,-20~")
    lozenge = mirrored(shape("0,-66 10,-46~ 44,-34~ 44,34~ 10,46~ 0,66"))
    return (
        (_ROSE, lattice),
        (GOLD, join(disc(x, y, 2.2) for x, y in coins)),
        (CLARET, place(lozenge, 0, 0, size=1.1)),
        (GOLD, lozenge),
        (CLARET, place(lozenge, 0, 0, size=0.95)),
        (GOLD, whorl(petal, 6) + whorl(disc(0, -31, 2.2), 6, 30) + whorl(disc(0, -46, 3), 2)),
        (CLARET, whorl(stroke("0,-10,0 0,-19,3 0,-27,0"), 6) + disc(0, 0, 9)),
        (GOLD, disc(0, 0, 6)),
    )
