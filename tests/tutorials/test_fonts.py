"""The text font for pictures and PDFs."""

from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from schemas.cards import FACES, PINYIN
from tutorials import fonts
from tutorials.fonts import FontError, font_path, pdf_font, pillow_font


@pytest.fixture(autouse=True)
def no_override(monkeypatch):
    monkeypatch.delenv("HUAPAI_FONT", raising=False)


@pytest.fixture
def first_run(monkeypatch, tmp_path):
    """A machine that has never mended the font. Its cache folder is the one returned."""
    folder = tmp_path / "home" / "cache"
    monkeypatch.setattr(fonts, "user_cache_path", lambda name: folder)
    fonts._packaged.cache_clear()
    yield folder
    fonts._packaged.cache_clear()


def written(text, bold=False):
    image = Image.new("L", (80, 80))
    ImageDraw.Draw(image).text((10, 10), text, 255, pillow_font(40, bold))
    return np.asarray(image)


def test_every_card_and_its_pinyin_can_be_written_from_the_first_run(first_run):
    letters = set("".join((*FACES, *PINYIN.values(), "胡坎统赢×ǎǚ"))) - {" "}
    # A blank and the box for a missing letter count as shapes that no letter may have.
    shapes = {written(letter).tobytes() for letter in (*letters, " ", "\U0010fffd")}
    assert len(shapes) == len(letters) + 2
    assert list(first_run.iterdir()) == [font_path()]


def test_the_font_works_with_no_cache_folder(first_run, monkeypatch, tmp_path):
    first_run.parent.write_text("a file where the folder should be")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert written("ǐ").any()


def test_bold_is_heavier_and_solid():
    regular, bold = written("胡") > 200, written("胡", bold=True) > 200
    assert bold.sum() > 1.2 * regular.sum()
    assert bold[regular].mean() > 0.95


def test_a_pdf_embeds_its_chinese():
    file = BytesIO()
    canvas = Canvas(file)
    canvas.setFont(pdf_font(), 12)
    canvas.drawString(50, 50, "孔乙己 kǒng yǐ jǐ")
    canvas.save()
    page = PdfReader(file).pages[0]
    assert page.extract_text().strip() == "孔乙己 kǒng yǐ jǐ"
    assert b"/FontFile2" in file.getvalue()


def test_the_packaged_font_is_the_one_that_debian_ships():
    packaged = distribution(fonts._PACKAGE).locate_file(fonts._FILE).read_bytes()
    debians = "2420e8078af796b19a3f6ef13de527a1a91c1e7171eea115926c614ced1009b3"
    assert sha256(packaged).hexdigest() == debians


def test_another_font_can_be_chosen(monkeypatch, tmp_path):
    usual = pdf_font()
    chosen = tmp_path / "mine.ttf"
    chosen.write_bytes(font_path().read_bytes())
    monkeypatch.setenv("HUAPAI_FONT", str(chosen))
    assert pillow_font(12).path == chosen
    assert pdf_font() != usual


@pytest.mark.parametrize("content", [None, b"", b"This is not a font."])
@pytest.mark.parametrize("use", [pdf_font, lambda: pillow_font(12)], ids=["pdf", "picture"])
def test_a_bad_choice_says_how_to_mend_it(monkeypatch, tmp_path, content, use):
    chosen = tmp_path / "bad.ttf"
    if content is not None:
        chosen.write_bytes(content)
    monkeypatch.setenv("HUAPAI_FONT", str(chosen))
    with pytest.raises(FontError, match=r"bad\.ttf.*Set HUAPAI_FONT"):
        use()
