"""The placement check and the crib, on a small phone."""

import pytest
from playwright.sync_api import expect

SMALL = {"width": 390, "height": 720}


def test_a_check_that_is_stopped_early_skips_what_was_right_even_after_a_lost_reply(open_page):
    page = open_page("/learn", "phone", "zh", viewport=SMALL)
    page.get_by_role("link", name="摸个底").click()
    for step, name in (("card-1", "礼"), ("card-2", "知"), ("card-3", "二")):
        page.locator(f"[data-step={step}] .option", has_text=name).click()
    page.get_by_role("button", name="不知道").click()
    expect(page.locator("#place")).to_have_text("5 / 13")

    page.route("**/api/v1/placement*", lambda route: route.abort())
    page.get_by_role("button", name="就测到这里").click()
    page.locator(".toast").wait_for()
    page.unroute("**/api/v1/placement*")
    page.errors.clear()
    page.get_by_role("button", name="看结果").click()
    expect(page.locator("#result")).to_contain_text("13 题答对 2 题")
    expect(page.locator("#result")).to_contain_text("可以跳过 1 课")
    page.get_by_role("button", name="看看从哪里学起").click()
    expect(page.locator(".stop.known b")).to_have_text(["认牌：上大人、可知礼"])


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize(
    ("width", "height", "large"), [(320, 640, "on"), (390, 720, "off"), (1280, 800, "off")]
)
def test_a_question_is_on_the_screen_with_all_its_options(open_page, lang, width, height, large):
    screen = {"width": width, "height": height}
    page = open_page("/learn/placement", "desktop", lang, large, viewport=screen)
    for number in range(1, 14):
        expect(page.locator("#place")).to_have_text(f"{number} / 13")
        question, buttons = (page.locator(each).bounding_box() for each in ("#question", "#asking"))
        assert question["y"] > -1, number
        assert question["y"] + question["height"] < buttons["y"] + 1, number
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.locator("#unknown").press("Enter")


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_crib_is_one_screen(open_page, lang):
    page = open_page("/learn/crib", "phone", lang, viewport=SMALL)
    box = page.locator(".crib").bounding_box()
    assert box["y"] + box["height"] <= SMALL["height"]
