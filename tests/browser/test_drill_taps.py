"""Double taps, held keys and Back, in the drills and in practice."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from replay_web.learn.trainer.models import DrillRound
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import new_session
from tests.browser.test_trainer import ASKING, answer
from tests.drill_answers import open_question, option
from tutorials.practice import exercise

#: Holds the page's 0.3 s of settling until `settle()`, so that a slow machine still taps within it.
HOLD_SETTLING = """
const later = setTimeout, held = [];
window.setTimeout = (work, ms) => (ms === 300 ? -held.push(work) : later(work, ms));
window.settle = () => held.splice(0).forEach((work) => work());
"""
SCREENS = ["phone", "desktop"]


def open_held(open_page, path, screen):
    page = open_page("/learn/cards/上", screen)
    page.add_init_script(HOLD_SETTLING)
    page.goto(path)
    return page


def tap(page, screen, point):
    (page.touchscreen.tap if screen == "phone" else page.mouse.click)(*point)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def settle(page):
    page.wait_for_selector(".settling")
    page.evaluate("settle()")


def asked(app, page):
    """How many answers the server has, once any that were sent have had time to arrive."""
    page.wait_for_timeout(450)
    with new_session(app.extensions["database"]) as session:
        return session.scalars(select(DrillRound.asked)).one()


@pytest.mark.parametrize("screen", SCREENS)
def test_a_second_tap_answers_nothing_unseen(app, open_page, screen):
    page = open_held(open_page, "/learn/drills/sprint", screen)
    page.get_by_role("button", name="Start the clock").click()
    settle(page)
    page.wait_for_timeout(450)
    point = middle(page.locator(".option").nth(option(open_question(app))))
    tap(page, screen, point)
    tap(page, screen, point)
    page.wait_for_selector(".settling .options")
    assert asked(app, page) == 1
    # Too late for a double tap, but just as the next card appears.
    tap(page, screen, point)
    assert asked(app, page) == 1

    settle(page)
    tap(page, screen, middle(page.locator(".option").nth(option(open_question(app), right=False))))
    onward = middle(page.get_by_role("button", name="Continue"))
    assert asked(app, page) == 2
    tap(page, screen, onward)
    page.wait_for_timeout(450)
    expect(page.locator(".miss")).to_be_visible()


def test_a_held_key_answers_one_card(app, open_page):
    page = open_page("/learn/drills/tip")
    for number, key in enumerate(("digit", "Enter", "Space"), 1):
        page.wait_for_selector(ASKING)
        right = option(open_question(app))
        page.locator(".option").nth(right).focus()
        key = str(right + 1) if key == "digit" else key
        for _ in range(15):
            page.keyboard.down(key)
            page.wait_for_timeout(100)
        page.keyboard.up(key)
        assert asked(app, page) == number


def test_a_second_press_of_a_key_answers_nothing_unseen(app, open_page):
    page = open_held(open_page, "/learn/drills/tip", "desktop")
    settle(page)
    key = str(option(open_question(app)) + 1)
    page.keyboard.press(key)
    page.wait_for_selector(".settling .options")
    page.keyboard.press(key)
    assert asked(app, page) == 1


def test_back_brings_the_result_of_a_drill(app, open_page):
    page = open_page("/learn/drills/tip", "phone")
    answer(page, app, right=False)
    page.wait_for_selector(".miss")
    page.goto("/learn/drills/due")
    answer(page, app, right=False)
    page.get_by_role("button", name="Continue").tap()
    result = page.get_by_role("heading", name="0 of 1 right")
    page.locator(".missed a").tap()
    page.wait_for_url("**/learn/cards/*")
    page.go_back()
    expect(result).to_be_visible()
    page.reload()
    expect(result).to_be_visible()

    # The next person on this phone gets a round of their own.
    page.context.clear_cookies()
    page.reload()
    expect(page.locator("#tally")).to_have_text("0 / 9")
    assert "404" in page.errors.pop()


def test_a_second_device_counts_today_in_its_own_zone(app, open_page, monkeypatch):
    moment = now().replace(hour=12)
    monkeypatch.setattr("replay_web.learn.trainer.card_memory.now", lambda: moment)
    page = open_page("/learn/drills/tip", timezone_id="Asia/Shanghai")
    answer(page, app)
    expect(page.locator("#tally")).to_have_text("1 / 12")
    # The next morning in China, while it is still that evening in London.
    moment += timedelta(hours=11)
    page.context.add_cookies([{"name": "utc_offset", "value": "0", "url": page.url[:-17]}])
    page.goto("/learn/drills")
    expect(page.get_by_role("link", name="Go over 1 card due today")).to_be_visible()


@pytest.mark.parametrize("screen", SCREENS)
def test_practice_takes_no_stray_tap_and_back_keeps_the_answer(open_page, screen):
    page = open_held(open_page, "/learn/practice/round-1-1", screen)
    ((right,),) = exercise("round", 1, 1).answers()
    page.locator(".option").nth(right).scroll_into_view_if_needed()
    point = middle(page.locator(".option").nth(right))
    tap(page, screen, point)
    page.wait_for_timeout(450)
    assert page.request.get("/api/v1/practice").json()["levels"] == []

    settle(page)
    tap(page, screen, point)
    onward = page.get_by_role("button", name="Continue")
    point = middle(onward)
    page.wait_for_timeout(450)
    tap(page, screen, point)
    page.wait_for_timeout(450)
    assert page.url.endswith("round-1-1")

    settle(page)
    with page.expect_navigation():
        onward.dblclick()
    page.go_back()
    expect(page.locator(".reply.good")).to_be_visible()
    expect(onward).to_be_visible()
    assert page.request.get("/api/v1/practice").json()["levels"][0]["tried"] == 1
