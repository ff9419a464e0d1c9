import pytest
from playwright.sync_api import expect

from tests.photographs import photograph, saved


def new_deck(open_page, screen, shelf="/teach/decks", **photo):
    page = open_page(shelf, screen)
    page.get_by_role("button", name="Photograph a deck").click()
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_url(f"**{shelf}/*")
    page.wait_for_load_state()
    data = saved(photograph(size=(800, 600), **photo)[0])
    page.set_input_files("#photos", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data})
    page.wait_for_selector("#preview[src]")
    return page


def middle(handle):
    box = handle.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def name(page, face):
    page.locator(f"#names [data-name={face}]").click()
    page.wait_for_selector(f"#names:not([aria-busy]) .present[data-name={face}]")


def test_a_teacher_photographs_names_uses_and_exports_a_deck(open_page, check_page):
    page = new_deck(open_page, "phone", faces=["孔", "化", "花七"])
    expect(page.get_by_role("heading", name="Card 1 of 3")).to_be_visible()
    check_page(page)
    name(page, "孔")
    name(page, "十")
    page.get_by_role("button", name="Previous card").click()
    name(page, "化")
    page.locator("#names [data-name=孔]").click()
    expect(page.get_by_text("already has a photo of 孔")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    page.wait_for_selector("#names:not([aria-busy])")
    name(page, "花七")
    page.get_by_role("button", name="All done").click()
    expect(page.locator("#faces .present b")).to_have_text(["孔", "化", "花七"])
    expect(page.get_by_role("heading", name="3 of 28 faces photographed")).to_be_visible()
    check_page(page)

    deck_id = page.url.rpartition("/")[2]
    page.get_by_role("button", name="Settings").click()
    with page.expect_navigation():
        page.get_by_label("Deck shown").select_option(deck_id)
    assert deck_id in page.locator("html").get_attribute("data-cards")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a file").click()

    other = open_page("/teach/decks", lang="zh")
    other.set_input_files("#deck-file", download.value.path())
    expect(other.locator("#faces .present")).to_have_count(3)
    other.goto("/teach/decks")
    check_page(other)


def test_corners_move_by_mouse_and_keyboard(open_page):
    page = new_deck(open_page, "desktop", "/learn/decks", faces=["孔"])
    handle, before = page.locator(".corner").first, page.locator("#preview").get_attribute("src")
    x, y = middle(handle)
    page.mouse.move(x + 5, y + 5)
    page.mouse.down()
    page.mouse.move(x - 15, y + 15)
    page.mouse.up()
    handle.press("ArrowRight")
    handle.press("Shift+ArrowDown")
    assert middle(handle) == pytest.approx((x - 19, y + 20), abs=0.5)
    expect(page.locator("#preview")).not_to_have_attribute("src", before)
    page.locator("#names [data-name=孔]").click()
    expect(page.get_by_role("heading", name="1 of 28 faces photographed")).to_be_visible()


def test_a_card_that_was_not_found_is_outlined_by_touch(open_page):
    page = new_deck(open_page, "phone", faces=["孔"], table=(250, 250, 250))
    expect(page.get_by_text("No card was found")).to_be_visible()
    handle = page.locator(".corner").first
    x, y = middle(handle)
    # The tap comes first: Chromium swallows one that closely follows a quick drag.
    x, y = x - 40, y + 40
    page.touchscreen.tap(x, y)
    assert middle(handle) == pytest.approx((x, y), abs=1.5)
    touch = page.context.new_cdp_session(page)
    for kind, points in (("Start", [(x, y)]), ("Move", [(x - 30, y + 20)]), ("End", [])):
        fingers = [{"x": across, "y": down} for across, down in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    assert middle(handle) == pytest.approx((x - 30, y + 20), abs=1.5)


def test_a_file_that_is_no_photo_is_refused(open_page):
    page = new_deck(open_page, "desktop", "/learn/decks", faces=["孔"])
    page.get_by_role("button", name="All done").click()
    expect(page.locator("#add")).to_be_focused()
    page.set_input_files("#photos", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"text"})
    expect(page.get_by_text("This is not a JPEG, PNG, WebP or HEIC picture.")).to_be_visible()
    assert "400" in page.errors.pop()
