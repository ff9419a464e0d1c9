"""A finished PDF leaves no pictures for the garbage collector, which may not come for hours."""

import gc

import pytest
from PIL import Image

from recorder.bots.self_play import play_game
from tests.tutorials.paper.samples import blank, every_kind, pages
from tutorials.grading import lesson_from_json
from tutorials.paper.cutouts import deck_pdf, flash_cards_pdf
from tutorials.paper.document import PdfContext
from tutorials.paper.worksheet import worksheet_pdf


def illustrated_worksheet(pdf):
    lesson = every_kind(play_game(["random"] * 3, 1))
    return worksheet_pdf(pdf, lesson_from_json(lesson | {"steps": lesson["steps"][:1]}))


def live_pictures():
    return sum(issubclass(type(each), Image.Image) for each in gc.get_objects())


@pytest.mark.parametrize("make", [deck_pdf, flash_cards_pdf, illustrated_worksheet])
def test_a_pdf_frees_its_pictures_without_the_collector(make):
    pdf = PdfContext("en", blank)
    assert pages(make(pdf))[0].images
    gc.collect()
    gc.disable()
    try:
        before = live_pictures()
        make(pdf)
        assert live_pictures() == before
    finally:
        gc.enable()
