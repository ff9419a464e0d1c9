"""Names that our font cannot write, on a machine whose fonts the test chooses."""

import io
import sys
from pathlib import Path

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from PIL import Image
from pypdf import PdfReader

from tutorials import lettering, machine_fonts
from tutorials.faces import draw_card
from tutorials.lettering import spell
from tutorials.paper.document import PdfContext
from tutorials.paper.typesetting import paragraph
from tutorials.pictures.canvas import Canvas
from tutorials.pictures.content import short_name

RARE = "𠮷䶮😀"


def write_font(path, characters):
    """A font that draws each character as a solid square, in outlines that no PDF of ours takes."""
    blank, square = T2CharStringPen(1000, None), T2CharStringPen(1000, None)
    square.moveTo((100, 0))
    for corner in (900, 0), (900, 800), (100, 800):
        square.lineTo(corner)
    square.closePath()
    outlines = {".notdef": blank.getCharString(), "square": square.getCharString()}
    font = FontBuilder(1000, isTTF=False)
    font.setupGlyphOrder(list(outlines))
    font.setupCharacterMap(dict.fromkeys(map(ord, characters), "square"))
    font.setupCFF("Squares", {}, outlines, {})
    font.setupHorizontalMetrics(dict.fromkeys(outlines, (1000, 100)))
    font.setupHorizontalHeader(ascent=880, descent=-120)
    font.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
    font.setupPost()
    path.parent.mkdir(parents=True, exist_ok=True)
    font.save(path)


@pytest.fixture
def installed(monkeypatch, tmp_path):
    """The machine's only font folder, which holds a damaged font."""
    (tmp_path / "a-sans.ttf").write_text("not a font")
    monkeypatch.setattr(machine_fonts, "font_folders", lambda: [tmp_path])
    lettering._choose.cache_clear()
    yield tmp_path
    lettering._choose.cache_clear()


def printed(text):
    pdf = PdfContext("zh")
    return PdfReader(io.BytesIO(pdf.build("", [paragraph(pdf, text)]))).pages[0]


def headline(name):
    canvas = Canvas(Image.new("RGB", (400, 80)), "zh", draw_card)
    canvas.write(name, (48, 40), 56, (255, 255, 255))
    return np.asarray(canvas.image.convert("L")) > 240


def test_a_rare_name_is_written_in_a_font_of_the_machine(installed):
    write_font(installed / "maker" / "Squares.OTF", RARE)
    page = printed(f"刘{RARE}𠮷")
    squares = [np.asarray(each.image.getchannel("A")) > 128 for each in page.images]
    assert [round(square.sum() / 160**2, 1) for square in squares] == [0.6] * 3
    assert "□" not in page.extract_text()
    # The middle of each of the three letters, which are 56 pixels wide.
    assert headline(RARE)[40, [76, 132, 188]].all()


def test_what_no_font_has_is_a_box(installed):
    write_font(installed / "LastResort.otf", RARE)
    assert "刘□□□ □ □!" in printed(f"刘{RARE} 👨‍👩‍👧 🇨🇳\u200b\ufe0f!").extract_text()
    assert (headline(RARE) == headline("□□□")).all()


def test_a_picture_drops_from_a_name_only_the_emoji_that_no_font_has(installed):
    write_font(installed / "squares.otf", "😀")
    names = ["王大妈 🌸", "王😀", "刘𠮷", "🌸"]
    assert [short_name(name) for name in names] == ["王大妈", "王😀", "刘𠮷", "🌸"]


def test_pinyin_needs_no_font_of_the_machine(installed):
    assert spell("ǖ ǘ ǚ ǜ lu\u0308\u0300") == ["ǖ ǘ ǚ ǜ lǜ"]


def test_a_letter_that_our_font_leaves_blank_is_found_elsewhere(installed):
    write_font(installed / "squares.otf", "℃")
    assert [getattr(part, "letter", None) for part in spell("25℃")] == [None, "℃"]


@pytest.mark.parametrize(
    ("system", "folder"),
    [("linux", "/usr/share/fonts"), ("darwin", "/System/Library/Fonts"), ("win32", "D:/Win/Fonts")],
)
def test_each_system_has_its_font_folders(monkeypatch, system, folder):
    monkeypatch.setenv("WINDIR", "D:/Win")
    monkeypatch.setattr(sys, "platform", system)
    assert Path(folder) in machine_fonts.font_folders()
