"""The card faces, checked on their pixels, and the words that go with them."""

import re
import subprocess
import sys
from itertools import combinations, permutations
from pathlib import Path

import numpy as np
import pytest

from schemas.cards import CHARACTER, CHARACTERS, FACES, FLOWERED, WILD, is_red
from tutorials import faces
from tutorials.faces import contact_sheet, draw_back, draw_card
from tutorials.faces.card import draw_in_hand
from tutorials.faces.features import CLOSEST_TIPS, PORTRAITS, differences
from tutorials.faces.flowered_border import bordered
from tutorials.faces.hands import HANDS
from tutorials.faces.style import tip_depth

RED, BLACK, BLUE, WHITE = (0xD3, 0x43, 0x3C), (0x30, 0x35, 0x31), (0x41, 0x44, 0xA5), (255,) * 3
# At this width the frame spans pixels 20 to 180, and its line is under 4 thick.
WIDTH = 200
MIDDLE = np.s_[280:500, 24:176]
ROOT = Path(__file__).parents[3]


def pixels(image):
    return np.asarray(image.convert("RGB")).astype(int)


def inked(face, ink):
    return (pixels(draw_card(face, WIDTH)) == ink).all(axis=2)


def tip(face, width):
    return draw_card(face, width).crop((0, 0, width, round(width * tip_depth(face, 0.25))))


def ink_of(face):
    return RED if is_red(face) else BLACK


def box_height(face):
    return round(160 * (1.55 if face in "千十" else 1.1))


def share_that_differs(a, b):
    height = min(a.height, b.height)
    return (abs(pixels(a)[:height] - pixels(b)[:height]).max(axis=2) > 80).mean()


