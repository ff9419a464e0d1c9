"""At a real table with a short phone: one position for the coach, and an argument over a count."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from recorder.hands.notation import format_hand, parse_cards, parse_hand
from tests.browser.rules import choose_rules

SHORT = {"viewport": {"width": 390, "height": 720}}
QUARREL = "上大人 可知礼 孔乙己 八九子 花五花五别杠 化三千 二三四 七十 招:大大大大"
MUST_THROW = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二三四 子二"
#: Whether a finger would reach an element at its top, its middle and its bottom.
IN_SIGHT = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const at = (down) => document.elementFromPoint(x + width / 2, y + down);
    return [2, height / 2, height - 2].every((down) => element.contains(at(down)));
}"""


@pytest.fixture
def calculator(open_page):
    def open_(lang="en", **query):
        return open_page(f"/calculator?{urlencode(query)}", "phone", lang, **SHORT)

    return open_


def expect_in_sight(locator):
    expect(locator).to_be_visible()
    locator.page.wait_for_function(IN_SIGHT, arg=locator.element_handle())


def dialog(page):
    return page.locator("dialog[open]")


def key(within, face):
    return within.locator(".keypad").get_by_role("button", name=face, exact=True)


def throw(page, face):
    page.locator("#threw").tap()
    key(dialog(page), face).tap()


def verdict(page):
    return page.locator(".judged > .notice")


def forgive(page):
    page.errors[:] = [error for error in page.errors if "Failed to load resource" not in error]


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_answer_the_hand_and_every_key_are_in_sight_together(calculator, lang):
    page = calculator(lang)
    expect(key(page, "上")).to_be_enabled()
    empty = key(page, "花九").bounding_box()
    for hand in (QUARREL, " ".join(f"对:{each * 3}" for each in "上大人可知礼孔己") + " 二四"):
        page = calculator(lang, hand=hand, preset="common")
        expect(page.locator("#peek.gold")).to_contain_text("胡")
        for part in (page.locator("#peek"), page.locator(".hand-tray"), key(page, "花九")):
            expect_in_sight(part)
        assert key(page, "花九").bounding_box() == empty
        card = page.locator(".hand-tray > .card").first.bounding_box()
        assert min(card["width"], card["height"]) >= 44


def test_an_error_is_in_sight_and_takes_the_answers_place(calculator):
    page = calculator(hand=QUARREL, said=27, threw="上")
    expect(verdict(page)).to_be_visible()
    page.get_by_label("Or type the hand").fill("上太")
    expect(page.get_by_role("alert")).to_contain_text("“太”")
    expect_in_sight(page.get_by_role("alert"))
    expect_in_sight(page.get_by_label("Or type the hand"))
    expect(page.locator("#answer")).to_have_text("", use_inner_text=True)
    expect(page.locator("#actions")).to_be_hidden()
    expect(page.locator("#peek")).not_to_contain_text("胡")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("“太”")
    expect_in_sight(page.get_by_role("alert"))
    page.get_by_label("Or type the hand").fill(QUARREL)
    expect(page.locator("#settled")).to_contain_text("Common rules")
    expect(verdict(page)).to_contain_text("Discard 上")
    forgive(page)


def test_a_tap_whose_reply_is_lost_can_be_sent_again(calculator):
    page = calculator(hand=QUARREL)
    expect(page.locator(".score-total")).to_be_visible()
    page.route("**/hands/read", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Take out 上").tap()
    expect_in_sight(page.get_by_role("alert"))
    expect(page.locator(".score-total")).to_have_count(0)
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator("#peek")).to_contain_text("Waiting for 上")
    forgive(page)


def test_in_a_dialog_the_keys_and_an_error_are_clear_of_its_button(calculator):
    page = calculator(hand=QUARREL, next="土")
    page.locator("[data-seat=next] button").tap()
    expect(key(dialog(page), "花九")).to_be_enabled()
    expect_in_sight(key(dialog(page), "花九"))
    dialog(page).get_by_role("textbox").fill("土太")
    expect_in_sight(dialog(page).get_by_role("alert"))
    expect_in_sight(dialog(page).get_by_role("textbox"))
    dialog(page).get_by_role("button", name="Done").tap()
    expect(page.locator(".toast")).to_contain_text("The last change was not kept. “太”")
    forgive(page)


def test_why_a_hand_does_not_win_comes_before_what_to_throw(calculator):
    for query, why in [
        ({"hand": MUST_THROW}, "子 and 二 make no 口"),
        ({"hand": QUARREL, "min_hu": 24}, "23 胡 is 1 short"),
    ]:
        page = calculator(**query)
        expect(page.locator("#peek b")).to_contain_text(why)
        expect(page.locator("#answer")).to_contain_text(
            re.compile(f"{why}.*Nearest to a win", re.S)
        )


