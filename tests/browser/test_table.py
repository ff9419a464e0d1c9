"""Whole games at the table's page, by mouse, touch and keyboard, alone and among three."""

import re
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from playwright.sync_api import expect
from sqlalchemy.orm.exc import StaleDataError

from recorder.bots import load_bot
from recorder.game.records import read_record
from recorder.game.replay import verify
from recorder.game.view import view
from replay_web.games.table import new_tables, timing
from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.models import Table
from replay_web.platform.storage.database import new_session
from schemas.events import Discard, MakeMeld
from tests.browser.rules import choose_rules
from tests.replay_web.games.table.players import deal_with

WINNING = "上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 孔 乙 己 五 花五 别杠 二 四 六 六 六"
SIDEWAYS = {"width": 844, "height": 390}


@pytest.fixture
def fix_deal(monkeypatch):
    return lambda deal: monkeypatch.setattr(new_tables, "_deal", lambda *_, **__: deal)


def api(page):
    return page.request.get("/api/v1/tables/" + page.url.rpartition("/")[2]).json()


def cards(page, face=None):
    return page.locator(".held .card" + (f'[data-face="{face}"]' if face else ""))


def tip(card):
    box = card.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["width"] * 0.4


def slot(page, number):
    box = page.locator(".slot").nth(number - 1).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] - 5


def by_mouse(page, face):
    page.mouse.click(*tip(cards(page, face).first), button="right")


def touch(page, *points, seconds):
    """A finger that goes through these points, with the times stated in its events."""
    session = page.context.new_cdp_session(page)
    start = page.evaluate("Date.now()") / 1000
    steps = [("touchStart", points[0]), *(("touchMove", p) for p in points[1:]), ("touchEnd", None)]
    for number, (kind, point) in enumerate(steps):
        event = {"type": kind, "touchPoints": [{"x": point[0], "y": point[1]}] if point else []}
        timestamp = start + seconds * number / len(steps)
        session.send("Input.dispatchTouchEvent", event | {"timestamp": timestamp})
    session.detach()


def by_touch(page, face):
    card = cards(page, face).first
    x, y = tip(card)
    if cards(page).count() % 2 or face in "上大人可知礼":
        top = page.locator(".held").bounding_box()["y"]
        touch(page, (x, y), (x, y - 30), (x + 4, top - 40), seconds=0.1)
    else:
        page.touchscreen.tap(x, y)
        expect(card).to_have_attribute("aria-pressed", "true")
        page.touchscreen.tap(x, y)


def dumped(actions):
    return [action.model_dump(mode="json") for action in actions]


def play_to_the_end(app, pages, discard):
    """Each seat's page makes the moves that the greedy bot would."""
    table_id = next(iter(pages.values())).url.rpartition("/")[2]
    watched = next(iter(pages.values()))
    while not api(watched)["record"]:
        with new_session(app.extensions["database"]) as session, suppress(StaleDataError):
            state = None
            state = LiveGame(session, session.get(Table, table_id)).state
        # Only the seat that the rules ask next, so that no answer is overtaken on its way.
        if state is None or (seat := state.actor) not in pages:
            continue
        page, seen = pages[seat], api(pages[seat])
        if not seen["actions"] or seen["actions"] != dumped(view(state, seat).actions):
            continue
        action = load_bot("greedy")(view(state, seat), Random(0))
        expect(page.locator(".choices")).to_have_attribute("data-version", str(seen["version"]))
        with page.expect_response("**/actions*") as answer:
            make(page, action, seen["actions"], discard)
        assert answer.value.status == 200
        if isinstance(action, Discard):
            assert answer.value.request.post_data_json["action"]["card"] == action.card


def make(page, action, actions, discard):
    if isinstance(action, Discard):
        expect(cards(page).first).to_be_visible()
        return discard(page, action.card)
    page.locator(f'[data-action="{action.type}"]').click()
    same = [each.get("cards") for each in actions if each["type"] == action.type]
    if isinstance(action, MakeMeld) and len(same) > 1:
        page.locator(".option").nth(same.index(list(action.cards))).click()
    return None


