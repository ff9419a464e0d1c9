"""One person at a real table, going between score pads and the calculator."""

import re

import pytest
from playwright.sync_api import expect

# 18 胡, whether it is drawn or won on a thrown 上.
HAND = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六"
# 26 胡 by the traditional rules, and 28 by the common ones.
BY_RULES = "大大大 人人人 知知知 礼礼礼 化三千 七十土 五花五别杠 二四 招:上上上上"
PLAYERS = ["Ann", "Bo", "Chen"]


def make_pad(page, **sheet):
    sheet = {"players": PLAYERS, "rules": {"preset": "common"}, "losers_pay": True} | sheet
    return page.request.post("/api/v1/pads", data=sheet).json()["id"]


def open_pad(open_page, **sheet):
    page = open_page("/calculator/pads", "phone")
    page.pad = make_pad(page, **sheet)
    page.goto(f"/calculator/pads/{page.pad}")
    return page


def games(page):
    written = page.request.get(f"/api/v1/pads/{page.pad}").json()["games"]
    return [(game["winner"], game["hu"], game["fed_by"]) for game in written]


def winner(form, name):
    return form.get_by_role("group", name="Who won?").get_by_label(name, exact=True)


def thrower(form, name):
    return form.get_by_role("group", name="Who threw").get_by_label(name, exact=True)


def hu(form):
    return form.get_by_label("The winner's 胡")


def press(within, name):
    button = within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name))
    button.page.wait_for_load_state()
    button.last.click()


def count(page, hand=HAND):
    press(page, "Count it")
    page.get_by_label("Or type the hand").fill(hand)


def test_the_discarder_pays_on_the_pad_that_asked(open_page):
    page = open_pad(open_page)
    make_pad(page, title="Changed later")
    winner(page, "Bo").check()
    thrower(page, "Chen").check()
    press(page, "Count it")
    page.wait_for_url("**/calculator?*")
    page.go_back()
    expect(winner(page, "Bo")).to_be_checked()
    expect(thrower(page, "Chen")).to_be_checked()

    count(page)
    expect(page.get_by_role("heading", name="Which card was thrown?")).to_be_visible()
    expect(page.locator("#to-pad")).to_be_hidden()
    page.get_by_label("The last card").select_option("上")
    press(page, "Share this hand")
    assert page.pad not in page.get_by_label("Link", exact=True).input_value()
    page.reload()
    expect(page.locator("#to-pad")).to_be_visible()
    press(page, "Enter on the score pad")
    press(page, "Write it down")
    expect(page.locator("#totals b")).to_have_text(["0", "1", "−1"])
    assert games(page) == [(1, 18, 2)]

    page.go_back()
    page.go_back()
    expect(page.get_by_role("heading", name="Game 2")).to_be_visible()
    expect(winner(page, "Bo")).not_to_be_checked()


def test_a_correction_stays_a_correction(open_page):
    page = open_pad(open_page, games=[{"winner": 0, "hu": 20}, {"winner": 0, "hu": 30}])
    dialog = page.get_by_role("dialog", name="Correct game 2")
    press(page, "Correct game 2")
    winner(dialog, "Chen").check()
    for come_back in (page.go_back, lambda: press(page, "Back to the pad")):
        press(dialog, "Count it")
        page.wait_for_url("**/calculator?*")
        come_back()
        expect(winner(dialog, "Chen")).to_be_checked()
    count(page)
    press(page, "Enter on the score pad")
    press(dialog, "Save")
    expect(dialog).to_be_hidden()
    assert games(page) == [(0, 20, None), (2, 18, None)]
    page.reload()
    expect(hu(page)).to_have_value("")


def test_a_discard_chosen_in_the_calculator_needs_a_thrower(open_page):
    page = open_pad(open_page)
    winner(page, "Bo").check()
    count(page)
    page.get_by_label("The last card").select_option("上")
    press(page, "Enter on the score pad")
    expect(hu(page)).to_have_value("18")
    expect(thrower(page, "Own draw")).not_to_be_checked()
    thrower(page, "Own draw").check()
    expect(page.get_by_text("The hand was counted as a 点炮.")).to_be_visible()
    expect(hu(page)).to_have_value("")
    thrower(page, "Ann").check()
    expect(hu(page)).to_have_value("18")

    press(page, "Count it")
    page.get_by_label("The last card").select_option("")
    expect(page.locator("#to-pad")).not_to_have_attribute("href", re.compile("on_discard=%"))
    press(page, "Enter on the score pad")
    expect(thrower(page, "Own draw")).to_be_checked()


