import math
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from schemas.cards import FACES
from schemas.errors import HuapaiError, IllegalError, TooLargeError, UnreadableError
from tests.photographs import FELT, GREY, photograph, saved, unlikeness
from tutorials.decks.corners import find_cards
from tutorials.decks.outlines import marked_outline
from tutorials.decks.photos import jpeg, open_photo
from tutorials.decks.straighten import cut_card
from tutorials.faces import draw_card

ONE, (ONE_CORNERS,) = photograph(["孔"], size=(240, 320), table=FELT)
# `ONE` as a phone held sideways saves it, with a camera's name and a place.
HEIC = Path(__file__).with_name("sideways.heic").read_bytes()


def sideways(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Secret camera"
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (30.0, 3.0, 0.0)}
    return saved(ONE.rotate(90, expand=True), kind, exif=exif)


SAMPLES = {"HEIC": HEIC} | {kind: sideways(kind) for kind in ("JPEG", "PNG", "WEBP")}


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return (
        SAMPLES["PNG"][:12] + header + struct.pack(">I", zlib.crc32(header)) + SAMPLES["PNG"][33:]
    )


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_photo_comes_upright_and_without_its_place(kind):
    assert b"Secret camera" in SAMPLES[kind]
    photo = open_photo(SAMPLES[kind])
    assert np.abs(np.asarray(photo, int) - ONE).mean() < 6
    assert photo.info == {}
    assert b"Exif" not in jpeg(photo)


@pytest.mark.parametrize("absent", ["{}", "_{}"], ids=["the package", "its library"])
def test_a_missing_heic_reader_costs_only_heic(absent, tmp_path):
    for kind, data in SAMPLES.items():
        (tmp_path / kind).write_bytes(data)
    code = f"""
import pathlib, sys
sys.modules.update(dict.fromkeys(map({absent!r}.format, ["pi_heif", "pillow_heif"])))
from schemas.errors import UnreadableError
from tutorials.decks.photos import open_photo
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    try:
        print(open_photo(path.read_bytes()).size)
    except UnreadableError as error:
        print(error)
"""
    heic, *others = subprocess.check_output(
        [sys.executable, "-c", code, tmp_path], text=True
    ).splitlines()
    assert "cannot read HEIC" in heic and "pip install pillow-heif" in heic
    assert others == [str(ONE.size)] * 3


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
        (Image.new("L", (9, 9), 90), "JPEG", (90, 90, 90)),
        (Image.new("I;16", (9, 9), 90 * 256), "PNG", (90, 90, 90)),
        (Image.new("RGBA", (9, 9)), "PNG", (255, 255, 255)),
        (Image.new("LA", (9, 9)), "PNG", (255, 255, 255)),
        (Image.new("RGB", (9, 9), "blue").convert("P"), "PNG", (0, 0, 255)),
        (Image.new("1", (9000, 1), 1), "PNG", (255, 255, 255)),
    ],
)
def test_every_kind_of_pixel_is_read(image, kind, colour):
    assert open_photo(saved(image, kind)).getpixel((4, 0)) == pytest.approx(colour, abs=2)


@pytest.mark.parametrize(
    "data",
    [b"", b"%PDF-1.7", b"<svg/>", *(saved(ONE, kind) for kind in ("GIF", "BMP", "TIFF"))],
    ids=range(6),
)
def test_other_formats_are_refused(data):
    with pytest.raises(UnreadableError, match="not a JPEG, PNG, WebP or HEIC"):
        open_photo(data)


