"""The deck, the flash cards and the scoring sheet, read back from their PDFs."""

from collections import Counter

import pytest

from schemas.cards import FACES, PINYIN
from schemas.errors import IllegalError
from schemas.rules import DEFAULT_RULES, PRESETS, Rules
from tests.tutorials.paper.samples import MM, blank, pages, stamps
from tutorials.paper.cutouts import deck_pdf, flash_cards_pdf
from tutorials.paper.document import PdfContext
from tutorials.paper.scoring_sheet import scoring_sheet_pdf
from tutorials.set_hu_table import set_table


@pytest.mark.parametrize(("width", "sheets"), [(30, 10), (15, 3), (33.5, 12), (45, 19), (70, 56)])
def test_the_deck_has_every_card_at_the_chosen_size_within_the_printable_page(width, sheets):
    printed = pages(deck_pdf(PdfContext("en", blank), width))
    assert len(printed) == sheets
    assert (
        Counter(card[0] for page in printed for card in stamps(page)) == DEFAULT_RULES.setup.copies
    )
    across, down = (float(side) / MM for side in printed[0].mediabox[2:])
    assert sorted([round(across), round(down)]) == [210, 297]
    for _, left, bottom, drawn in stamps(printed[0]):
        assert drawn == pytest.approx(width, abs=0.01)
        assert 11.9 < left < across - 11.9 - width
        assert 11.9 < bottom < down - 11.9 - width * 3.9


def test_cut_marks_line_up_with_every_edge_of_every_card():
    page = pages(deck_pdf(PdfContext("en", blank)))[0]
    assert "30 × 117 mm" in page.extract_text()
    starts = [operands for operands, operator in page.get_contents().operations if operator == b"m"]
    xs, ys = ({round(float(start[n]) / MM, 1) for start in starts} for n in (0, 1))
    for _, left, bottom, _ in stamps(page):
        assert {round(left, 1), round(left + 30, 1)} <= xs
        assert {round(bottom, 1), round(bottom + 117, 1)} <= ys


def test_backs_lie_behind_their_faces_when_the_sheet_is_turned():
    *_, faces, backs = map(stamps, pages(deck_pdf(PdfContext("en", blank), back="back")))
    assert len(faces) == 112 % 12
    assert [(210 - left - 30, bottom) for _, left, bottom, _ in faces] == [
        pytest.approx((left, bottom), abs=0.01) for _, left, bottom, _ in backs
    ]


@pytest.mark.parametrize("width", [14.9, 70.1, -30, float("nan"), float("inf")])
def test_a_width_that_cannot_be_printed_is_refused(width):
    with pytest.raises(IllegalError, match="from 15 to 70 mm"):
        deck_pdf(PdfContext("en", blank), width)


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_each_flash_card_names_its_own_face(lang):
    printed = pages(flash_cards_pdf(PdfContext(lang, blank)))
    large = [[card[0] for card in stamps(page) if card[3] > 29] for page in printed]
    assert [face for faces in large for face in faces] == list(FACES)
    for page, faces in zip(printed, large, strict=True):
        assert all(f"{face}\n{PINYIN[face]}" in page.extract_text() for face in faces)


def test_the_table_of_sets_is_that_of_the_rules():
    source, common = set_table(PRESETS["source"]), set_table(PRESETS["common"])
    assert source["kan"] == [2, 1, 2, 3, 5, 6, 7, 8, None]
    assert source["fan"] == [8, 4, None, 6, None, None, 28, 32, 36]
    assert source["zhao"] == [2, 1, 2, 3, None, 8, 10, 12, 14]
    assert common["zhao"] == common["tong"] == [4, 2, 3, 4, None, 12, 14, 18, 24]


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_scoring_sheet_is_one_page_under_any_rules(lang):
    rules = PRESETS["common"].model_copy(update={"min_hu": 21})
    (page,) = pages(scoring_sheet_pdf(PdfContext(lang, blank), rules))
    (usual,) = pages(scoring_sheet_pdf(PdfContext(lang, blank), Rules()))
    assert "21–25" in page.extract_text() and "28 36 48" in " ".join(page.extract_text().split())
    assert "17–21" in usual.extract_text() and "28 32 36" in " ".join(usual.extract_text().split())