def test_the_cards_that_are_left_over_are_shown_beside_the_groups(calculator, check_page):
    page = calculator(hand=MUST_THROW)
    expect(page.locator(".laid-out .pile")).to_have_count(9)
    left = page.locator(".left-over .card")
    assert left.evaluate_all("cards => cards.map(card => card.dataset.face)") == ["子", "二"]
    check_page(page)


def test_a_complete_hand_just_after_a_dui_must_discard(calculator, open_page):
    page = calculator(hand=MUST_THROW.replace("二三四 子二", "二四 对:六六六"), coach=1)
    expect(verdict(page)).to_contain_text("Win (和)")
    page.get_by_label("I had just claimed a 对").check()
    for each in (page, open_page(page.url)):
        expect(verdict(each)).to_contain_text("Discard")
        expect(each.locator(".why-not")).to_contain_text("brings no draw")
    page.get_by_role("button", name="Take out 对").tap()
    expect(page).not_to_have_url(re.compile("after_dui"))


def test_a_position_goes_into_a_lesson_with_the_cards_on_the_table(calculator):
    page = calculator(hand=MUST_THROW[:-1], threw="二", next="土 对:礼礼礼", discards="化")
    expect(verdict(page)).to_be_visible()
    page.get_by_role("button", name="Add this position to a lesson").tap()
    dialog(page).locator("[value=move]").check()
    with page.expect_response("**/steps") as added:
        dialog(page).get_by_role("button", name="Add to the lesson").tap()
    step = page.request.get(added.value.url.removesuffix("/steps")).json()["lesson"]["steps"][-1]
    assert sorted(parse_cards(step["seen"])) == sorted("土礼礼礼化")
    assert parse_hand(step["hand"]) == parse_hand(format_hand(parse_hand(MUST_THROW)))


def test_hands_are_read_as_people_type_them(calculator):
    page = calculator(hand="上大人，可知礼，化三千，七十土，八九子，孔乙己，五花五赖子，二四，碰六")
    expect(page.get_by_role("heading", name="It wins: 18 胡")).to_be_visible()


def test_an_argument_is_settled_and_kept_in_the_link(calculator, open_page, check_page):
    page = calculator(hand=QUARREL)
    others = page.locator(".score-total + .other-counts")
    expect(others).to_contain_text(re.compile("Common rules, 荆州 rules27 胡.*招 of 大 2 → 4"))
    said, settled = page.get_by_label("They say it is"), page.locator("#settled")
    for number, words in [
        ("2x", "whole number"),
        ("99", "No house rule"),
        ("２７", "招 counts"),
    ]:
        said.fill(number)
        expect(settled).to_contain_text(words)
        expect_in_sight(settled.locator("> :first-child"))
    check_page(page)
    expect(open_page(page.url).locator("#settled")).to_contain_text("招 counts as 统")
    choose_rules(page, "common")
    expect(settled).to_have_text("They are right: it is 27 胡.")
    expect(others).to_contain_text("Traditional rules23 胡")


def test_the_argument_is_one_tap_from_the_count_and_from_the_top_of_its_link(calculator):
    page = calculator(hand=QUARREL)
    expect(page.locator("#peek small")).to_have_text("Other rules: 27 胡 / 29 胡")
    page.locator("#peek").tap()
    to_dispute = page.get_by_role("button", name="Does someone count otherwise?")
    expect_in_sight(to_dispute)
    to_dispute.tap()
    expect(page.get_by_label("They say it is")).to_be_focused()
    expect_in_sight(page.get_by_label("They say it is"))

    for said, cause in [(23, "They are right"), (99, "Nothing known"), (27, "Another rule")]:
        page = calculator(hand=QUARREL, said=said)
        expect(page.locator("#peek small")).to_contain_text(f"They say {said} 胡: {cause}")
    page.locator("#peek").tap()
    expect_in_sight(page.locator("#settled .cause").first)
    page.get_by_label("They say it is").fill("")
    expect(page.locator("#peek small")).to_contain_text("Other rules")


def test_the_keys_for_a_throw_count_the_cards_that_are_held(calculator):
    page = calculator(hand=MUST_THROW)
    page.locator("#threw").tap()
    expect(key(dialog(page), "子")).to_have_text("子2")
    expect(key(dialog(page), "六")).to_have_text("六0")


