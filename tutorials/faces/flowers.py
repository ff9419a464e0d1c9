"""The pictures in the middle of the flowered cards: five plants, cut in the cards' three inks.

Each is centred on the origin, and keeps within 46 units to either side and 108 above and below.
"""

from collections.abc import Callable
from functools import cache

from tutorials.faces.brush import (
    Colour,
    Figure,
    Picture,
    disc,
    join,
    mirrored,
    place,
    shape,
    stroke,
    whorl,
)
from tutorials.faces.style import BLACK, BLUE, RED, WHITE


def _moved(picture: Picture, x: float, y: float, turn: float = 0, size: float = 1) -> Picture:
    return tuple((ink, place(figure, x, y, turn=turn, size=size)) for ink, figure in picture)


def _cut_out(ink: Colour, figure: Figure, gap: float = 1.4) -> Picture:
    """A figure with a line of bare paper round it, which parts it from whatever lies under it."""
    return (WHITE, join(place(figure, *point) for point in disc(0, 0, gap)[0][::8])), (ink, figure)


def _leaf(ink: Colour) -> Picture:
    """A veined leaf 40 long, growing up from the origin."""
    ribs = join(stroke(f"0,{-y},1.3 7,{-y - 7},0.4") for y in (8, 15, 22))
    return (
        (ink, mirrored(shape("0,0 14,-6~ 12,-26~ 0,-40"))),
        (WHITE, stroke("0,-3,1.6 0,-33,0.5") + mirrored(ribs)),
    )


def _plum() -> Picture:
    stamen = stroke("0,-4,1.1 0,-10,1.1") + disc(0, -11, 1.6)
    blossom = (
        *_cut_out(RED, whorl(disc(0, -11.5, 8), 5) + disc(0, 0, 8)),
        (WHITE, whorl(stamen, 5) + disc(0, 0, 5)),
        (BLUE, disc(0, 0, 3.4)),
    )
    bud = ((RED, disc(0, -5, 5)), (BLUE, shape("-5,-3 0,-1~ 5,-3 3,3~ -3,3~")))
    bough = (
        stroke("-26,100,13 -10,76,11 14,54,10")
        + stroke("14,54,10 4,26,8 -16,0,8")
        + stroke("-16,0,8 -4,-28,6 12,-50,5")
        + stroke("12,-50,5 8,-78,3.5 -4,-106,0")
        + stroke("-12,78,5 -28,62,3.5 -33,42,2")
        + stroke("14,54,6 30,32,4 35,4,2")
        + stroke("-14,-4,5 -30,-30,3 -31,-58,2")
        + stroke("9,-72,3 22,-82,2.4 28,-92,2")
    )
    return (
        (BLACK, bough),
        *_moved(bud, -33, 42, -10),
        *_moved(bud, 35, 4, 5),
        *_moved(bud, -31, -58),
        *_moved(bud, 28, -92, 25, 0.9),
        *_moved(blossom, 22, 76, 20, 0.9),
        *_moved(blossom, -10, 8, -10, 1.3),
        *_moved(blossom, 17, -46, 12, 1.05),
        *_moved(blossom, -14, -82, -20, 0.65),
    )


def _orchid() -> Picture:
    petal = shape("0,0 -9,-14~ 0,-27 9,-14~")
    petals = join(
        place(petal, 0, 0, turn=turn, size=size)
        for turn, size in ((0, 1), (-55, 0.8), (55, 0.8), (-118, 0.95), (118, 0.95))
    )
    bloom = (*_cut_out(RED, petals), (WHITE, disc(0, 0, 4.6)), (BLACK, disc(0, 0, 2.8)))
    blades = (
        stroke("-3,72,3 -20,20,8 -33,-34,6 -30,-80,0")
        + stroke("3,72,3 20,30,8 35,-10,6 42,-48,0")
        + stroke("-6,72,3 -20,48,7 -34,40,6 -45,52,0")
        + stroke("6,72,3 21,54,6 34,49,5 45,60,0")
    )
    stalks = stroke("0,72,3 2,10,2.6 -3,-40,2.2 6,-78,2") + stroke("2,10,2 8,-14,2 16,-28,2")
    pot = mirrored(shape("0,73 27,73 27,79 22,80 24,96~ 13,102 18,107 0,107"))
    return (
        (BLUE, blades),
        (BLACK, stalks + pot),
        (WHITE, stroke("-22,80,1.4 22,80,1.4") + place(whorl(petal, 4), 0, 92, size=0.3)),
        *_moved(bloom, 7, -78, 12, 1.05),
        *_moved(bloom, 13, -30, 25, 0.9),
        *_moved(bloom, -9, 8, -22, 0.85),
    )


