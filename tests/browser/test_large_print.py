"""Large print, and the narrowest phones."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.tour import WALKS, Stop, Tourist, plain_pages, text_faults

NARROW = {"width": 320, "height": 640}
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")
SWITCH = """async () => {
  document.querySelector("#settings [name=large]").click();
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""


def faults(page):
    return page.evaluate(LAYOUT_FAULTS, NARROW["width"]) + text_faults(page)


def faults_within(page):
    """With everything unfolded, and then in each dialog that the page holds ready."""
    folded = page.evaluate_handle("[...document.querySelectorAll('details:not([open])')]")
    unfolded = folded.evaluate("(all) => all.map((each) => (each.open = true))")
    found = faults(page) if unfolded else []
    # The settings are on every page, and a stop of their own.
    for dialog in page.query_selector_all("dialog:not([open], #settings)"):
        dialog.evaluate("(dialog) => dialog.showModal()")
        found += faults(page)
        dialog.evaluate("(dialog) => dialog.close()")
    folded.evaluate("(all) => all.forEach((each) => (each.open = false))")
    return found


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_no_page_breaks_at_320_px_in_either_print(app, site, demos, open_page, lang):
    def others(me):
        for path in plain_pages(app):
            me.go(path)
            yield Stop(path)

    page = open_page("/", "phone", lang, large="on", viewport=NARROW, device_scale_factor=1)
    me, found = Tourist(page, site), {}
    for walk in (*WALKS, others):
        for stop in me.stops(walk):
            me.photograph(f"large-{lang}-{stop.name}", full_page=True)
            found[stop.name, "large"] = faults(page)
            page.evaluate(SWITCH)
            found[stop.name, "ordinary"] = faults(page)
            page.evaluate(SWITCH)
            found[stop.name, "opened"] = faults_within(page)
    wrong = [f"{name}, {size}: {fault}" for (name, size), all_ in found.items() for fault in all_]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("rules", [{"preset": "five_jing", "seats": 2}, {"preset": "jingzhou"}])
def test_nor_do_the_pages_that_other_rules_change_most(open_page, rules):
    page = open_page("/", "phone", large="on", viewport=NARROW, device_scale_factor=1)
    assert page.request.put("/api/v1/my-table", data={"rules": rules}).ok
    for path in ("/rules", "/learn/crib", "/play"):
        assert page.goto(path).ok
        assert faults(page) + faults_within(page) == [], path


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("main { width: 400px }", "the page scrolls sideways"),
        ("h1 { width: 20px }", "a broken word: Learn"),
        (".masthead { height: 20px; overflow: hidden }", "cut off: 中文"),
        (".sections { left: -40px }", "off the screen: Learn"),
        (".sections a { flex: 0 0 9px; min-width: 0 }", "too narrow for its words: Learn"),
        (".brand { width: 60px; overflow: hidden }", "cut short: Huapai"),
        (
            "h1 { width: 2em; overflow: hidden; white-space: pre; text-overflow: ellipsis }",
            "cut short: Learn",
        ),
        (".sections a { flex: none }", "touching: Learn and Play"),
    ],
)
def test_a_broken_page_is_noticed(open_page, style, fault):
    page = open_page("/", "phone", viewport=NARROW, bypass_csp=True)
    page.add_style_tag(content=style)
    assert any(found.startswith(fault) for found in faults(page))


def sizes(page):
    """Of the text, and of a card that no frame holds to a size."""
    card = page.locator(".demo-games .card").first.evaluate(
        """(card) => {
          const free = document.body.appendChild(card.cloneNode(true));
          const { width } = free.getBoundingClientRect();
          free.remove();
          return width;
        }"""
    )
    return page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)"), card


def test_large_print_is_offered_kept_and_turned_off_in_the_settings(demos, open_page, check_page):
    page = open_page("/", "phone", large=None)
    check_page(page)
    text, card = sizes(page)
    page.get_by_role("button", name="Use large print").tap()
    expect(page.locator(".large-offer")).to_have_count(0)
    assert sizes(page) == pytest.approx((text * 1.25, card * 1.25), abs=0.1)

    assert "large=on" in page.reload().header_value("set-cookie")
    assert sizes(page) == pytest.approx((text * 1.25, card * 1.25), abs=0.1)
    page.get_by_role("button", name="Settings").tap()
    page.get_by_label("Large print: bigger").uncheck()
    page.reload()
    assert sizes(page) == (text, card)
    expect(page.locator(".large-offer")).to_have_count(0)


def test_the_offer_is_made_once_and_waits_for_a_page_with_room(open_page):
    page = open_page("about:blank", "phone", "zh", large=None)
    made = page.request.post("/api/v1/notebooks", data={"names": list("ABC")}).json()
    page.goto(f"/records/notebooks/{made['id']}")
    expect(page.locator(".large-offer")).to_be_hidden()
    page.goto("/")
    page.evaluate("new Promise((done) => { addEventListener('scroll', done); scrollTo(0, 300) })")
    page.goto("/play")
    expect(page.get_by_role("button", name="用大字")).to_be_in_viewport()
    page.goto("/learn")
    expect(page.locator(".large-offer")).to_have_count(0)
