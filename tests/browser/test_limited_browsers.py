"""Browsers that are too old, that cannot download, or that have no clipboard."""

import pytest
from playwright.sync_api import expect

WECHAT = (
    "Mozilla/5.0 (Linux; Android 10; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 "
    "Chrome/107.0.5304.141 Mobile Safari/537.36 MicroMessenger/8.0.35"
)


def export_link(page):
    made = page.request.post("/api/v1/pads", data={"players": ["Ann", "Bo", "Chen"]}).json()
    page.goto(f"/calculator/pads/{made['id']}")
    return page.get_by_role("link", name="Export as CSV")


def test_an_older_browser_is_told_so_in_both_languages_though_no_module_runs(open_page):
    page = open_page("/", "phone")
    expect(page.locator(".too-old")).to_have_count(0)
    page.add_init_script("delete AbortSignal.prototype.throwIfAborted")
    page.route("**/page.js", lambda route: route.fulfill(content_type="text/javascript", body="@"))
    page.reload()
    expect(page.get_by_text("这个浏览器太旧了")).to_be_in_viewport()
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport()
    assert page.errors and all("token" in error for error in page.errors), page.errors
    page.errors.clear()


def test_wechat_is_told_how_to_download_and_may_still_try(open_page, check_page):
    page = open_page("/teach/print", "phone", user_agent=WECHAT)
    page.get_by_role("button", name="Download the PDF").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text("Open in browser")
    expect(page.locator(".progress")).to_have_count(0)
    check_page(page)

    export_link(page).tap()
    expect(page.get_by_role("dialog").get_by_label("Link")).to_have_value(page.url)
    with page.expect_download() as download:
        page.get_by_role("button", name="Try here anyway").click()
    assert download.value.suggested_filename.endswith(".csv")


def test_wechat_is_told_how_to_keep_the_crib_that_it_cannot_print(open_page):
    page = open_page("/learn/crib", "phone", user_agent=WECHAT)
    page.get_by_role("button", name="Print").tap()
    expect(page.locator(".toast")).to_contain_text("Take a screenshot")


def test_on_plain_http_a_download_says_what_to_do_about_the_warning(open_page):
    page = open_page("/")
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    with page.expect_download():
        export_link(page).click()
    expect(page.locator(".toast")).to_contain_text("choose “Keep”")


@pytest.mark.parametrize(
    ("script", "said"),
    [("", "Link copied."), ("document.execCommand = () => false", "Press and hold the link")],
)
def test_without_a_clipboard_a_link_is_copied_the_old_way_or_by_hand(open_page, script, said):
    page = open_page("/", "phone")
    page.add_init_script(f"delete Navigator.prototype.clipboard; {script}")
    made = page.request.post("/api/v1/tables", data={"seats": ["human"] * 3}).json()
    page.goto(f"/play/{made['id']}")
    page.get_by_role("button", name="Copy").tap()
    expect(page.locator(".toast")).to_contain_text(said)
