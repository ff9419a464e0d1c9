"""Every page that needs no id."""

import pytest

from tests.browser.tour import plain_pages


@pytest.mark.parametrize(("screen", "lang"), [("phone", "zh"), ("desktop", "en")])
def test_a_newcomer_can_use_every_page(app, open_page, check_page, screen, lang):
    pages = plain_pages(app)
    assert {"/", "/rules", "/teach/print"} <= set(pages)
    page = open_page("/", screen, lang)
    for path in pages:
        assert page.goto(path).ok, path
        assert page.locator("h1:visible").count() == 1, path
        check_page(page)
