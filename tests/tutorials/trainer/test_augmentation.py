import io
from random import Random

import numpy as np
from PIL import Image

from tests.photographs import unlikeness
from tutorials.faces import draw_card
from tutorials.trainer.augmentation import augmented_jpeg, base_image, tilt
from tutorials.trainer.questions import new_picture


def augmented(face, view, seed=0, shown=None):
    picture = new_picture(face, view, Random(seed), shown)
    clean = base_image(draw_card(face, 160), view == "whole")
    return Image.open(io.BytesIO(augmented_jpeg(clean, picture)))


def test_pictures_vary_in_weight_and_tilt_and_stay_their_card():
    pictures = [augmented("孔", "whole", seed) for seed in range(20)]
    assert len({picture.tobytes() for picture in pictures}) == 20
    ink = [(np.asarray(picture.convert("L")) < 128).mean() for picture in pictures]
    assert 1.1 < max(ink) / min(ink) < 1.5
    assert all(unlikeness(picture, "孔") < unlikeness(picture, "化") for picture in pictures)
    tilts = [tilt(new_picture("孔", "whole", Random(seed))) for seed in range(20)]
    assert min(tilts) < -2 < 2 < max(tilts)


def test_a_tall_character_has_no_taller_picture():
    assert (
        augmented("千", "tip", shown=0.25).size
        == augmented("上", "tip", shown=0.25).size
        == (400, 128)
    )
    assert augmented("千", "turned").size == augmented("上", "turned").size


def test_red_and_black_are_one_grey():
    red, black = (np.percentile(augmented(face, "grey"), 5, axis=(0, 1)) for face in "可四")
    assert abs(red - black).max() < 5


def test_an_upside_down_card_has_its_corner_mark_at_the_bottom_left():
    pixels = np.asarray(augmented("化", "turned"), int)
    rows, columns = np.nonzero(pixels[..., 0] - pixels[..., 1] > 100)
    assert rows.min() > 400
    assert columns.max() < 200