def test_a_count_reaches_a_pad_only_by_the_pads_rules(open_page):
    page = open_pad(open_page)
    page.goto("/calculator")
    page.get_by_label("Or type the hand").fill(BY_RULES)
    expect(page.get_by_role("heading", name="It wins: 26 胡")).to_be_visible()
    expect(page.locator("#to-pad")).to_be_hidden()
    link = page.url
    press(page, "Count by the pad's rules")
    press(page, "Enter on the score pad")
    expect(hu(page)).to_have_value("28")

    changed = {"players": PLAYERS, "version": 0}
    assert page.request.put(f"/api/v1/pads/{page.pad}", data=changed).ok
    page.reload()
    expect(page.get_by_text("The hand was counted by other house rules.")).to_be_visible()
    expect(hu(page)).to_have_value("")

    page.goto("/calculator")
    expect(page.locator(".rules-text")).to_have_text("Traditional rules")
    page.goto(link)
    expect(page.get_by_role("heading", name="It wins: 26 胡")).to_be_visible()


def test_back_to_the_calculator_keeps_its_rules_and_its_count(open_page):
    page = open_pad(open_page)
    count(page, BY_RULES)
    for _ in range(2):
        expect(page.get_by_role("heading", name="It wins: 28 胡")).to_be_visible()
        address = page.url
        press(page, "Enter on the score pad")
        expect(hu(page)).to_have_value("28")
        page.go_back()
        expect(page.get_by_role("heading", name="It wins")).to_be_visible()
        assert page.url == address


def test_a_double_tap_makes_one_pad_and_back_lists_it(open_page):
    page = open_page("/calculator/pads")
    for seat, name in enumerate(PLAYERS, 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    page.get_by_role("button", name="Start scoring").dblclick(delay=40)
    winner(page, "Nobody").check()
    page.get_by_role("button", name="Write it down").dblclick(delay=40)
    expect(page.get_by_role("heading", name="Game 2")).to_be_visible()
    page.go_back()
    expect(page.locator("a.panel")).to_have_text([re.compile("1 game played")])


def lose_the_reply(route):
    route.fetch()
    route.abort()


def refuse(route):
    route.fulfill(status=503, json={"error": {"code": "storage", "message": "Not now."}})


def write_through(page, trouble):
    toasts = page.locator(".toast.bad")
    page.evaluate("document.querySelectorAll('.toast').forEach((toast) => toast.remove())")
    page.route("**/api/v1/pads/*", trouble, times=1)
    press(page, "Write it down")
    expect(toasts).to_have_count(1)
    page.errors.clear()


@pytest.mark.parametrize("then", ["retry", "fail again", "change the count", "reload", "share"])
def test_a_game_whose_reply_was_lost_is_written_once(open_page, then):
    page = open_pad(open_page)
    winner(page, "Bo").check()
    hu(page).fill("20")
    write_through(page, lose_the_reply)
    if then == "reload":
        page.reload()
    elif then == "share":
        press(page, "Let the others follow")
        press(page, "Share by link")
    else:
        if then == "fail again":
            write_through(page, lambda route: route.abort())
            write_through(page, refuse)
        elif then == "change the count":
            hu(page).fill("25")
        press(page, "Write it down")
        expect(page.get_by_text("Game 1 is written down.")).to_be_visible()
    expect(page.locator("#next h2")).to_have_text("Game 2")
    expect(page.locator("#next input[type=number]")).to_have_value("")
    assert games(page) == [(1, 25 if then == "change the count" else 20, None)]
    page.errors[:] = [error for error in page.errors if "409" not in error]


def test_a_closed_link_is_not_opened_again_unannounced(open_page):
    page = open_pad(open_page)
    friend, path = open_page("/rules"), f"/api/v1/pads/{page.pad}"
    press(page, "Let the others follow")
    press(page, "Share by link")
    press(page, "Stop sharing")
    expect(page.get_by_text("Only you can open this score pad.")).to_be_visible()
    page.reload()
    press(page, "Let the others follow")
    expect(page.get_by_text("everyone who still has it gets in again")).to_be_visible()
    assert friend.request.get(path).status == 404
