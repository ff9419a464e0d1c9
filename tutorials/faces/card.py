"""Print a card's face or its back."""

from functools import lru_cache
from statistics import NormalDist

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from schemas.cards import CHARACTER, FACES, FLOWERED, WILD, is_red
from tutorials.faces import ornaments
from tutorials.faces.brush import Colour, Figure, Picture, Point, paint, slanted
from tutorials.faces.flowers import flower
from tutorials.faces.hands import HANDS, Hand
from tutorials.faces.strokes import CORNER_MARKS, characters
from tutorials.faces.style import (
    ASPECT,
    BLACK,
    BLUE,
    CLARET,
    GOLD,
    MARGIN,
    RED,
    UNIT,
    WHITE,
    character_height,
    has_red_frame,
)

MIN_WIDTH, MAX_WIDTH = 8, 2000

_BACK = "back"
# In drawing units.
_CARD_RADIUS = 17
_FRAME_RADIUS = 9
_FRAME_LINE = 2
_CORNER_DISC = 18
_FILLET = 1.1


def draw_card(face: str, width: int) -> Image.Image:
    """A face as an RGBA picture `width` pixels wide."""
    if face not in FACES:
        raise ValueError(f"{face!r} is not a card; the faces are {' '.join(FACES)}")
    return _cached(face, width).copy()


def draw_in_hand(face: str, width: int, hand: Hand) -> Image.Image:
    """A face as another maker might write it. It is drawn afresh, at 2× for speed."""
    return _print_face(face, width, hand, quick=True)


def draw_back(width: int) -> Image.Image:
    """The back of a card, the same size as a face."""
    return _cached(_BACK, width).copy()


def _cached(face: str, width: int) -> Image.Image:
    if not MIN_WIDTH <= width <= MAX_WIDTH:
        raise ValueError(f"width must be from {MIN_WIDTH} to {MAX_WIDTH} pixels, not {width}")
    return (_small if width <= 200 else _large if width <= 600 else _print)(face, width)


class _Canvas:
    """A card being drawn several times too large, because Pillow does not smooth its edges."""

    def __init__(self, width: int, quick: bool = False) -> None:
        # At print sizes the edges are fine already, and 4× would take a gigabyte.
        self.zoom = 2 if quick or width > 600 else 4
        size = (width * self.zoom, round(width * ASPECT) * self.zoom)
        self.image = Image.new("RGB", size, WHITE)
        self.draw = ImageDraw.Draw(self.image)
        self.unit = size[0] * UNIT
        # On a whole pixel of the finished card, so that the frame is crisp.
        self.margin = round(width * MARGIN) * self.zoom
        self.corner = (size[0] * MARGIN, float(self.margin))
        self.centre = (size[0] / 2, size[1] / 2)

    def frame(self, ink: Colour) -> None:
        (width, height), margin = self.image.size, self.margin
        self.draw.rounded_rectangle(
            (margin, margin, width - 1 - margin, height - 1 - margin),
            _FRAME_RADIUS * self.unit,
            outline=ink,
            width=max(3, round(_FRAME_LINE * self.unit)),
        )

    def panel(self, ink: Colour) -> None:
        (width, height), edge = self.image.size, self.margin // 2
        box = (edge, edge, width - 1 - edge, height - 1 - edge)
        self.draw.rounded_rectangle(box, (_CARD_RADIUS + _FRAME_RADIUS) / 2 * self.unit, fill=ink)

    def corner_discs(self) -> None:
        radius = round(_CORNER_DISC * self.unit)
        quarter = Image.new("L", (radius, radius))
        ImageDraw.Draw(quarter).circle((0, 0), radius - 1, fill=255)
        inside = Image.new("L", quarter.size)
        box = (0, 0, 4 * radius, 4 * radius)
        ImageDraw.Draw(inside).rounded_rectangle(box, _FRAME_RADIUS * self.unit, fill=255)
        quarter = ImageChops.darker(quarter, inside)
        self.image.paste(BLUE, (self.margin, self.margin), quarter)
        right = self.image.width - self.margin - radius
        self.image.paste(
            BLUE, (right, self.margin), quarter.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        )

    def picture(self, picture: Picture, origin: Point) -> None:
        for ink, figure in picture:
            paint(self.draw, figure, ink, origin, self.unit)

    def character(self, figure: Figure, height: int, ink: Colour, weight: float) -> None:
        mask = Image.new("L", (self.image.width, round(self.margin + (height + 6) * self.unit)))
        paint(ImageDraw.Draw(mask), figure, 255, self.corner, self.unit)
        # Cutting a blurred copy at half strength rounds the joins between strokes. Cutting it
        # lower or higher moves every edge out or in.
        level = 255 * NormalDist(sigma=_FILLET).cdf(-weight)
        blurred = mask.filter(ImageFilter.GaussianBlur(_FILLET * self.unit))
        cut = blurred.point([255 * (value > level) for value in range(256)])
        mask = cut if weight < 0 else ImageChops.lighter(cut, mask)
        inside = (self.margin, self.margin, mask.width - self.margin, mask.height)
        self.image.paste(ink, inside[:2], mask.crop(inside))

    def repeat_upside_down(self) -> None:
        width, height = self.image.size
        top = self.image.crop((0, 0, width, height // 2))
        self.image.paste(top.transpose(Image.Transpose.ROTATE_180), (0, height // 2))

    def finish(self) -> Image.Image:
        card = self.image.reduce(self.zoom)
        side = card.width // 2
        corner = Image.new("L", (side * self.zoom, side * self.zoom))
        box = (0, 0, 2 * corner.width, 2 * corner.height)
        ImageDraw.Draw(corner).rounded_rectangle(box, _CARD_RADIUS * self.unit, fill=255)
        alpha = Image.new("L", card.size, 255)
        alpha.paste(corner.reduce(self.zoom))
        for flip in (Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM):
            alpha = ImageChops.darker(alpha, alpha.transpose(flip))
        card.putalpha(alpha)
        return card


def _print(face: str, width: int) -> Image.Image:
    return _print_back(width) if face == _BACK else _print_face(face, width)


def _print_face(face: str, width: int, hand: Hand = HANDS[0], quick: bool = False) -> Image.Image:
    canvas = _Canvas(width, quick)
    ink, opposite = (RED, BLACK) if is_red(face) else (BLACK, RED)
    canvas.frame(RED if has_red_frame(face) else BLACK)
    if face in FLOWERED:
        canvas.corner_discs()
    if face == WILD:
        canvas.picture(ornaments.rosette(), canvas.corner)
    else:
        height = character_height(face)
        figure = slanted(characters(hand.barbs)[CHARACTER[face]], hand.slant, height)
        canvas.character(figure, height, ink, hand.weight)
    if face in CORNER_MARKS and hand.corner_marks:
        canvas.picture(((opposite, CORNER_MARKS[face]),), canvas.corner)
    canvas.repeat_upside_down()
    if face in FLOWERED:
        canvas.picture(flower(face), canvas.centre)
    elif face == WILD:
        canvas.picture(ornaments.wild_legend(), canvas.centre)
    return canvas.finish()


def _print_back(width: int) -> Image.Image:
    canvas = _Canvas(width)
    # The white edge parts one back from the next in a fan.
    canvas.panel(CLARET)
    canvas.frame(GOLD)
    canvas.picture(ornaments.back(), canvas.centre)
    # Exactly the same both ways up, or a back would betray how its card lies.
    canvas.repeat_upside_down()
    return canvas.finish()


# Two caches, so that each stays under about 80 MB.
_small = lru_cache(maxsize=128)(_print)
_large = lru_cache(maxsize=14)(_print)
