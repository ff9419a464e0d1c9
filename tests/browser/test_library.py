import json

import pytest
from playwright.sync_api import expect

from tests.games import broken, encoded, game, zipped

_DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) {
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  }
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def drop(page, files):
    page.wait_for_load_state()
    page.evaluate(_DROP, [[name, list(content)] for name, content in files.items()])


def test_dropped_files_are_reported_and_a_broken_one_opens_read_only(open_page, check_page):
    page = open_page("/records", "phone")
    check_page(page)
    archive = zipped({"1.json": encoded(game()), "2.json": b"{"})
    drop(page, {"a.zip": archive, "b.json": encoded(game()), "c.json": encoded(broken())})
    report = page.get_by_role("dialog")
    expect(report).to_contain_text("Added: 2. Already in the library: 1. Refused: 1.")
    check_page(page)
    report.get_by_role("link", name="Watch it up to there").click()
    expect(page.locator(".viewer-banner")).to_contain_text("Event 6, by the last player")
    expect(page.locator(".step-count")).to_have_text("0/5")
    expect(page.get_by_role("button", name="Write a note")).to_have_count(0)
    check_page(page)
    page.goto("/records")
    check_page(page)


def test_rename_share_download_and_delete(open_page, check_page):
    page = open_page("/records")
    drop(page, {"1.json": encoded(game(title="茶馆")), "2.json": encoded(game(2))})
    page.get_by_role("status").get_by_role("button", name="Close").click()
    page.get_by_role("searchbox").fill("茶")
    page.keyboard.press("Enter")
    row = page.locator(".games li:visible")
    expect(row).to_have_count(1)
    page.wait_for_load_state()

    def choose(label):
        row.get_by_role("button").click()
        page.get_by_role("dialog").get_by_text(label).click()

    choose("Rename")
    page.get_by_role("dialog").get_by_role("textbox").fill("<b>决赛</b>")
    page.keyboard.press("Enter")
    expect(row).to_contain_text("<b>决赛</b>")
    with page.expect_download() as download:
        choose("Download the record")
    assert json.loads(download.value.path().read_bytes()) == game(title="<b>决赛</b>")
    page.get_by_role("button", name="Score picture").click()
    expect(page.get_by_text("Press and hold the picture")).to_be_visible()
    page.keyboard.press("Escape")

    choose("Share this game")
    page.get_by_role("button", name="Share by link").click()
    friend = open_page(page.get_by_label("Link", exact=True).input_value())
    expect(friend.locator("h1")).to_have_text("<b>决赛</b>")
    check_page(page)
    page.get_by_role("button", name="Stop sharing").click()
    expect(page.get_by_text("Only you can open this game.")).to_be_visible()
    assert friend.request.get(friend.url).status == 404
    page.keyboard.press("Escape")

    choose("Delete")
    expect(row).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(row).to_have_count(1)
    page.goto("/records")
    page.get_by_label("Order of games").select_option("hu")
    expect(page.locator(".game-seal b")).to_have_text(["80", "23"])


@pytest.mark.parametrize(("screen", "lang"), [("phone", "zh"), ("desktop", "en")])
def test_the_rule_book(open_page, check_page, screen, lang):
    page = open_page("/rules", screen, lang)
    expect(page.locator('[data-example="winning"] .score-total b')).to_have_text("18 胡")
    check_page(page)
    page.locator(".example a").first.click()
    expect(page.locator(".score-total b")).to_have_text("18 胡")
