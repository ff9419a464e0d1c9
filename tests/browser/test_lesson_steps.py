"""Lessons with a slip of the finger, a wrong answer, a lost connection or lessons skipped."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_lessons import give, task_at

API = "/api/v1/lessons"


def done(page, lesson):
    steps = page.request.get(f"{API}/{lesson}/progress").json()["steps"]
    return [step["id"] for step in steps if step["done"]]


def tap_cards(page, faces, within=".tray"):
    for face in faces:
        page.locator(f"{within} [data-face={face}]:not(.taken)").first.click()


def faces_in(locator):
    return "".join(locator.evaluate_all("cards => cards.map((card) => card.dataset.face)"))


def forgive_being_offline(page):
    page.errors[:] = [error for error in page.errors if "net::ERR" not in error]


@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_a_double_tap_skips_no_step_and_no_worked_answer(open_page, screen):
    page = open_page("/learn/lessons/cards", screen)
    browser, onward = page.context.new_cdp_session(page), page.locator(".step-actions .primary")

    def tap(point, count, at):
        if screen == "phone":
            for kind, touches in (("touchStart", [point]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": touches, "timestamp": at}
                browser.send("Input.dispatchTouchEvent", event)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": count, "timestamp": at}
                browser.send("Input.dispatchMouseEvent", event | point)

    def double_tap(button, shows):
        """The second tap is dated 0.25 s after the first, and lands on the button that followed."""
        button.click(trial=True)
        page.wait_for_timeout(450)
        box, at = button.bounding_box(), page.evaluate("Date.now() / 1000")
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        tap(point, 1, at)
        page.locator(shows).wait_for()
        tap(point, 2, at + 0.25)
        page.wait_for_timeout(500)
        assert page.locator(shows).is_visible()

    double_tap(onward, "[data-step=first-three]")
    double_tap(page.get_by_label("Skip this step"), "[data-step=name-da]")
    assert done(page, "cards") == ["story"]
    page.goto("/learn/lessons/hu-in-hand?step=jing-kan")
    page.get_by_label("One more").click(click_count=6)
    double_tap(onward, "[data-step=jing-kan] .worked")
    double_tap(onward, "[data-step=tong-fan]")
    page.get_by_role("button", name="Hint").click()
    double_tap(page.get_by_role("button", name="See answer"), "[data-step=tong-fan] .worked")


def test_the_extra_for_black_dui_has_a_box(open_page):
    page = open_page("/learn/lessons/hu-on-table?step=three-black", "phone", "zh")
    for number, hu in enumerate("001", 1):
        page.get_by_label(f"第 {number} 组的胡数").fill(hu)
    page.get_by_label("黑字对另加").fill("0")
    page.get_by_role("button", name="确定").click()
    expect(page.locator(".reply.bad")).to_contain_text("三个黑字对合起来另加 1 胡")
    page.get_by_label("黑字对另加").fill("1")
    page.reload()
    expect(page.get_by_label("总胡数")).to_have_value("2")
    page.get_by_role("button", name="确定").click()
    expect(page.locator(".tally .badge.good")).to_have_text(["0", "0", "1", "1"])


def test_tapping_the_card_that_a_reply_asks_for_replaces_the_one_that_it_blames(open_page):
    page = open_page("/learn/lessons/sentences?step=red", "phone", "zh")
    picked = page.locator(".tray [aria-pressed=true]")
    give(page, task_at("sentences", "red"), "上大孔")
    expect(page.locator(".reply.bad")).to_contain_text("要的是“人”，你拿的是“孔”")
    tap_cards(page, "人")
    assert faces_in(picked) == "人上大"
    tap_cards(page, "孔")
    page.reload()
    tap_cards(page, "千人")
    assert faces_in(picked) == "人上大"

    page.goto("/learn/lessons/triples?step=sort")
    give(page, task_at("triples", "sort"), ["上大孔", "人孔孔", "七土"])
    expect(page.locator(".reply.bad")).to_contain_text("要的是“人”，你拿的是“孔”")
    tap_cards(page, "孔人", ".made")
    tap_cards(page, "人孔")
    assert faces_in(page.locator(".made .card")) == "上大人孔孔孔七土"


def test_cards_placed_offline_reach_the_server_and_survive_a_reload(open_page):
    page = open_page("/learn/lessons/round?step=whole", "phone")
    step = f"{API}/round/steps/whole"
    page.locator(".tray").wait_for()
    page.context.set_offline(True)
    tap_cards(page, "上大人")
    expect(page.locator(".toast")).to_contain_text("Your work is kept")
    with page.expect_response(lambda answer: answer.request.method == "PUT"):
        page.context.set_offline(False)
    assert page.request.get(step).json()["saved"]["draft"] == [list("上大人")]

    # The browser takes itself to be online, and saving still fails after a reload.
    page.route("**/steps/*", lambda r: r.abort() if r.request.method == "PUT" else r.continue_())
    tap_cards(page, "可知")
    page.reload()
    expect(page.locator(".made .card")).to_have_count(5)
    with page.expect_response(lambda answer: answer.request.method == "PUT"):
        page.unroute("**/steps/*")
    assert page.request.get(step).json()["saved"]["draft"] == [list("上大人"), list("可知")]
    forgive_being_offline(page)


def test_a_step_read_offline_is_saved_and_only_for_its_reader(open_page):
    page = open_page("/learn/lessons/cards", "phone")

    def read_offline(step_id):
        page.locator(f"[data-step={step_id}]").wait_for()
        page.context.set_offline(True)
        page.get_by_role("button", name="Continue").click()
        expect(page.locator("#stage")).to_contain_text("cannot be reached")

    read_offline("story")
    page.context.set_offline(False)
    read_offline("first-three")
    page.goto("about:blank")
    page.context.set_offline(False)
    assert done(page, "cards") == ["story"]

    cookies = page.context.cookies()
    page.context.clear_cookies()
    page.goto("/learn/lessons/cards")
    page.locator("[data-step=story]").wait_for()
    assert done(page, "cards") == []

    page.context.add_cookies(cookies)
    page.goto("/learn")
    expect(page.locator("[href='/learn/lessons/cards'] .stop-count")).to_have_text("2 / 10")
    forgive_being_offline(page)


def test_the_last_lesson_alone_does_not_finish_the_course(open_page):
    page = open_page("/learn/lessons/first-game?step=win", "phone", "zh")
    page.get_by_role("button", name="提示").click()
    page.locator(".hint").wait_for()
    expect(page.get_by_role("button", name="放弃")).to_have_count(0)
    page.get_by_label("跳过这一步").click()
    expect(page.locator("#ending h2:visible")).to_have_text("还有几步没做完")
    ending = page.locator("[data-when=finished]")
    expect(ending.locator("h2")).to_have_text("这一课学完了")
    expect(ending).to_contain_text("还有 22 课没学完")
    expect(ending.locator("#onward")).to_have_attribute("href", "/learn/lessons/first-win")