@pytest.mark.parametrize("kind", SAMPLES)
def test_half_a_photo_is_refused(kind):
    with pytest.raises(UnreadableError, match="damaged"):
        open_photo(SAMPLES[kind][: len(SAMPLES[kind]) // 2])


@pytest.mark.parametrize("side", [7300, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    with pytest.raises(
        TooLargeError, match=f"{side} × {side} pixels, over the limit of 52,000,000"
    ):
        open_photo(png_claiming(side, side))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux obeys RLIMIT_AS")
def test_the_largest_photo_opens_under_a_memory_cap():
    code = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (2 << 30,) * 2)\n"
        "from tutorials.decks.photos import open_photo\n"
        "print(open_photo(sys.stdin.buffer.read()).size)"
    )
    data = saved(Image.new("L", (12_000, 9000)))
    done = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True)
    assert done.stdout == b"(3000, 2250)\n", done.stderr


@given(
    st.sampled_from(list(SAMPLES)),
    st.lists(st.tuples(st.integers(0, 900), st.binary(min_size=1, max_size=4)), max_size=4),
)
def test_damage_gives_a_photo_or_a_named_error(kind, changes):
    data = bytearray(SAMPLES[kind])
    for at, junk in changes:
        data[at : at + len(junk)] = junk
    try:
        assert open_photo(bytes(data)).mode == "RGB"
    except HuapaiError as error:
        assert str(error).startswith("This")


@pytest.mark.parametrize(
    ("faces", "options"),
    [
        (["花五"], {"size": (900, 1600), "table": FELT, "lean": 0.4}),
        (FACES[5:12], {}),
        (FACES[14:], {"table": GREY, "shade": 0.65}),
        (FACES[20:], {"table": (200, 180, 150), "columns": 8}),
        (FACES, {"columns": 14}),
    ],
    ids=["one", "a row", "deep shade", "pale table", "all 28"],
)
def test_cards_are_found_in_order_straightened_and_evenly_lit(faces, options):
    photo, outlines = photograph(faces, **options)
    for face, true, found in zip(faces, outlines, find_cards(photo), strict=True):
        assert max(map(math.dist, true, found)) < 0.07 * math.dist(*true[:2])
        card = cut_card(photo, found, 80)
        assert unlikeness(card, face) < 21
        assert np.asarray(card)[20:-20, [3, -4]].mean(axis=0).min() > 235


def test_a_card_on_its_side_is_stood_up():
    photo = ONE.rotate(90, expand=True)
    (outline,) = find_cards(photo)
    assert unlikeness(cut_card(photo, outline, 80), "孔") < 21


def test_the_edge_of_a_shadow_is_evened_out():
    shaded = np.asarray(ONE) * np.where(np.arange(320) < 170, 1, 0.55)[:, None, None]
    card = cut_card(Image.fromarray(shaded.astype("u1")), ONE_CORNERS, 80)
    assert np.percentile(np.asarray(card)[100:210, 20:60], 10) > 235


def test_a_picture_of_just_the_card_is_taken_whole():
    photo = open_photo(saved(draw_card("九", 160), "PNG"), behind="green")
    (outline,) = find_cards(photo)
    assert np.abs(np.subtract(outline, [(0, 0), (160, 0), (160, 624), (0, 624)])).max() < 3


@pytest.mark.parametrize(
    "photo",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (100, 390), "white"),
        Image.frombytes("RGB", (600, 400), np.random.default_rng(0).bytes(720_000)),
        photograph(FACES[:3], size=(800, 600), table=(250, 250, 250))[0],
    ],
    ids=["a dot", "blank", "noise", "white table"],
)
def test_no_card_is_made_up(photo):
    assert find_cards(photo) == []


@given(st.permutations(ONE_CORNERS))
def test_corners_may_be_marked_in_any_order(corners):
    assert marked_outline(corners, ONE.size) == tuple(ONE_CORNERS)


@given(st.lists(st.tuples(*[st.floats(-60, 400) | st.just(50.0)] * 2), min_size=4, max_size=4))
def test_any_four_points_give_a_card_or_a_named_error(corners):
    try:
        assert cut_card(ONE, marked_outline(corners, ONE.size), 20).size == (20, 78)
    except IllegalError as error:
        assert "corner" in str(error)
