"""Counting on a phone, the misses that come again, and how a lesson went."""

from playwright.sync_api import expect

from tests.browser.test_step_in_sight import SMALL
from tests.tutorials.grading.samples import HAND, lesson_file

NAME = {"kind": "name_card", "card": "六", "options": ["十"]}
COUNT = {"kind": "count_hu", "hand": HAND, "practice": {"topic": "count", "level": 2}}


def open_lesson(open_page, *steps, lang="zh", **fields):
    page = open_page("/learn", "phone", lang, viewport=SMALL)
    page.lesson = page.request.post("/api/v1/lessons", data=lesson_file(*steps, **fields)).json()[
        "id"
    ]
    page.goto(f"/learn/lessons/{page.lesson}")
    return page


def press(page, *keys):
    for key in keys:
        page.locator(".number-keys").get_by_role("button", name=key, exact=True).tap()


def go_on(page):
    page.get_by_role("button", name="继续").click()


def test_a_hand_is_counted_on_the_keys_with_the_table_at_hand(open_page, check_page):
    page = open_lesson(open_page, COUNT, rules={"min_hu": 11})
    press(page, "7", "下一格", "1", "下一格")
    page.get_by_role("button", name="胡数表").tap()
    table = page.get_by_role("dialog")
    expect(table).to_contain_text("11 胡得 1 分")
    assert table.evaluate("dialog => dialog.scrollHeight <= dialog.clientHeight")
    table.get_by_label("关闭").tap()
    press(page, "1", "下一格", "下一格", "1", "下一格", "下一格", "1", *["下一格"] * 3)
    expect(page.get_by_label("总胡数")).to_have_value("11")
    page.get_by_role("button", name="确定").tap()
    expect(page.locator(".reply.bad")).to_contain_text(
        "一坎五不是 7 胡。这是主精还没翻倍时的胡数。"
    )
    page.reload()
    expect(page.locator(".sign.good")).to_have_count(8)
    check_page(page)
    press(page, "1", "4")
    page.get_by_role("button", name="确定").tap()
    expect(page.locator(".tally .badge.good")).to_have_text(["14", *"11010100"])


def test_misses_come_again_after_a_reload_and_the_ending_counts_them(open_page, check_page):
    page = open_lesson(open_page, NAME, NAME, COUNT)
    expect(page.locator("#minutes")).to_have_text("约 2 分钟")
    for names in ("六", "十六"):
        for name in names:
            page.locator(".step:not(.solved) .option", has_text=name).click()
            page.locator(".reply.good" if name == "六" else ".reply.bad").wait_for()
        go_on(page)

    def give_up():
        page.locator("[data-kind=count_hu]:not(.solved)").wait_for()
        cards = page.locator(".tally-groups").inner_html()
        press(page, *["下一格"] * page.locator(".entry").count())
        for name in ("确定", "看答案"):
            page.get_by_role("button", name=name).click()
            page.locator(".reply.bad" if name == "确定" else ".solved").wait_for()
        go_on(page)
        return cards

    first_hand = give_up()
    expect(page.locator("#second-try")).to_be_visible()
    page.reload()
    expect(page.locator("#place")).to_have_text("4 / 5")
    page.locator(".option", has_text="六").click()
    go_on(page)
    assert give_up() != first_hand
    expect(page.locator("#results li")).to_have_text(["1一次答对", "1重做答对", "1还要再练"])
    check_page(page)
    page.get_by_role("button", name="错题再做一遍").click()
    expect(page.locator("#place")).to_have_text("4 / 4")
    expect(page.locator(".tally-groups")).to_be_visible()


def test_continue_passes_over_what_was_done_before(open_page):
    page = open_lesson(open_page, {"kind": "text"}, NAME, {"kind": "text"})
    page.request.post(f"/api/v1/lessons/{page.lesson}/steps/s1/answer", data={"answer": "六"})
    page.reload()
    go_on(page)
    expect(page.locator(".step")).to_have_attribute("data-step", "s2")


def test_the_table_is_a_tap_away_wherever_a_hand_is_counted(open_page, won_record):
    page = open_page("/learn", "phone", "zh")
    record = won_record.model_dump(mode="json")
    game = page.request.post("/api/v1/records", data=record).json()["id"]
    pad = {"players": ["甲", "乙", "丙"], "rules": {"min_hu": 13}}
    for path, least in (
        (f"/calculator?hand={HAND}&min_hu=12", 12),
        (f"/calculator/pads/{page.request.post('/api/v1/pads', data=pad).json()['id']}", 13),
        (f"/records/{game}?step=999", 17),
        ("/learn/practice/count-2-1", 17),
    ):
        page.goto(path)
        page.get_by_role("button", name="胡数表").scroll_into_view_if_needed()
        page.get_by_role("button", name="胡数表").tap()
        expect(page.get_by_role("dialog")).to_contain_text(f"{least} 胡得 1 分")
