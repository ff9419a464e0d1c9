"""Every page that needs no id, found from the app's routes so that a new one is checked too."""

import pytest


@pytest.mark.parametrize(("screen", "lang"), [("phone", "zh"), ("desktop", "en")])
def test_a_newcomer_can_use_every_page(app, open_page, check_page, screen, lang):
    paths = {
        rule.rule
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and not rule.arguments and "." not in rule.rule
    }
    pages = sorted(path for path in paths - {"/healthz"} if not path.startswith("/api/"))
    assert {"/", "/rules", "/teach/print"} <= set(pages)
    page = open_page("/", screen, lang)
    for path in pages:
        assert page.goto(path).ok, path
        assert page.locator("h1:visible").count() == 1, path
        check_page(page)
