"""Slow work says so for as long as it lasts. The server is held back until the page has."""

import re
import threading
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.photographs import photograph, saved

SPINNING = re.compile("loading")


@contextmanager
def held(app, ending):
    """Requests whose path ends so wait until the block ends. It gives a list of them."""
    released, answer, asked = threading.Event(), app.wsgi_app, []

    def slowly(environ, start):
        if environ["PATH_INFO"].endswith(ending):
            asked.append(environ["PATH_INFO"])
            released.wait()
        return answer(environ, start)

    app.wsgi_app = slowly
    try:
        yield asked
    finally:
        app.wsgi_app = answer
        released.set()


def new_deck(open_page):
    page = open_page("/teach/decks", "phone")
    page.get_by_role("button", name="Photograph a deck").click()
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_url("**/teach/decks/*")
    page.wait_for_load_state()
    return page


def note(page):
    return page.locator(".toasts .progress")


def test_an_export_is_awaited_until_it_arrives_and_is_asked_for_once(app, open_page, check_page):
    page = open_page("/account", "phone", "zh")
    link = page.locator("#export")
    with page.expect_download() as download, held(app, "/export") as asked:
        link.tap()
        expect(note(page)).to_have_text("正在生成文件…")
        check_page(page)
        link.press("Enter")
        expect(link).not_to_have_attribute("aria-busy", "true")
        expect(note(page)).to_have_count(1)
    assert (download.value.suggested_filename, len(asked)) == ("huapai-my-data.zip", 1)
    expect(note(page)).to_have_count(0)
    expect(link).not_to_have_class(SPINNING)
    assert "ticket" not in page.evaluate("document.cookie")


def test_a_refused_download_says_why(open_page):
    page = new_deck(open_page)
    link = page.locator("a[data-made]")
    assert page.request.delete(link.get_attribute("href")).ok
    link.tap()
    expect(page.locator(".toast.bad")).to_contain_text("There is nothing here")
    expect(note(page)).to_have_count(0)


def test_a_pdf_is_awaited_until_it_arrives(app, open_page):
    page = open_page("/teach/print", "phone")
    button = page.locator("form[action$='scoring-sheet.pdf'] button.primary")
    # Playwright does not look at a page that is navigating, so the page reports on itself.
    press = "button => (button.click(), document.querySelector('.toasts').textContent)"
    with page.expect_download(), held(app, ".pdf"):
        assert button.evaluate(press) == "Making the file…"
    expect(note(page)).to_have_count(0)
    expect(button).not_to_have_class(SPINNING)


def test_signing_up_spins_its_button(app, open_page):
    page = open_page("/account", "phone")
    form = page.locator("[data-call=register]")
    form.locator("[name=name]").fill("老师")
    form.locator("[name=password]").fill("上大人可知礼孔乙己")
    with held(app, "/api/v1/account"):
        form.get_by_role("button").tap()
        expect(form.get_by_role("button")).to_have_class(SPINNING)
        expect(note(page)).to_have_count(0)
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_a_bot_game_says_so_inside_its_dialog(app, open_page):
    page = open_page("/records")
    page.locator("[data-opens=bot-game]").first.click()
    for choice in page.locator("#bot-game [name=bots]").all():
        choice.select_option("random")
    with held(app, "/bot-games"):
        page.locator("#bot-game button.primary").click()
        expect(page.locator("#bot-game .progress")).to_have_text("The bots are playing…")
    page.wait_for_url("**/records/*")


def test_photos_are_counted_and_so_are_their_bytes(app, open_page):
    page = new_deck(open_page)
    photo = saved(photograph(size=(800, 600), faces=["孔"])[0])
    files = [
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": each}
        for each in (photo + bytes(2**20 - len(photo)), photo)
    ]
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    link = {"offline": False, "latency": 0, "downloadThroughput": -1}
    with held(app, "/photos"):
        network.send("Network.emulateNetworkConditions", link | {"uploadThroughput": 10_000})
        page.set_input_files("#photos", files)
        expect(note(page)).to_have_text(re.compile(r"Sending: 0\.\d of 1\.0 MB"))
        network.send("Network.emulateNetworkConditions", link | {"uploadThroughput": -1})
        expect(note(page)).to_have_text("Looking for cards in photo 1 of 2…")
    expect(page.locator("#cutter")).to_be_visible()
    with held(app, "/photos"):
        page.get_by_role("button", name="All done").click()
        expect(note(page)).to_have_text("Looking for cards in photo 2 of 2…")
    expect(note(page)).to_have_count(0)
