"""Photos whose camera or editor wrote a tag with the wrong type."""

import io
import struct

import pytest
from PIL import Image

from tutorials.decks.photos import open_photo

BYTE, TEXT, SHORT, LONG, UNDEFINED, FLOAT = 1, 2, 3, 4, 7, 11
MAKE, ORIENTATION, RESOLUTION, UNIT, DETAILS, GPS = 0x10F, 0x112, 0x11A, 0x128, 0x8769, 0x8825
SIDEWAYS = (ORIENTATION, SHORT, 1, b"\6")


def photo(kind, exif):
    """Red on the left and blue on the right."""
    image, file = Image.new("RGB", (80, 40), "blue"), io.BytesIO()
    image.paste("red", (0, 0, 40, 40))
    image.save(file, kind, exif=b"Exif\0\0" + exif)
    return file.getvalue()


def exif_of(tags):
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in sorted(tags))
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "tags",
    [
        [SIDEWAYS, (RESOLUTION, TEXT, 3, b"72"), (UNIT, SHORT, 1, b"\2")],
        [SIDEWAYS, (RESOLUTION, BYTE, 1, b"H"), (UNIT, SHORT, 1, b"\2")],
        [SIDEWAYS, (MAKE, FLOAT, 1, struct.pack("<f", 1.5))],
        [SIDEWAYS, (UNIT, TEXT, 3, b"cm"), (GPS, TEXT, 2, b"x"), (DETAILS, LONG, 1, b"\xff\xff")],
        [(ORIENTATION, TEXT, 2, b"6")],
        [(ORIENTATION, UNDEFINED, 1, b"\6")],
        [(ORIENTATION, FLOAT, 1, struct.pack("<f", 6))],
    ],
)
def test_the_photo_opens_upright(kind, tags):
    opened = open_photo(photo(kind, exif_of(tags)))
    assert opened.size == (40, 80)
    assert opened.getpixel((20, 10))[0] > 200 and opened.getpixel((20, 70))[2] > 200


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"nonsense", exif_of([(ORIENTATION, TEXT, 3, b"up")])])
def test_a_photo_whose_orientation_cannot_be_read_opens_as_it_is(kind, exif):
    assert open_photo(photo(kind, exif)).size == (80, 40)
