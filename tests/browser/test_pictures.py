"""The picture button on each screen, and the ways to send its picture."""

import re

from playwright.sync_api import expect

from recorder.game.records import write_record
from replay_web.games.table import new_tables
from tests.pictures import content
from tests.replay_web.games.table.players import deal_with
from tests.reviewing import careless_game

WINNING = "上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 孔 乙 己 五 花五 别杠 二 四 六 六 六"
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => (window.shared = [file.name, file.type, file.size]);
"""


def seal(page, tab=None):
    """Opens the dialog, or in it a tab, and tells by its seal which picture has loaded."""
    (page.get_by_role("button", name=tab) if tab else page.locator(".picture-button").last).click()
    image = page.locator(".picture-stage img")
    expect(image).to_have_js_property("naturalWidth", 1080, timeout=60_000)
    return content(image.get_attribute("src"))["seal"]


def test_a_hand_is_sent_by_the_share_sheet_or_saved(open_page, check_page):
    page = open_page(f"/calculator?hand={WINNING}", "phone")
    page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    page.locator(".score-total").wait_for()
    assert seal(page) == "和"
    check_page(page)
    expect(page.get_by_text("Press and hold the picture")).to_be_in_viewport()
    page.get_by_role("button", name="Send it").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save").click()
    saved = [download.value.suggested_filename, "image/png", download.value.path().stat().st_size]
    assert page.evaluate("shared") == saved
    assert saved[0] == "This hand wins 19 胡 · 1 point.png"

    page.goto(f"/calculator?hand={WINNING.replace('四', '土')}&threw=花五")
    page.locator(".judged .verdict").wait_for(timeout=60_000)
    expect(page).to_have_title("Which would you throw? · Huapai")
    expect(page.locator(".picture-button:visible")).to_have_count(1)
    assert [seal(page), seal(page, "Which to throw?"), seal(page, "The count")] == [*"评问算"]
    page.keyboard.press("Escape")
    page.locator("#threw").click()
    page.get_by_role("button", name="I have not thrown yet").click()
    expect(page.locator(".judged .verdict")).to_have_count(0)
    assert seal(page) == "问"


def test_in_wechat_a_pads_picture_is_only_pressed_and_a_lost_reply_is_tried_again(open_page):
    page = open_page("/", "phone", "zh", user_agent="Mozilla/5.0 MicroMessenger/8.0.40")
    sheet = {"players": ["甲", "乙", "丙"], "games": [{"winner": 1, "hu": 22}]}
    page.goto("/calculator/pads/" + page.request.post("/api/v1/pads", data=sheet).json()["id"])
    page.route("**/huapai.png*", lambda route: route.abort(), times=1)
    page.locator(".picture-button").click()
    assert seal(page, "再试一次") == "分"
    page.errors.clear()
    expect(page.locator(".picture-foot")).to_have_text("长按图片，选“发送给朋友”或“保存图片”。")


def test_a_replay_offers_what_it_shows_and_the_ending_only_once_reached(open_page):
    page = open_page("/")
    json = {"Content-Type": "application/json"}
    stored = page.request.post("/api/v1/records", data=write_record(careless_game()), headers=json)
    page.goto(f"/records/{stored.json()['id']}?seat=0&step=4")
    assert seal(page) == "问"
    expect(page.locator(".picture-dialog .segments")).to_have_count(0)
    page.keyboard.press("Escape")
    page.keyboard.press("End")
    assert seal(page) == "和"
    page.goto(f"/records/{stored.json()['id']}?review=0")
    page.locator(".scoreline").wait_for(timeout=180_000)
    expect(page.locator(".verdict .picture-button")).to_be_in_viewport()
    assert [seal(page), seal(page, "Which to throw?")] == [*"评问"]


def test_a_win_at_the_table_and_its_scores(open_page, monkeypatch):
    monkeypatch.setattr(new_tables, "_deal", lambda *_, **__: deal_with(WINNING))
    page = open_page("/play", "phone")
    page.get_by_role("button", name="Deal the cards").click()
    page.locator("[data-action=win]").click()
    assert [seal(page), seal(page, "The scores")] == [*"和分"]
    page.get_by_role("button", name="Put my name on it").click()
    page.get_by_role("textbox").fill("老张")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="The ending").click()
    expect(page.locator(".picture-stage img")).to_have_attribute("alt", re.compile("老张 wins"))
    expect(page.get_by_role("button", name="Put my name on it")).to_have_count(0)
