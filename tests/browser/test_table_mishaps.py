"""One person at the table, with quick fingers, a bad connection, and friends who do not wait."""

import time
from datetime import timedelta

import pytest
from flask import request
from playwright.sync_api import expect
from sqlalchemy import func, select

from replay_web.games.table import new_tables, timing
from replay_web.games.table.models import Table
from tests.browser.test_table import WINNING, api, by_mouse, cards, slot, tip, touch
from tests.replay_web.games.table.players import Player, deal_with


@pytest.fixture
def in_turn(open_page, monkeypatch):
    """Opens a game against bots at the player's first discard."""
    monkeypatch.setattr(new_tables, "_deal", lambda *_, **__: deal_with(seed=6))

    def open_(screen):
        page = open_page("/", screen)
        table = page.request.post("/api/v1/tables", data={"seed": 3}).json()
        page.goto(f"/play/{table['id']}")
        expect(cards(page)).to_have_count(26)
        expect(page.get_by_text("Your turn")).to_be_visible()
        expect(page.locator(".tap-shield")).to_have_count(0)
        return page

    return open_


def forget_network_errors(page):
    page.errors[:] = [error for error in page.errors if "net::ERR" not in error]


def own_discards(page):
    steps = api(page)["history"]
    return [step["cards"][0] for step in steps if (step["type"], step["seat"]) == ("discard", 0)]


def card_at(page, pile, row):
    return page.locator(f'.held .card[style*="--pile: {pile};"][style*="--row: {row};"]')


@pytest.mark.parametrize("delay", [0, 0.8])
def test_a_double_tap_makes_one_table(app, open_page, delay):
    app.before_request(lambda: time.sleep(delay if "/tables" in request.path else 0))
    page = open_page("/", "phone")
    for made, (path, name) in enumerate([("/", "Play against bots"), ("/play", "Deal the")], 1):
        page.goto(path)
        box = page.get_by_role("button", name=name).bounding_box()
        # On a slow server, an impatient third tap comes after the time of a double tap.
        for pause in (0.08, 0.45, 0) if delay else (0.08, 0):
            # By mouse: Chromium never acknowledges a touch that meets a change of page.
            page.mouse.click(box["x"] + 30, box["y"] + 20)
            time.sleep(pause)
        expect(cards(page).first).to_be_visible()
        with app.extensions["database"].connect() as connection:
            assert connection.scalar(select(func.count(Table.id))) == made


def test_a_quick_drag_arranges_a_flick_discards_and_a_take_back_returns_the_card(in_turn):
    page = in_turn("phone")
    piles = api(page)["piles"]
    pile = next(n for n, each in enumerate(piles) if len(each) > 2 and each[1] != each[2])
    (x, y), (_, above) = tip(card_at(page, pile, 2)), tip(card_at(page, pile, 1))
    with page.expect_response("**/seat*"):
        touch(page, (x, y), (x, y - 20), (x, above - 8), seconds=0.1)
    piles[pile][1:3] = piles[pile][2], piles[pile][1]
    assert (api(page)["piles"], own_discards(page)) == (piles, [])

    top = page.locator(".held").bounding_box()["y"]
    with page.expect_response("**/actions*"):
        touch(page, (x, above), (x, above - 20), (x, top - 30), seconds=0.1)
    assert own_discards(page) == [piles[pile][1]]
    with page.expect_response("**/take-back*"):
        page.get_by_role("button", name="Take back").click()
    expect(card_at(page, pile, 1)).to_have_attribute("data-face", piles[pile][1])
    assert api(page)["piles"] == piles


def test_a_move_whose_reply_was_lost_is_made_once(in_turn):
    page = in_turn("desktop")
    face = cards(page).first.get_attribute("data-face")
    page.route("**/api/v1/tables/*", lambda route: route.abort())
    page.route("**/actions*", lambda route: (route.fetch(), route.abort()), times=1)
    by_mouse(page, face)
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    with page.expect_response("**/actions*") as again:
        by_mouse(page, face)
    assert again.value.status == 409
    page.unroute("**/api/v1/tables/*")
    expect(page.locator(".choices")).to_have_attribute("data-version", str(api(page)["version"]))
    assert own_discards(page) == [face]
    forget_network_errors(page)
    page.errors[:] = [error for error in page.errors if "409" not in error]


