"""Image augmentation for the drills: a random skew, ink weight and wear for each picture.

No two pictures are alike, so a learner has to know the shape and cannot memorise a bitmap. It works
on any deck's pictures, and in a few milliseconds, since a class asks for hundreds.
"""

import io
import math
from functools import cache
from random import Random
from typing import Final

from PIL import Image, ImageChops

from tutorials.faces.style import ASPECT, WHITE, tip_depth
from tutorials.trainer.questions import Picture

#: The height of one end of a card, in card widths. It has room for the tallest character.
END: Final = 1.42
_WHOLE_WIDTH: Final = 208
_PART_WIDTH: Final = 400
_GRAIN_SIZE: Final = (640, 1280)
# A lookup table that makes all inks one grey. It is for the green channel, where all are dark.
_TO_GREY: Final = [min(255, max(120, 120 + (value - 100) * 135 // 140)) for value in range(256)]


def depth(picture: Picture) -> float:
    """A picture's height over its width. It is the same for every face, or it would be a clue."""
    if picture.view == "whole":
        return ASPECT
    return END if picture.shown is None else round(tip_depth("上", picture.shown), 3)


def tilt(picture: Picture) -> float:
    """In degrees. The page turns the whole card by this much, which costs the server nothing."""
    return round(Random(picture.key).uniform(-5, 5), 1)


def base_image(card: Image.Image, whole: bool) -> Image.Image:
    """What `augmented_jpeg` starts from: the whole card or its top end. Worth caching."""
    width = _WHOLE_WIDTH if whole else _PART_WIDTH
    card = card.convert("RGBA").resize((width, round(width * ASPECT)), Image.Resampling.LANCZOS)
    paper = Image.new("RGB", (width, round(width * (ASPECT if whole else END))), WHITE)
    paper.paste(card, (0, 0), card)
    return paper


def augmented_jpeg(clean: Image.Image, picture: Picture) -> bytes:
    """The card slightly skewed, with more or less ink, and aged. `picture.key` is the seed."""
    random = Random(f"wear {picture.key}")
    image = _skewed(clean, round(clean.width * depth(picture)), random)
    image = _with_ink_varied(image, random)
    if picture.view == "grey":
        image = image.getchannel("G").point(_TO_GREY).convert("RGB")
    image = _aged(image, random)
    if picture.view == "turned":
        image = image.transpose(Image.Transpose.ROTATE_180)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=80)
    return file.getvalue()


def _skewed(image: Image.Image, height: int, random: Random) -> Image.Image:
    width = image.width
    # At most 2% of the width at either end, so that the frame stays on the card.
    angle = random.uniform(-1, 1) * min(0.03, 0.04 * width / height)
    cos, sin, x, y = math.cos(angle), math.sin(angle), width / 2, height / 2
    across, down = (random.uniform(-0.012, 0.012) * width for _ in range(2))
    matrix = (cos, sin, x - cos * x - sin * y + across, -sin, cos, y + sin * x - cos * y + down)
    return image.transform(
        (width, height), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor=WHITE
    )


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


def _aged(image: Image.Image, random: Random) -> Image.Image:
    """Ink rubbed off in patches, on paper that has yellowed."""
    left = random.randint(0, _GRAIN_SIZE[0] - image.width)
    top = random.randint(0, _GRAIN_SIZE[1] - image.height)
    rubbed, age = random.uniform(0.1, 0.6), random.random()
    grain = _grain().crop((left, top, left + image.width, top + image.height))
    image.paste(WHITE, mask=grain.point([round(value * rubbed) for value in range(256)]))
    paper = (255 - 6 * age, 254 - 12 * age, 250 - 30 * age)
    return image.point([round(value * tint / 255) for tint in paper for value in range(256)])


@cache
def _grain() -> Image.Image:
    """Fine specks that gather in patches."""
    random = Random(0)

    def noise(scale: int, floor: int) -> Image.Image:
        size = (_GRAIN_SIZE[0] // scale, _GRAIN_SIZE[1] // scale)
        coarse = Image.frombytes("L", size, random.randbytes(size[0] * size[1]))
        smooth = coarse.resize(_GRAIN_SIZE, Image.Resampling.BICUBIC)
        return smooth.point([max(0, value - floor) * 255 // (255 - floor) for value in range(256)])

    return ImageChops.multiply(noise(3, 60), noise(40, 70))