@pytest.mark.parametrize("width", [8, 37, 160, 601])
def test_cards_and_backs_are_one_size_with_clear_corners(width):
    for card in (draw_card("花五", width), draw_back(width)):
        assert (card.mode, card.size) == ("RGBA", (width, round(width * 3.9)))
        alpha = np.asarray(card)[..., 3]
        assert alpha[[0, 0, -1, -1], [0, -1, 0, -1]].max() < (255 if width == 8 else 1)
        assert alpha[card.height // 2].min() == 255


@pytest.mark.parametrize("face", FACES)
def test_frame_colour(face):
    red = is_red(face) or face in ("乙", "花乙", "己", "六")
    row = pixels(draw_card(face, WIDTH))[390]
    assert tuple(row[20]) == tuple(row[179]) == (RED if red else BLACK)
    assert tuple(row[19]) == tuple(row[180]) == WHITE


@pytest.mark.parametrize("face", CHARACTERS)
def test_character_fills_its_box_and_is_neither_faint_nor_a_blot(face):
    height = box_height(face)
    inside = inked(face, ink_of(face))[24:390, 24:176]
    rows, columns = np.nonzero(inside)
    assert rows.min() <= 3
    assert 0.82 * height <= rows.max() + 4 <= height + 6
    assert np.ptp(columns) >= 130
    assert 0.2 <= inside.sum() / (156 * height) <= 0.52


@pytest.mark.parametrize("face", FACES)
def test_nothing_is_printed_outside_the_frame(face):
    card = pixels(draw_card(face, WIDTH))
    card[19:-19, 19:-19] = 255
    assert card.min() == 255


@pytest.mark.parametrize("face", FACES)
def test_the_ends_match_upside_down_and_only_pictures_fill_the_middle(face):
    card = pixels(draw_card(face, WIDTH))
    assert (card[:200] == card[::-1, ::-1][:200]).all()
    assert (card[MIDDLE].min() == 255) == (face in CHARACTERS)


def test_a_back_does_not_show_which_way_up_it_lies():
    back = np.asarray(draw_back(77))
    assert (back == back[::-1, ::-1]).all()


@pytest.mark.parametrize("face", CHARACTERS)
def test_six_characters_have_a_corner_mark_in_the_other_ink(face):
    rows, columns = np.nonzero(inked(face, BLACK if is_red(face) else RED)[28:390, 28:172])
    assert (len(rows) > 60) == (face in "大知己化六十")
    if face in "大知己化六十":
        assert rows.max() < 44
        assert columns.max() < 40 if face == "己" else columns.min() > 100


@pytest.mark.parametrize("face", FACES)
def test_blue_corners_mean_flowered(face):
    blue = inked(face, BLUE)
    assert list(blue[[30, 30, -31, -31], [30, -31, 30, -31]]) == [face in FLOWERED] * 4
    assert blue.any() == (face not in CHARACTERS)


def test_the_wild_card_has_blue_ends_and_a_red_middle():
    assert inked(WILD, BLUE)[24:180].sum() > 8000
    assert inked(WILD, RED)[MIDDLE].sum() > 5000
    assert not inked(WILD, BLUE)[MIDDLE].any()


def test_each_flower_is_its_own():
    middles = [draw_card(face, WIDTH).crop((24, 210, 176, 570)) for face in FLOWERED]
    assert min(share_that_differs(a, b) for a, b in combinations(middles, 2)) > 0.2


def test_all_tips_differ_even_on_a_small_card():
    tips = {face: tip(face, 40) for face in FACES}
    for a, b in combinations(FACES, 2):
        assert share_that_differs(tips[a], tips[b]) > 0.03, (a, b)


@pytest.mark.parametrize("face", CHARACTERS)
def test_no_character_is_its_own_mirror_image(face):
    ink = inked(face, ink_of(face))[28:390, 28:172]
    assert (ink != ink[:, ::-1]).sum() > 0.15 * ink.sum()


@pytest.mark.parametrize("hand", HANDS[1:])
def test_in_another_hand_a_character_differs_but_is_nearest_to_itself(hand):
    def end(card):
        return card.crop((0, 0, 60, 84))

    ours = {face: end(draw_card(face, 60)) for face in CHARACTERS}
    for face in CHARACTERS:
        card = draw_in_hand(face, 60, hand)
        apart = {other: share_that_differs(end(card), ours[other]) for other in ours}
        assert min(apart, key=apart.get) == face
        assert apart[face] > 0.015
        margin = pixels(card)
        margin[6:-6, 6:-6] = 255
        assert margin.min() == 255


def test_one_hand_leaves_out_the_corner_marks():
    marked = [(pixels(draw_in_hand("大", WIDTH, h)) == BLACK).all(axis=2).any() for h in HANDS]
    assert marked == [True, True, False]


def test_drawing_on_a_card_does_not_spoil_the_next():
    for draw in (lambda: draw_card("人", 50), lambda: draw_back(50)):
        before = draw().tobytes()
        draw().paste((0, 0, 0, 255), (0, 0, 50, 50))
        assert draw().tobytes() == before


@pytest.mark.parametrize(
    ("face", "width", "complaint"),
    [
        ("花二", 100, "not a card"),
        ("back", 100, "not a card"),
        ("上", 0, "width"),
        ("上", 100_000, "width"),
    ],
)
def test_impossible_requests_are_refused(face, width, complaint):
    with pytest.raises(ValueError, match=complaint):
        draw_card(face, width)


def test_the_contact_sheet_shows_every_face_with_a_label():
    sheet = contact_sheet(60)
    for i, face in enumerate(FACES):
        x, y = 10 + i % 14 * 70, 10 + i // 14 * 274
        card = draw_card(face, 60)
        assert sheet.crop((x, y + 10, x + 60, y + 224)) == card.crop((0, 10, 60, 224)).convert(
            "RGB"
        )
        assert len(sheet.crop((x, y + 236, x + 60, y + 270)).getcolors(4096)) > 10


def test_the_version_covers_every_file_that_draws():
    modules = {path.stem for path in Path(faces.__file__).parent.glob("*.py")}
    assert set(faces._DRAWING) == modules - {"__init__", "features", "sheet"}


def test_reading_the_features_loads_no_pillow():
    code = "import sys, tutorials.faces.features; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@pytest.mark.parametrize("face", FACES)
def test_descriptions_are_translated_and_keep_the_secret(face):
    portrait = PORTRAITS[face]
    labels = {feature.label for other in FACES for feature in differences(face, other)[0]}
    for text in (portrait.shape, portrait.tip, *labels, *(f.label for f in portrait.features)):
        assert text.render("en").isascii()
        assert not re.search("[A-Za-z]", text.render("zh"))
        assert not set(face) & set(text.render("zh"))
    assert not portrait.meaning.render("zh").isascii()


def test_no_description_relies_on_a_corner_mark():
    assert [face for face, p in PORTRAITS.items() if p.corner_mark] == list("大知己化六十")
    for p in PORTRAITS.values():
        for text in (p.shape, p.tip, *(feature.label for feature in p.features)):
            assert not re.search(r"\b(ring|ticks?|knot|red drop)\b", text.render("en").lower())


def test_no_two_faces_sound_the_same():
    for language in ("zh", "en"):
        assert len({p.shape.render(language) for p in PORTRAITS.values()}) == 28
        assert len({p.tip.render(language) for p in PORTRAITS.values()}) == 28


@pytest.mark.parametrize("face", FACES)
def test_features_lie_on_ink_and_the_first_is_in_the_tip(face):
    features = PORTRAITS[face].features
    assert 1 <= len(features) <= 3
    assert features[0].y * WIDTH < tip(face, WIDTH).height
    printed = pixels(draw_card(face, WIDTH)).min(axis=2) < 128
    rows, columns = np.indices(printed.shape) / WIDTH
    for f in features:
        assert f.r <= min(f.x, f.y, 1 - f.x), f.label
        share = printed[np.hypot(columns - f.x, rows - f.y) < f.r].mean()
        assert share > (0.05 if "frame" in str(f.label) else 0.2), f.label


def test_look_alikes():
    assert tuple(PORTRAITS) == FACES
    for face, portrait in PORTRAITS.items():
        assert portrait.look_alikes
        assert set(portrait.look_alikes) <= set(FACES) - {face}
    assert all(PORTRAITS[face].look_alikes[0] == CHARACTER[face] for face in FLOWERED)
    assert all(b in PORTRAITS[a].look_alikes for a, b in CLOSEST_TIPS)


def test_any_two_faces_can_be_told_apart_by_their_tips():
    for a, b in permutations(FACES, 2):
        mine, theirs = differences(a, b, shown=0.25)
        assert 1 <= len(mine) <= 3, (a, b)
        assert not {f.label for f in mine} & {f.label for f in theirs}
        assert all(f.y < 0.42 for f in mine)


@pytest.mark.parametrize(
    ("face", "other", "labels"),
    [
        ("乙", "八", ["Peaked bar, neck to the left", "Red frame", "Huge, sloping belly"]),
        ("乙", "己", ["Peaked bar, neck to the left", "Huge, sloping belly"]),
        ("十", "六", ["Black frame", "Stout barb with short wings", "Long, thin tail"]),
        ("花三", "三", ["Blue corners", "A branch of plum blossom"]),
        ("三", "花三", ["No blue in the corners", "Nothing in the middle"]),
        ("三", "三", []),
    ],
)
def test_differences_leave_out_what_both_share(face, other, labels):
    assert [str(feature.label) for feature in differences(face, other)[0]] == labels


@pytest.mark.parametrize("face", FLOWERED)
def test_a_flowered_tips_border_shows_in_black_and_white_and_hides_no_ink(face):
    plain, marked = (
        np.asarray(bordered(each, draw_card(face, WIDTH)).convert("L"), int)[:WIDTH]
        for each in (CHARACTER[face], face)
    )
    assert plain[60:, :18].mean() - marked[60:, :18].mean() > 100
    assert np.abs(plain - marked)[45:, 26:174].max() < 30