@pytest.mark.parametrize("closes_the_page", [False, True])
def test_cards_arranged_offline_are_saved_when_the_connection_is_back(in_turn, closes_the_page):
    page = in_turn("phone")
    table, piles = page.url, api(page)["piles"]
    page.context.set_offline(True)
    for pile in (0, 1):
        x, y = tip(card_at(page, pile, 0))
        touch(page, (x, y), (x + 30, y), slot(page, 9), seconds=0.6)
        piles[8].append(piles[pile].pop(0))
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    if closes_the_page:
        page.goto("about:blank")
    with page.expect_response("**/seat*"):
        page.context.set_offline(False)
        if closes_the_page:
            page.goto(table)
    assert api(page)["piles"] == piles
    expect(card_at(page, 8, 1)).to_have_attribute("data-face", piles[8][1])
    forget_network_errors(page)


def test_unfinished_games_are_cleared_and_brought_back(open_page, check_page):
    page = open_page("/", "phone")
    for options in [{}] * 7 + [{"seats": ["human"] * 3}]:
        page.request.post("/api/v1/tables", data=options)
    page.reload()
    page.get_by_role("link", name="See or clear all 8").tap()
    games = page.locator(".listed:visible")
    expect(games).to_have_count(8)
    check_page(page)
    page.get_by_role("button", name="Clear those against bots").tap()
    expect(games).to_have_count(1)
    page.get_by_role("button", name="Undo").tap()
    expect(games).to_have_count(8)
    games.last.get_by_role("button").tap()
    expect(games).to_have_count(7)
    games.first.get_by_role("button").tap()
    page.get_by_role("button", name="Leave the table").tap()
    expect(games).to_have_count(6)
    page.reload()
    expect(games).to_have_count(6)


def test_a_friend_who_reads_the_result_and_the_review_is_called_back(
    open_page, check_page, new_client, monkeypatch
):
    monkeypatch.setattr(new_tables, "_deal", lambda *_, **__: deal_with(WINNING))
    monkeypatch.setattr(timing, "TRUSTEE_DELAY", timedelta(seconds=900))
    client, page = new_client(), open_page("/", "phone")
    options = {"seats": ["human"] * 3, "timers": False, "name": "East"}
    table = client.post("/api/v1/tables", json=options).json
    host, third = Player(client, table["id"]), Player(new_client(), table["id"])
    page.request.post(f"{host.path}/join", data={"code": table["code"]})
    third.post("join", code=table["code"], name="West")
    third.do(type="pass")
    page.goto(f"/play/{host.id}")
    with page.expect_response("**/actions*"):
        page.locator("[data-action=pass]").tap()
    host.do(type="pass")
    host.do(type="win")
    third.post("leave")
    expect(page.get_by_role("heading", name="East wins")).to_be_visible()

    host = Player(client, host.post("next").json["id"])
    host.post("stand-in", seat=2)
    assert host.post("stand-in", seat=1).status_code == 422
    expect(page.get_by_text("Your friends are waiting")).to_be_in_viewport()
    page.get_by_role("link", name="Review the game").tap()
    page.wait_for_url("**/records/*")
    expect(page.get_by_text("Your friends are waiting")).to_be_in_viewport()
    page.locator(".review-now").wait_for(state="attached")
    page.evaluate("scrollTo(0, 0)")
    call, title = page.locator(".match-call"), page.locator(".viewer-head").bounding_box()
    assert call.bounding_box()["height"] <= title["y"]
    check_page(page)
    monkeypatch.setattr(timing, "ABSENCE", timedelta())
    host.post("stand-in", seat=1)
    expect(page.get_by_text("a bot is playing for you")).to_be_in_viewport()
    call.get_by_role("link", name="Back to the match").tap()
    expect(page.locator(".standing")).to_contain_text("Game 2")
    assert not host.look()["players"][1]["trustee"]
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Match score").tap()
    expect(page.get_by_role("columnheader", name="West (has left)")).to_be_visible()
