"""Image augmentation for the drills: a random skew, ink weight and wear for each picture.

No two pictures are alike, so a learner has to know the shape and cannot memorise a bitmap. It works
on any deck's pictures, and in about a millisecond, since a class asks for a hundred a second.

That is why it works on indexed colour. A pixel is one byte, the sum of its colour's index and how
far it is rubbed, so fading and tinting change only the palette.
"""

import io
import math
from functools import cache
from random import Random
from typing import Final, NamedTuple

from PIL import Image, ImageChops, ImageFilter

from tutorials.faces.style import ASPECT, WHITE, tip_depth
from tutorials.trainer.questions import Picture

#: Raise it when `base_image` changes, since its results are kept on disk.
BASE_VERSION: Final = 1
#: The height of one end of a card, in card widths. It has room for the tallest character.
END: Final = 1.42
_WHOLE_WIDTH: Final = 208
_PART_WIDTH: Final = 400
_GRAIN_SIZE: Final = (640, 1280)
#: The levels of wear of one colour, which follow each other in a palette of 255.
_WEAR_LEVELS: Final = 5
_WEAR_STEP: Final = 36
_COLOURS: Final = 255 // _WEAR_LEVELS
#: A base image is this much larger than its pictures, which so need no interpolation.
_OVERSAMPLING: Final = 2
# A lookup table that makes all inks one grey. It is for the green channel, where all are dark.
_TO_GREY: Final = [min(255, max(120, 120 + (value - 100) * 135 // 140)) for value in range(256)]


class BaseImage(NamedTuple):
    """A card in indexed colour, the darkest first."""

    indexes: Image.Image
    #: One row of pixels, with each colour once for each level of wear.
    palette: Image.Image

    def to_png(self) -> bytes:
        image, file = self.indexes.copy(), io.BytesIO()
        image.putpalette(self.palette.tobytes())
        image.save(file, "PNG", compress_level=1)
        return file.getvalue()

    @classmethod
    def from_png(cls, content: bytes) -> "BaseImage":
        image = Image.open(io.BytesIO(content))
        return cls(
            Image.frombytes("L", image.size, image.tobytes()),
            Image.frombytes("RGB", (_COLOURS * _WEAR_LEVELS, 1), bytes(image.getpalette() or ())),
        )


def depth(picture: Picture) -> float:
    """A picture's height over its width. It is the same for every face, or it would be a clue."""
    if picture.view == "whole":
        return ASPECT
    return END if picture.shown is None else round(tip_depth("上", picture.shown), 3)


def tilt(picture: Picture) -> float:
    """In degrees. The page turns the whole card by this much, which costs the server nothing."""
    return round(Random(picture.key).uniform(-5, 5), 1)


def base_image(card: Image.Image, whole: bool) -> BaseImage:
    """What `augmented_jpeg` starts from: the whole card or its top end. Worth caching."""
    width = (_WHOLE_WIDTH if whole else _PART_WIDTH) * _OVERSAMPLING
    paper = Image.new("RGB", (card.width, round(card.width * (ASPECT if whole else END))), WHITE)
    card = card.convert("RGBA").resize((card.width, round(card.width * ASPECT)))
    paper.paste(card, (0, 0), card)
    size = (width, round(width * paper.height / paper.width))
    # Blurred by half a picture's pixel, so that taking every other pixel does not alias.
    large = paper.resize(size, Image.Resampling.BICUBIC).filter(ImageFilter.BoxBlur(0.4))
    return _indexed(large)


def _indexed(image: Image.Image) -> BaseImage:
    quantized = image.quantize(_COLOURS - 1, Image.Quantize.FASTOCTREE)
    values = quantized.getpalette() or []
    colours = [tuple(values[at : at + 3]) for at in range(0, len(values), 3)]
    # The last is white, for what a skew brings in from beyond the edge.
    ranked = sorted(colours, key=_brightness) + [WHITE] * (_COLOURS - len(colours))
    indexes = [ranked.index(colour) * _WEAR_LEVELS for colour in colours]
    row = b"".join(bytes(colour) * _WEAR_LEVELS for colour in ranked)
    return BaseImage(
        Image.frombytes("L", image.size, quantized.tobytes()).point((indexes + [0] * 256)[:256]),
        Image.frombytes("RGB", (_COLOURS * _WEAR_LEVELS, 1), row),
    )


def _brightness(colour: tuple[int, ...]) -> int:
    red, green, blue = colour
    return 3 * red + 6 * green + blue


def augmented_jpeg(clean: BaseImage, picture: Picture) -> bytes:
    """The card slightly skewed, with more or less ink, and aged. `picture.key` is the seed."""
    random = Random(f"wear {picture.key}")
    image = _skewed(clean.indexes, depth(picture), random)
    image = _rubbed(_with_ink_varied(image, random), random)
    if picture.view == "turned":
        image = image.transpose(Image.Transpose.ROTATE_180)
    palette = clean.palette
    if picture.view == "grey":
        palette = palette.getchannel("G").point(_TO_GREY).convert("RGB")
    image.putpalette(_aged(palette, random).tobytes())
    file = io.BytesIO()
    image.convert("RGB").save(file, "JPEG", quality=80)
    return file.getvalue()


def _skewed(image: Image.Image, depth: float, random: Random) -> Image.Image:
    width = image.width // _OVERSAMPLING
    height = round(width * depth)
    # At most 2% of the width at either end, so that the frame stays on the card.
    angle = random.uniform(-1, 1) * min(0.03, 0.04 * width / height)
    cos, sin, x, y = math.cos(angle), math.sin(angle), width / 2, height / 2
    across, down = (random.uniform(-0.012, 0.012) * width for _ in range(2))
    matrix = (cos, sin, x - cos * x - sin * y + across, -sin, cos, y + sin * x - cos * y + down)
    scaled = [value * _OVERSAMPLING for value in matrix]
    white = (_COLOURS - 1) * _WEAR_LEVELS
    return image.transform((width, height), Image.Transform.AFFINE, scaled, fillcolor=white)


def _with_ink_varied(image: Image.Image, random: Random) -> Image.Image:
    """Dilate or erode the ink, by combining the image with a shifted copy of itself."""
    # Eroding by more than one pixel would erase the thin frame.
    pixels = random.randint(-1, image.width // 100)
    combine = ImageChops.darker if pixels > 0 else ImageChops.lighter
    for shift in ((pixels, 0), (0, pixels)) if pixels else ():
        moved = image.copy()
        moved.paste(image, shift)
        image = combine(image, moved)
    return image


def _rubbed(image: Image.Image, random: Random) -> Image.Image:
    """Give each pixel its level of wear, from a random part of the grain."""
    left = random.randint(0, _GRAIN_SIZE[0] - image.width)
    top = random.randint(0, _GRAIN_SIZE[1] - image.height)
    grain = _grain().crop((left, top, left + image.width, top + image.height))
    return ImageChops.add_modulo(image, grain)


def _aged(palette: Image.Image, random: Random) -> Image.Image:
    """Ink that fades with each level of wear, on paper that has yellowed."""
    rubbed, age = random.uniform(0.1, 0.6), random.random()
    fading = bytes(round(level * _WEAR_STEP * rubbed) for level in range(_WEAR_LEVELS))
    faded = palette.copy()
    faded.paste(WHITE, mask=Image.frombytes("L", palette.size, fading * _COLOURS))
    paper = (round(255 - 6 * age), round(254 - 12 * age), round(250 - 30 * age))
    return ImageChops.multiply(faded, Image.new("RGB", palette.size, paper))


@cache
def _grain() -> Image.Image:
    """Levels of wear: fine specks that gather in patches."""
    random = Random(0)

    def noise(scale: int, floor: int) -> Image.Image:
        size = (_GRAIN_SIZE[0] // scale, _GRAIN_SIZE[1] // scale)
        coarse = Image.frombytes("L", size, random.randbytes(size[0] * size[1]))
        smooth = coarse.resize(_GRAIN_SIZE, Image.Resampling.BICUBIC)
        return smooth.point([max(0, value - floor) * 255 // (255 - floor) for value in range(256)])

    levels = [min(round(value / _WEAR_STEP), _WEAR_LEVELS - 1) for value in range(256)]
    return ImageChops.multiply(noise(3, 60), noise(40, 70)).point(levels)