def check_ending(page, review):
    """The annotated 胡 is shown, the record verifies, and it opens in review."""
    seen = api(page)
    record = read_record(page.request.get(f"/api/v1/records/{seen['record']}").body())
    assert verify(record) is None and record.events[-1].type == "win"
    assert not any(getattr(event, "auto", None) for event in record.events)
    expect(page.locator(".ending [data-hu]")).to_have_attribute(
        "data-hu", str(record.events[-1].hu)
    )
    page.get_by_role("link", name=review).click()
    page.wait_for_url(f"**/records/{seen['record']}?*")
    expect(page.get_by_role("tab", selected=True)).to_have_text(re.compile("Coach|教练"))
    return record


def test_a_whole_game_by_mouse(app, open_page, check_page, fix_deal):
    fix_deal(deal_with("孔", seed=6))
    page = open_page("/")
    page.get_by_role("button", name="Play against bots").click()
    card = cards(page, "孔")
    page.mouse.move(*tip(card))
    expect(card).to_have_css("box-shadow", "rgb(211, 67, 60) 0px 0px 0px 2px")
    page.mouse.down()
    page.mouse.move(*slot(page, 9), steps=3)
    with page.expect_response("**/seat*"):
        page.mouse.up()
    page.reload()
    expect(card).to_have_attribute("aria-label", "孔, pile 9")
    check_page(page)
    play_to_the_end(app, {0: page}, by_mouse)
    expect(page.get_by_role("button", name="Next game")).to_be_visible()
    check_page(page)
    check_ending(page, "Review the game")


def test_a_whole_game_by_touch(app, open_page, check_page):
    page = open_page("/play", "phone", "zh")
    choose_rules(page, "common")
    page.get_by_text("局数与计分").click()
    page.get_by_label("种子").fill("11")
    check_page(page)
    page.get_by_role("button", name="发牌").tap()
    card = cards(page).first
    face, (x, y) = card.get_attribute("data-face"), tip(card)
    touch(page, (x, y), (x + 30, y), slot(page, 9), seconds=0.6)
    expect(card).to_have_attribute("aria-label", f"{face}，第 9 堆")
    check_page(page)
    upright = page.viewport_size
    page.set_viewport_size(SIDEWAYS)
    check_page(page)
    for part in (cards(page).first, page.locator(".choices"), page.locator(".kit")):
        expect(part).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(upright)
    play_to_the_end(app, {0: page}, by_touch)
    table = page.url
    page.get_by_role("button", name="下一局").tap()
    expect(page.locator(".standing")).to_contain_text("第 2 局")
    page.goto(table)
    assert check_ending(page, "复盘").rules.win_on_discard


def test_a_whole_game_in_three_browsers(app, open_page, check_page, fix_deal, monkeypatch):
    fix_deal(deal_with(seed=6))
    monkeypatch.setattr(timing, "CLAIM_PAUSE", timedelta(seconds=0.1))
    host = open_page("/play")
    host.get_by_label("With friends").check()
    host.get_by_label("Your name at the table").fill("East")
    host.locator("[name=friend_timers]").uncheck()
    host.get_by_role("button", name="Open the table").click()
    link, code = (
        host.get_by_label("Link", exact=True).input_value(),
        host.locator(".table-code").inner_text(),
    )
    check_page(host)
    by_link, by_code = open_page(link, "phone"), open_page("/play")
    by_code.get_by_label("The table's code").fill(code.lower())
    by_code.get_by_role("button", name="Find the table").click()
    check_page(by_link)
    for page, name in ((by_link, "South"), (by_code, "West")):
        page.get_by_label("Your name at the table").fill(name)
        page.get_by_role("button", name="Take a seat").click()
        page.wait_for_url(host.url)
    pages = dict(enumerate([host, by_link, by_code]))

    by_code.context.set_offline(True)
    expect(by_code.get_by_text("The connection is lost")).to_be_visible()
    by_code.context.set_offline(False)
    expect(by_code.get_by_text("The connection is lost")).to_be_hidden()
    by_code.errors[:] = [error for error in by_code.errors if "DISCONNECTED" not in error]

    play_to_the_end(
        app, pages, lambda page, face: (by_touch if page is by_link else by_mouse)(page, face)
    )
    records = [check_ending(page, "Review the game") for page in pages.values()]
    assert records[0] == records[1] == records[2]
    assert [player.name for player in records[0].players] == ["East", "South", "West"]