def test_a_position_is_judged_and_its_link_shows_the_same(open_page, check_page):
    page, friend = open_page("/rules", "phone", **SHORT), open_page("/rules")
    mine = {"rules": {"preset": "common"}, "losers_pay": True, "extra": 1}
    theirs = {"rules": {"preset": "five_jing"}, "losers_pay": True, "extra": 5}
    assert page.request.put("/api/v1/my-table", data=mine).ok
    assert friend.request.put("/api/v1/my-table", data=theirs).ok
    page.goto("/calculator")
    page.get_by_label("Or type the hand").fill(MUST_THROW)
    throw(page, "花五")
    expect(verdict(page)).to_contain_text("Blunder")
    expect_in_sight(verdict(page))
    expect(page.locator(".assumed")).to_contain_text("taken to have 36 cards")

    page.get_by_text("The table and the cards left").tap()
    page.locator("[data-seat=previous] button").tap()
    key(dialog(page), "土").tap()
    dialog(page).get_by_role("button", name="对", exact=True).tap()
    key(dialog(page), "礼").tap()
    expect(dialog(page).locator(".hand-meld")).to_be_visible()
    dialog(page).get_by_role("button", name="Done").tap()
    page.locator("[name=next_tong]").select_option("1")
    expect(page.locator(".assumed")).to_contain_text("taken to have 34 cards")
    expect(key(page, "礼")).to_have_text("礼1")
    page.get_by_label("Cards left in the wall").fill("35")
    expect(verdict(page)).to_contain_text("The wall cannot have 35 cards")
    expect_in_sight(verdict(page))
    page.get_by_label("Cards left in the wall").fill("20")
    expect(page.locator(".assumed")).to_contain_text(re.compile("wall: 20.*points and 1 more"))
    check_page(page)

    for _ in range(2):
        shown = page.locator(".judged").text_content()
        page.get_by_role("button", name="Share this position").tap()
        friend.goto(page.get_by_label("Link", exact=True).input_value())
        expect(friend.locator(".judged")).to_have_text(shown)
        page.goto("/rules")
        page.go_back()
        expect(page.locator(".judged")).to_have_text(shown)
        page.get_by_label("The losers pay").uncheck()
        expect(page.locator(".assumed")).to_contain_text("nobody pays")
    expect(page.locator(".plan figcaption b")).to_have_text(
        [re.compile("You.*花五"), re.compile("Coach")]
    )
    page.get_by_text("The coach's figures").tap()
    page.locator(".candidates tbody button").first.tap()
    expect(page.locator(".candidates .detail").first).to_contain_text("Best move")
    forgive(page)


def test_a_throw_is_added_to_25_cards_and_goes_with_the_hand(calculator):
    page = calculator(hand=MUST_THROW.removesuffix("二"), wall=20)
    page.locator("#threw").dblclick(delay=40)
    key(dialog(page), "六").click()
    expect(page.locator(".assumed")).to_contain_text("these 25 cards and 六")
    page.get_by_role("button", name="Clear the hand").tap()
    expect(page).to_have_url(re.compile("calculator$"))
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator(".assumed")).to_contain_text(re.compile("and 六.*wall: 20"))
    key(page, "二").tap()
    expect(verdict(page)).to_have_text("The hand has no 六 to discard.")
    expect(page.locator("#peek.bad")).to_contain_text("no 六")
    forgive(page)


def test_a_sixth_copy_is_named_and_can_be_taken_off_the_table(calculator):
    page = calculator(hand=QUARREL, next="土大", coach=1)
    expect(page.get_by_role("alert")).to_contain_text("Your hand ×5, Next seat ×1")
    page.locator("[data-seat=next] button").tap()
    dialog(page).get_by_role("button", name="Take out 大").tap()
    dialog(page).get_by_role("button", name="Done").tap()
    expect(verdict(page)).to_contain_text("Win (和)")
    forgive(page)


def test_slow_lost_and_late_verdicts(calculator):
    page, held = calculator(hand=MUST_THROW), []
    page.route("**/hands/judge", lambda route: held.append(route), times=1)
    throw(page, "花五")
    expect(page.locator(".judged .progress")).to_have_text("The coach is thinking…")
    throw(page, "子")
    expect(verdict(page)).to_contain_text("Discard 子")
    with page.expect_event("requestfinished", lambda request: "judge" in request.url):
        held.pop().continue_()
    page.get_by_text("The coach's figures").tap()
    page.locator(".candidates tbody button").first.tap()
    expect(page.locator(".candidates .detail").first).to_be_visible()
    expect(verdict(page)).to_contain_text("Discard 子")

    page.route("**/hands/judge", lambda route: route.abort(), times=1)
    choose_rules(page, "common", seats=2)
    expect(verdict(page)).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator(".assumed")).to_contain_text("taken to have 61 cards")
    forgive(page)
