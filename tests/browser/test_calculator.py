import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.rules import choose_rules

SEVEN_GROUPS = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠"
WINNING = f"{SEVEN_GROUPS} 二四 对:六六六"


def key(page, face):
    return page.locator(".keypad").get_by_role("button", name=face, exact=True)


def test_a_hand_is_tapped_in_on_a_phone_and_its_link_brings_it_back(open_page, check_page):
    page = open_page("/calculator", "phone", "zh")
    expect(key(page, "上")).to_be_enabled()
    check_page(page)
    page.get_by_role("button", name="对", exact=True).tap()
    key(page, "五").tap()
    page.get_by_role("button", name="五 花五 别杠", exact=True).tap()
    expect(page.locator(".hand-count")).to_have_text("3/26")
    # All at once, faster than the server answers, and with one 花五 more than the deck has.
    faces = [*"上大人可知礼化三千七十土八九子孔乙己六", "花五", "花五", "四", "二"]
    page.evaluate(
        "faces => faces.forEach(f => document.querySelector(`.keypad [aria-label=${f}]`).click())",
        faces,
    )
    expect(page.locator(".hand-count")).to_have_text("25/26")
    expect(key(page, "花五")).to_be_disabled()
    key(page, "二").tap()
    page.get_by_role("link", name="18 胡").tap()
    expect(page.locator(".score-total")).to_contain_text("18 胡")
    check_page(page)
    page.get_by_role("button", name="分享这手牌").tap()
    other = open_page(page.get_by_label("链接", exact=True).input_value())
    expect(other.get_by_role("heading", name="It wins: 18 胡")).to_be_visible()


def test_typing_rules_seen_cards_and_undo(open_page, check_page):
    page = open_page(f"/calculator?hand={quote('上太')}")
    expect(page.get_by_role("alert")).to_contain_text("“太” at position 2")
    assert "400" in page.errors.pop()
    page.get_by_label("Or type the hand").fill(f"{SEVEN_GROUPS} 二三四 可")
    expect(page.get_by_role("heading", name="Waiting for 可, 知, 礼")).to_be_visible()
    page.get_by_role("textbox", name="Seen cards").fill("知知知知")
    expect(page.get_by_role("heading", name="Waiting for 可, 礼")).to_be_visible()
    key(page, "上").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Nearest to a win: discard")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Take out 可").first.click()
    expect(page.locator(".hand-count")).to_have_text("25/26")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".hand-count")).to_have_text("26/26")
    page.get_by_role("button", name="Clear the hand").click()
    page.get_by_role("button", name="A winning hand").click()
    choose_rules(page, "common")
    page.get_by_label("The last card").select_option("五")
    expect(page).to_have_url(re.compile("on_discard=.*preset=common"))
    page.reload()
    expect(page.locator(".score-total").first).to_contain_text("15 胡")


def test_an_evening_on_the_score_pad(open_page, check_page):
    page = open_page("/calculator/pads", "phone")
    for seat, name in enumerate(["Ann", "Bo", "Chen"], 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    choose_rules(page, "common")
    page.locator("[name=losers_pay]").check()
    check_page(page)
    page.get_by_role("button", name="Start scoring").click()
    totals = page.locator("#totals b")

    page.get_by_role("link", name="Count it").click()
    page.get_by_label("Or type the hand").fill(WINNING)
    page.get_by_role("link", name="Enter on the score pad").click()
    expect(page.get_by_label("The winner's 胡")).to_have_value("18")
    page.get_by_role("group", name="Who won?").get_by_label("Bo", exact=True).check()
    page.get_by_role("button", name="Write it down").click()
    expect(totals).to_have_text(["−1", "2", "−1"])
    page.get_by_label("Nobody").check()
    page.get_by_role("button", name="Write it down").click()
    expect(page.get_by_role("heading", name="Game 3")).to_be_visible()

    page.get_by_role("button", name="Correct game 1").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("The winner's 胡").fill("27")
    dialog.get_by_role("group", name="Who threw").get_by_label("Chen").check()
    check_page(page)
    dialog.get_by_role("button", name="Save").click()
    expect(totals).to_have_text(["0", "3", "−3"])
    page.get_by_role("button", name="Undo").click()
    expect(totals).to_have_text(["−1", "2", "−1"])
    check_page(page)

    page.get_by_role("button", name="Let the others follow").click()
    page.get_by_role("button", name="Share by link").click()
    friend = open_page(page.get_by_label("Link", exact=True).input_value())
    expect(friend.locator("#totals b")).to_have_text(["−1", "2", "−1"])
    expect(friend.get_by_role("button", name="Correct game 1")).to_have_count(0)


def test_typing_survives_a_slow_first_answer(open_page):
    page, held = open_page("/account"), []
    page.route("**/hands/read", lambda route: held.append(route), times=1)
    with page.expect_request("**/hands/read"):
        page.goto("/calculator")
    page.get_by_label("Or type the hand").fill(WINNING)
    held.pop().continue_()
    expect(page.get_by_role("heading", name="It wins: 18 胡")).to_be_visible()