def _lotus() -> Picture:
    petal = mirrored(shape("0,0 17,-10~ 14,-34~ 0,-48"))
    one = (*_cut_out(RED, petal, 1.7), (WHITE, stroke("0,-16,0 0,-28,2 0,-39,0")))
    bloom = tuple(
        layer
        for turn, size in (
            (-92, 0.86),
            (92, 0.86),
            (-60, 0.98),
            (60, 0.98),
            (-30, 1.08),
            (30, 1.08),
        )
        for layer in _moved(one, 0, 0, turn, size)
    ) + _moved(one, 0, 0, 0, 1.15)
    pad = (
        *_cut_out(BLUE, whorl(disc(0, -19, 10), 9) + disc(0, 0, 20)),
        (WHITE, whorl(stroke("0,-5,1.8 0,-25,0.5"), 9) + disc(0, 0, 2.4)),
    )
    ripple = stroke("-20,0,0 -10,-3,3.4 0,0,4 10,3,3.4 20,0,0")
    stalks = stroke("0,-48,4 7,0,4 3,50,4 6,88,4") + stroke("31,8,3 27,50,3 15,88,3")
    return (
        (BLACK, stalks + stroke("-15,40,3.4 -12,66,3.4 -3,88,3.4")),
        *_moved(bloom, 0, -50),
        *_moved(one, 31, 10, 8, 0.65),
        *_moved(pad, -15, 34),
        (BLUE, place(ripple, -22, 92) + place(ripple, 22, 92) + place(ripple, 0, 103)),
    )


def _chrysanthemum() -> Picture:
    petal = shape("-1,-10 -2,-28~ -1,-42~ 8,-42~ 7,-30~ 1,-10")
    head = (
        *_cut_out(RED, whorl(petal, 18)),
        *_cut_out(RED, whorl(place(petal, 0, 0, size=0.62), 13)),
        (WHITE, disc(0, 0, 10)),
        (BLUE, disc(0, 0, 8)),
    )
    lobed = shape("0,0 9,-3~ 17,-14 9,-16 17,-22~ 15,-30 7,-28 7,-37~ 0,-42")
    veins = (
        stroke("0,-2,1.6 0,-34,0.5")
        + stroke("0,-6,1.3 11,-12,0.4")
        + stroke("0,-16,1.3 10,-25,0.4")
    )
    leaf = ((BLUE, mirrored(lobed)), (WHITE, mirrored(veins)))
    stalks = stroke("0,-50,4 -7,0,4.4 -5,56,5 4,106,5") + stroke("-4,66,3 10,52,3 20,30,3")
    return (
        (BLACK, stalks),
        *_moved(leaf, -7, 14, -52, 0.95),
        *_moved(leaf, -5, 70, -54, 0.98),
        *_moved(leaf, 2, 94, 66, 1),
        *_moved(head, 0, -62),
        *_moved(head, 21, 22, 0, 0.54),
    )


def _peony() -> Picture:
    petal = mirrored(shape("0,0 17,-17~ 21,-30~ 14,-38~ 8,-36 5,-43~ 0,-42"))
    frills = tuple(
        layer
        for turn, size in ((0, 1), (30, 0.72), (0, 0.45))
        for i in range(6)
        for layer in _cut_out(RED, place(petal, 0, 0, turn=turn + 60 * i, size=size))
    )
    head = (*frills, (WHITE, disc(0, 0, 9)), (BLACK, disc(0, 0, 3) + whorl(disc(0, -6, 1.5), 8)))
    bud = (
        (RED, mirrored(shape("0,0 15,-4~ 12,-20~ 0,-27"))),
        *_cut_out(BLUE, mirrored(shape("0,4 13,2~ 14,-14 5,-10~ 0,-3"))),
    )
    return (
        (BLACK, stroke("4,-78,3 -3,-50,3.6 2,20,4 4,70,4.6 -4,106,5")),
        *_moved(_leaf(BLUE), -2, -48, -56, 1.05),
        *_moved(_leaf(BLUE), -1, -46, 62, 1.1),
        *_moved(_leaf(BLUE), 3, 52, -108, 1.1),
        *_moved(_leaf(BLUE), 4, 54, 112, 1.05),
        *_moved(_leaf(BLACK), 2, 80, -118, 0.85),
        *_moved(_leaf(BLACK), 2, 82, 124, 0.85),
        *_moved(bud, 4, -80, 12),
        *_moved(head, 0, 2, 0, 1.04),
    )


_PLANTS: dict[str, Callable[[], Picture]] = {
    "花乙": _orchid,
    "花三": _plum,
    "花五": _peony,
    "花七": _lotus,
    "花九": _chrysanthemum,
}


@cache
def flower(face: str) -> Picture:
    """The picture on a flowered card."""
    return _PLANTS[face]()
