"""How text and cards are drawn in a picture."""

import numpy as np
import pytest
from PIL import Image

from schemas.cards import CHARACTER, FLOWERED
from tutorials.pictures.canvas import Canvas
from tutorials.pictures.content import shortened


def blank_card(face, width):
    return Image.new("RGBA", (width, 4 * width), "white")


def new_canvas():
    return Canvas(Image.new("RGB", (100, 132)), "zh", blank_card)


@pytest.mark.parametrize("face", FLOWERED)
def test_most_of_a_flowered_cards_tip_differs_from_a_plain_ones_in_any_deck(face):
    flowered, plain = new_canvas(), new_canvas()
    flowered.tip(face, (0, 0), 100)
    plain.tip(CHARACTER[face], (0, 0), 100)
    apart = np.abs(np.asarray(flowered.image, int) - np.asarray(plain.image, int)).max(axis=2)
    assert (apart > 30).mean() > 0.9 and (apart > 150).mean() > 0.3
    assert (flowered.shows_flowers, plain.shows_flowers) == (True, False)


@pytest.mark.parametrize("width", range(200, 400, 40))
def test_a_line_keeps_a_number_with_its_unit_and_starts_with_no_punctuation(width):
    text = "精坎 5 胡，带 2 张花是 7，主精翻倍是 14（别杠当花七）。"
    lines = new_canvas().lines(text, 40, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not any(line[0] in "，。）胡张杠七" or line[-1] == "（" for line in lines)


def test_a_name_is_cut_between_its_emoji():
    assert shortened("甲\n 乙👨‍👩‍👧🇨🇳丙丁", 6) == "甲 乙👨‍👩‍👧🇨🇳…"
