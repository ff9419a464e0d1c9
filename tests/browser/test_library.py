import json

import pytest
from playwright.sync_api import expect

from replay_web.app import JOB_KINDS
from replay_web.platform.jobs.worker import Worker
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


def test_an_import_shows_its_progress_after_a_reload_and_on_another_device(
    app, open_page, check_page, jobs_paused, monkeypatch
):
    page = open_page("/records", "phone")
    archive = zipped({f"{n}.json": encoded(game(title=str(n))) for n in range(3)})
    with jobs_paused, monkeypatch.context() as patch:
        drop(page, {"a.zip": archive})
        expect(page.locator("#importing")).to_contain_text("Importing: 0 of 3")
        patch.setattr("replay_web.platform.jobs.kinds.TURN_SECONDS", -1)
        Worker(app.extensions["database"], JOB_KINDS).run_next()
        page.reload()
        expect(page.locator("#importing")).to_contain_text("Importing: 1 of 3")
        check_page(page)
        other = open_page("/records", lang="zh", storage_state=page.context.storage_state())
        expect(other.locator("#importing")).to_contain_text("正在导入：1 / 3")
        other.close()
        page.route("**/api/v1/imports", lambda route: route.fulfill(body="a proxy's page"), times=1)
        expect(page.locator("#importing")).to_contain_text("The server cannot be reached")
    report = page.get_by_role("status").filter(has_text="Added: 3. Already in the library: 0.")
    report.get_by_role("button", name="Close").tap()
    expect(page.locator(".games li")).to_have_count(3)
    assert page.request.get("/api/v1/imports").json()["total"] == 0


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
    page.get_by_role("button", name="Picture", exact=True).click()
    expect(page.get_by_text("Right-click the picture")).to_be_visible()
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
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.get_by_label("Order of games")).to_be_hidden()
    page.get_by_role("button", name="Filter").click()
    page.get_by_label("Order of games").select_option("hu")
    expect(page.locator(".game-seal b")).to_have_text(["80", "23"])
    expect(page.get_by_label("Order of games")).to_be_visible()


@pytest.mark.parametrize(("screen", "lang"), [("phone", "zh"), ("desktop", "en")])
def test_the_rule_book(open_page, check_page, screen, lang):
    page = open_page("/rules", screen, lang)
    expect(page.locator('[data-example="winning"] .score-total b')).to_have_text("18 胡")
    check_page(page)
    page.locator(".example a").first.click()
    expect(page.locator(".score-total b")).to_have_text("18 胡")