def test_the_keyboard_and_the_coachs_help(open_page, check_page, fix_deal):
    fix_deal(deal_with(WINNING))
    page = open_page("/play")
    page.get_by_label("Show my 胡 and waits").check()
    page.get_by_role("button", name="Deal the cards").click()
    expect(page.locator("[data-action=win]")).to_be_visible()
    page.keyboard.press("h")
    expect(page.locator(".advised").first).to_be_visible()
    check_page(page)

    focused = page.locator(".held .card:focus")
    page.keyboard.press("ArrowLeft")
    face = focused.get_attribute("data-face")
    for key, pile in (("1", 1), ("Shift+ArrowRight", 2)):
        page.keyboard.press(key)
        expect(focused).to_have_attribute("aria-label", f"{face}, pile {pile}")
    for key in ("ArrowUp", "Enter", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Play on", exact=True).press("Enter")
    expect(page.locator(".near .discards .card, .left .meld, .right .meld").first).to_be_visible()
    expect(page.get_by_role("button", name="Take back")).to_be_enabled()
    page.keyboard.press("u")
    expect(page.locator("[data-action=win]")).to_be_visible()
    page.keyboard.press("w")
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()


def test_a_grave_mistake_can_be_called_off(open_page, fix_deal):
    fix_deal(deal_with(WINNING.replace("四", "九")))
    page = open_page("/play")
    page.get_by_label("Show my 胡 and waits").check()
    page.get_by_role("button", name="Deal the cards").click()
    expect(page.get_by_text("Your turn")).to_be_visible()
    expect(page.locator(".count .wait").first).to_be_visible()
    before = api(page)["version"]
    by_mouse(page, "别杠")
    expect(page.get_by_role("dialog")).to_contain_text("Think again: Discard 别杠")
    page.get_by_role("button", name="Cancel").click()
    expect(cards(page, "别杠")).to_have_css("opacity", "1")
    assert api(page)["version"] == before
    expect(page.locator(".tap-shield")).to_have_count(0)
    by_mouse(page, "别杠")
    page.get_by_role("button", name="Play it anyway").click()
    expect(page.get_by_role("button", name="Take back")).to_be_enabled()
    expect(cards(page, "别杠")).to_have_count(0)


def test_a_choice_of_flowers_a_clock_and_the_trustee(open_page, fix_deal, monkeypatch):
    fix_deal(deal_with("五 五 五 花五 别杠"))
    monkeypatch.setattr(timing, "ANSWER", timedelta(seconds=900))
    monkeypatch.setattr(timing, "TRUSTEE_DELAY", timedelta(seconds=900))
    page = open_page("/play", "phone")
    page.locator("[name=bot_timers]").check()
    page.get_by_role("button", name="Deal the cards").tap()
    expect(page.locator(".near .clock")).to_be_visible()
    page.locator("[data-action=tong]").tap()
    page.locator(".option:has([data-face=别杠]):has([data-face=花五])").tap()
    expect(page.locator(".near .meld .card")).to_have_count(4)
    expect(cards(page, "五")).to_have_count(1)
    page.get_by_role("button", name=re.compile("Autoplay|托管")).tap()
    page.get_by_role("button", name="Take my seat back").tap()
    expect(page.locator("[data-action=fan]")).to_be_visible()


def test_playing_on_from_a_replay(open_page, won_record):
    page = open_page("/")
    stored = page.request.post("/api/v1/records", data=won_record.model_dump(mode="json")).json()
    page.goto(f"/records/{stored['id']}?step=15&seat=1")
    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("button", name="Take a seat").click()
    expect(cards(page).first).to_be_visible()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Give up my seat").click()
    with page.expect_request("**/leave*"):
        table = api(page)["id"]
        page.get_by_role("button", name="Leave the table").click()
    page.wait_for_url("**/play")
    seen = page.request.get(f"/api/v1/tables/{table}").json()
    branch = page.request.get(f"/api/v1/records/{seen['record']}").json()
    assert (seen["seat"], branch["parent"]) == (1, {"record": stored["id"], "event": 15})
