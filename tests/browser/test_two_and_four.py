"""Tables of two and of four, and under the rules of other tables."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from replay_web.games.table import new_tables, timing
from schemas.rules import PRESETS
from tests.browser.rules import choose_rules
from tests.browser.test_table import (
    SIDEWAYS,
    WINNING,
    api,
    by_mouse,
    by_touch,
    cards,
    check_ending,
    play_to_the_end,
    tip,
    touch,
)
from tests.replay_web.games.table.players import deal_with


def test_two_play_five_jing_on_a_phone_and_review_it(app, open_page, check_page):
    page = open_page("/play", "phone", "zh")
    page.get_by_label("两人", exact=True).check()
    choose_rules(page, "five_jing")
    expect(page.locator(".rules-text")).to_contain_text("五精")
    page.get_by_text("局数与计分").click()
    page.get_by_label("种子").fill("3")
    check_page(page)
    page.get_by_role("button", name="发牌").tap()
    expect(page.locator(".live .seat")).to_have_count(2)
    check_page(page)
    upright = page.viewport_size
    page.set_viewport_size(SIDEWAYS)
    for part in (cards(page).first, page.locator(".across .plate"), page.locator(".kit")):
        expect(part).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(upright)
    play_to_the_end(app, {0: page}, by_touch)
    page.set_viewport_size(SIDEWAYS)
    expect(page.locator(".score-hand .pile > b").first).to_be_visible()
    felt, first = (page.locator(f".score-hand{part}").first for part in ("", " .pile"))
    assert felt.bounding_box()["x"] <= first.bounding_box()["x"]
    page.set_viewport_size(upright)
    record = check_ending(page, "复盘")
    assert record.rules.stated == PRESETS["five_jing"].stated | {"seats": 2}
    assert record.events[-1].points == record.events[-1].hu
    expect(page.locator(".viewer-head p a")).to_contain_text("五精")
    expect(page.locator(".viewer .seat")).to_have_count(2)
    expect(page.locator(".scoreline").first).to_be_visible()
    check_page(page)


def test_four_play_two_games_and_another_rests_in_each(open_page, check_page, monkeypatch):
    monkeypatch.setattr(timing, "CLAIM_PAUSE", timedelta(seconds=0.1))
    monkeypatch.setattr(new_tables, "_first_of_four_dealers", lambda seed: 0)
    monkeypatch.setattr(
        new_tables,
        "_deal",
        lambda rules, seed, game, dealer: deal_with(*[""] * dealer, WINNING, dealer=dealer),
    )
    east = open_page("/play")
    east.get_by_label("With friends").check()
    east.get_by_label("Four, one resting").check()
    east.get_by_label("Your name at the table").fill("East")
    east.locator("[name=friend_timers]").uncheck()
    east.get_by_text("The match and its scoring").click()
    east.locator("[name=dealing]").select_option("always")
    east.locator("[name=losers_pay]").check()
    east.get_by_role("button", name="Open the table").click()
    expect(east.locator(".lobby")).to_contain_text("The deal always passes, the losers pay")
    link = east.get_by_label("Link", exact=True).input_value()
    east.get_by_role("button", name="Seat a bot").first.click()
    expect(east.locator(".chairs")).to_contain_text("River Bot · Regular")
    west, north = open_page(link, "phone"), open_page(link)
    for page, name in ((west, "West"), (north, "North")):
        page.get_by_label("Your name at the table").fill(name)
        page.get_by_role("button", name="Take a seat").click()
        page.wait_for_url(east.url)

    expect(west.locator(".choices")).to_contain_text("You rest in this game")
    expect(west.locator(".choices")).to_contain_text("You play in the next game.")
    expect(cards(west)).to_have_count(0)
    expect(east.locator(".standing")).to_contain_text("West rests")
    check_page(west)
    for page, move in ((north, "pass"), (east, "pass"), (east, "win")):
        page.locator(f"[data-action={move}]").click()
    expect(west.locator(".verdict")).to_contain_text("you play. River deals, and North rests.")
    expect(north.locator(".verdict")).to_contain_text("River deals, and you rest.")
    check_page(west)
    share = api(east)["result"]["score"]["points"]
    paid = f"East +{2 * share} River -{share} You -{share}"
    expect(north.locator(".verdict")).to_contain_text(paid)

    for page in (east, west):
        page.get_by_role("button", name="Next game").click()
    expect(north.get_by_text("You rest in the next game")).to_be_visible()
    north.get_by_role("button", name="Next game").click()
    expect(north.locator(".choices")).to_contain_text("You rest in this game")
    expect(north.locator(".standing")).to_contain_text(f"You rest (-{share} pt")
    for page in (east, west):
        page.locator("[data-action=pass]").click()
    sheet = north.locator(".match-score")
    expect(sheet.locator("thead th")).to_have_text(
        ["Game no.", "East", "River Bot · Regular", "West", "You"]
    )
    won, lost = f"+{2 * share}", f"-{share}"
    expect(sheet.locator("tbody td")).to_have_text(
        [won, lost, "rested", lost, lost, won, lost, "rested"]
    )
    expect(sheet.locator("tfoot td")).to_have_text([str(share)] * 2 + [lost] * 2)
    north.get_by_role("link", name="Replay the game").click()
    expect(north.locator("#watched-seat option")).to_have_text(["East", "River (bot)", "West"])


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_hidden_wild_stays_in_the_hand_and_the_table_says_why(open_page, monkeypatch, screen):
    monkeypatch.setattr(new_tables, "_deal", lambda *_, **__: deal_with("别杠"))
    page = open_page("/play", screen)
    choose_rules(page, "jingzhou")
    page.get_by_role("button", name="Deal the cards").click()
    expect(page.get_by_text("Your turn")).to_be_visible()
    wild, version = cards(page, "别杠"), api(page)["version"]
    if screen == "phone":
        (x, y), top = tip(wild), page.locator(".held").bounding_box()["y"]
        touch(page, (x, y), (x, y - 30), (x + 4, top - 40), seconds=0.1)
    else:
        wild.focus()
        page.keyboard.press("Enter")
        expect(page.locator(".choices")).to_contain_text("别字不下地")
        by_mouse(page, "别杠")
    expect(page.locator(".toasts")).to_contain_text("别字不下地")
    expect(wild).to_have_css("opacity", "1")
    assert api(page)["version"] == version


def test_two_bots_play_a_game_for_the_library(open_page, check_page):
    page = open_page("/records", "phone")
    page.get_by_role("button", name="Let bots play a game").click()
    page.get_by_label("Two", exact=True).check()
    expect(page.locator("[name=bots]:visible")).to_have_count(2)
    page.get_by_role("button", name="Play it and watch").click()
    expect(page.locator(".hu-count-tile")).to_have_count(2)
    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator(".live .seat")).to_have_count(2)
    page.goto("/records?rules=two")
    expect(page.locator(".game-rules")).to_have_text("Traditional rules (two players)")
    check_page(page)


def test_the_quick_game_and_the_form_begin_from_my_table(open_page):
    page = open_page("/")
    mine = {"rules": {"preset": "jingzhou", "seats": 2}, "losers_pay": True, "dealing": "always"}
    assert page.request.put("/api/v1/my-table", data=mine).ok
    for path, name in (("/", "Play against bots"), ("/play", "Deal the cards")):
        page.goto(path)
        page.get_by_role("button", name=name).click()
        expect(page.locator(".live .seat")).to_have_count(2)
        seen = api(page)
        assert seen["rules"] == PRESETS["jingzhou"].stated | {"seats": 2}
        options = seen["match"]["options"]
        assert (options["losers_pay"], options["dealing"]) == (True, "always")
