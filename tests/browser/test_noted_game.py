from playwright.sync_api import expect

from tests.noting import noted
from tests.reviewing import careless_game


def test_a_noted_game_is_watched_and_reviewed_on_a_phone(open_page, check_page):
    whole = careless_game()
    data, winner = noted(whole, (0,), passes=(), groups=False), whole.events[-1].seat
    data["events"][-1]["counted"] = 99
    page = open_page("/", "phone", "en")
    page.set_default_timeout(180_000)
    page.goto(f"/records/{page.request.post('/api/v1/records', data=data).json()['id']}?step=12")
    expect(page.locator(".seat.near")).to_have_attribute("data-seat", "0")
    expect(page.locator(".hand.backs")).to_have_count(2)
    page.get_by_role("button", name="Play on from here").click()
    expect(page.get_by_text("we do not make cards up")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("End")
    expect(page.locator(".win-remark")).to_contain_text("Unchecked")
    expect(page.locator(".win-remark")).to_contain_text("counted 99")
    check_page(page)

    page.goto(f"{page.url.partition('?')[0]}?review={winner}")
    page.locator(".not-reviewed button").click()
    expect(page.locator(".scoreline")).to_be_visible()
    expect(page.locator(".standings").get_by_text("Hand not noted")).to_have_count(2)
    expect(page.locator(".review-note")).to_contain_text("Not reviewed")
    check_page(page)
