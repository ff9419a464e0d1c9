import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(("screen", "lang"), [("phone", "zh"), ("desktop", "en")])
def test_home_and_error_pages_are_accessible(open_page, check_page, screen, lang):
    page = open_page("/", screen, lang)
    check_page(page)
    page.goto("/nowhere")
    assert "404" in page.errors.pop()
    check_page(page)


def test_settings_and_language_are_remembered(open_page):
    page = open_page("/")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Dark").check()
    page.get_by_label("Show a printed character").check()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="中文").click()
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 27, 24)")
    aid = page.locator(".card").first.evaluate("card => getComputedStyle(card, '::after').content")
    assert "shàng" in aid


def test_going_offline_is_announced(open_page):
    page = open_page("/")
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    expect(page.get_by_text("You are offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("You are offline")).to_be_hidden()
