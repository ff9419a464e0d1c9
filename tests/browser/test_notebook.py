import re

import pytest
from playwright.sync_api import expect

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from tests.browser.test_pictures import seal
from tests.noting import noted, taps_for, verdicts
from tests.reviewing import careless_game

PHONE = {"viewport": {"width": 390, "height": 720}}
EDITS = "**/notebooks/*/edits"
#: An event is timed when it is made, so these two are close however busy the machine is.
DOUBLE_TAP = """(key) => [1, 2]
  .map(() => new MouseEvent("click", { bubbles: true }))
  .forEach((tap) => key.dispatchEvent(tap))"""


class Writer:
    """Somebody at the notebook's page, who counts their taps."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, control):
        control.tap()
        self.taps += 1

    def key(self, face):
        return self.page.locator("#keys").get_by_role("button", name=face, exact=True)

    def cards(self, faces):
        """Without waiting for any answer, so a key may still be shown as off."""
        for face in faces.split():
            self.key(face).tap(force=True)

    def press(self, name, within="body"):
        """After the moment in which it would be taken for the second half of a double tap."""
        expect(self.page.locator(".tap-shield")).to_have_count(0)
        self.tap(self.page.locator(within).get_by_role("button", name=name).first)

    def caught_up(self):
        expect(self.page.locator(".notebook-keys")).to_have_attribute("data-waiting", "0")
        expect(self.page.locator(".tap-shield")).to_have_count(0)

    def note(self, edit):
        """Do what the page asks for."""
        page = self.page
        if edit["do"] == "card":
            self.tap(self.key(edit["card"]))
        elif edit["do"] == "call":
            self.tap(page.locator(f"[data-call={edit['kind']}]"))
        elif edit["do"] == "seat" and page.locator(".who-called").is_visible():
            self.tap(page.locator(f".who-called [data-seat='{edit['seat']}']"))
        elif edit["do"] == "meld" and page.locator(".ways").is_visible():
            label = "Face down" if "?" in edit["cards"] else " ".join(edit["cards"])
            self.tap(page.locator(".ways").get_by_role("button", name=label, exact=True))
        self.caught_up()

    def expect_lines(self, *lines):
        self.caught_up()
        expect(self.page.locator("#lines .line:not(.dealt) .grow")).to_have_text(list(lines))


@pytest.fixture
def onlooker(open_page):
    """At a new notebook of A, B and C, with no hand in sight."""
    page = open_page("/", "phone", **PHONE)
    made = page.request.post("/api/v1/notebooks", data={"names": list("ABC")}).json()
    page.goto(f"/records/notebooks/{made['id']}")
    return Writer(page)


def read_review(page):
    page.set_default_timeout(180_000)
    page.locator(".scoreline").wait_for()
    game = re.search(r"/records/(\w+)", page.url)[1]
    review = page.request.get(f"/api/v1/records/{game}/review").json()["review"]
    return page.locator(".scoreline").inner_text(), verdicts(review, 0)


def test_a_whole_game_is_noted_from_one_seat_with_a_slip_and_has_the_same_review(
    open_page, check_page
):
    whole = play_game(["beginner", "greedy", "greedy"], 9)
    page = open_page("/", "phone", **PHONE)
    writer = Writer(page)
    writer.tap(page.get_by_role("link", name="Note a game"))
    if dealer := whole.events[0].dealer:
        writer.tap(page.get_by_label("Dealer").nth(dealer))
    writer.press("Start noting")
    writer.caught_up()
    set_up, places = writer.taps, page.locator("#keys .keypad").bounding_box()

    taps = list(taps_for(whole, (0,)))
    thrown = [(at, e) for at, e in enumerate(whole.events) if e.type == "discard"]
    at, right = next(
        (at, e) for at, e in thrown[3:] if e.seat and whole.events[at + 1].type == "draw"
    )
    for event, edit in taps:
        writer.note({"do": "card", "card": "二"} if event == at else edit)
        if event == at:
            line = page.locator("#lines .line:not(.dealt)").count() - 1
            assert page.locator("#keys .keypad").bounding_box() == places
            assert places["y"] + places["height"] <= 720 and page.evaluate("scrollY") == 0
            check_page(page)
        if event > at + 6 and edit["do"] == "card" and line is not None:
            before = writer.taps
            writer.press("Lines")
            writer.tap(page.locator("#lines .line:not(.dealt)").nth(line))
            check_page(page)
            expect(page.locator(".tap-shield")).to_have_count(0)
            writer.tap(
                page.locator("dialog[open]").get_by_role("button", name=right.card, exact=True)
            )
            writer.press("Lines")
            writer.caught_up()
            line, correction = None, writer.taps - before
    writer.press("Save to the library")
    expect(page.get_by_text("Saved to the library.")).to_be_visible()
    check_page(page)
    # The figures of docs/notebook.md.
    assert (len(whole.events), set_up, correction, writer.taps) == (66, 3, 4, 96)

    page.get_by_role("link", name="Review the game").tap()
    reviewed = read_review(page)
    headers = {"Content-Type": "application/json"}
    game = page.request.post("/api/v1/records", data=write_record(whole), headers=headers).json()
    page.goto(f"/records/{game['id']}?review=0")
    assert reviewed[1] and reviewed == read_review(page)


def test_quick_taps_are_neither_lost_nor_doubled_by_slow_or_lost_replies(onlooker):
    page, held = onlooker.page, []
    # Every request is held: on a slow machine the page gives up the first and sends another.
    holding = True
    page.route(EDITS, lambda route: held.append(route) if holding else route.continue_())
    onlooker.cards("上 上 大")
    onlooker.key("对").evaluate(DOUBLE_TAP)
    onlooker.key("B").tap()
    onlooker.cards("人")
    expect(page.locator("#prompt")).to_contain_text("taps kept")
    held[0].fetch()
    holding = False
    for route in held:
        route.abort()
    onlooker.expect_lines(
        "A discards 上", "B discards 上", "C discards 大", "B: 对", "B discards 人"
    )
    page.errors.clear()


def test_taps_without_a_connection_outlast_the_page(onlooker):
    page = onlooker.page
    onlooker.cards("上")
    onlooker.caught_up()
    page.route(EDITS, lambda route: route.abort())
    onlooker.cards("大 可 Undo 人")
    expect(page.get_by_text("No connection")).to_be_visible()
    page.reload()
    expect(page.locator("#prompt")).to_have_text("4 taps kept. Carry on.")
    onlooker.cards("孔")
    expect(page.get_by_text("the table and the prompt stand still")).to_be_visible()
    kept = page.get_by_role("list", name="Taps that wait").get_by_role("listitem")
    expect(kept).to_have_text(["", "", "Undo", "", ""])
    expect(kept.last.get_by_role("img", name="孔")).to_be_visible()
    page.unroute(EDITS)
    onlooker.expect_lines("A discards 上", "B discards 大", "C discards 人", "A discards 孔")
    expect(page.get_by_text("No connection")).to_be_hidden()
    page.errors.clear()


def test_what_cannot_happen_is_noted_only_on_insisting_and_is_marked_until_mended(onlooker):
    page = onlooker.page
    onlooker.cards("花五 花五")
    onlooker.caught_up()
    onlooker.cards("花五")
    onlooker.press("Note it anyway")
    expect(page.locator("#asides")).to_contain_text("Line 3: That is one 花五 too many")
    onlooker.press("Lines")
    onlooker.press("B discards")
    onlooker.press("Delete it")
    onlooker.press("Out of turn")
    onlooker.press("Insert before")
    onlooker.press("上", "dialog[open]")
    onlooker.expect_lines("A discards 花五", "B discards 上", "C discards 花五")

    onlooker.press("More for this notebook")
    onlooker.press("Players and rules")
    page.get_by_label("Name of player 1").fill("<i>东")
    page.get_by_label("Hand in sight").first.check()
    onlooker.press("Save", "dialog[open]")
    onlooker.press("<i>东's dealt hand")
    page.get_by_label("Or type the hand").fill("上大猫")
    onlooker.press("Save", "dialog[open]")
    expect(page.locator("dialog[open] .hand-problem")).to_contain_text("猫")
    page.get_by_label("Or type the hand").fill("上大人")
    onlooker.press("Save", "dialog[open]")
    expect(page.locator("#lines .dealt")).to_contain_text("23 cards are missing")
    page.errors[:] = [error for error in page.errors if "status of 400" not in error]

    page.goto("/records")
    expect(page.locator("#unsaved")).to_contain_text("3 lines noted")
    onlooker.press("Delete this notebook")
    onlooker.press("Delete this notebook", "dialog[open]")
    expect(page.locator("#unsaved")).to_have_count(0)


def test_a_win_on_a_discard_leads_to_the_rules_and_its_hand_is_taken_whatever_went_before(onlooker):
    page = onlooker.page
    onlooker.cards("花五 花五 三 对")
    onlooker.key("A").tap()
    onlooker.cards("上")
    onlooker.caught_up()
    expect(page.locator(".ways")).to_contain_text("三 三 花三")
    onlooker.cards("点炮")
    expect(page.locator("#asides")).to_contain_text("This game's rules have no 点炮")
    onlooker.press("Change the rules")
    onlooker.press("Change", "dialog[open]")
    page.locator("[name=ask-preset][value=common]").check()
    onlooker.press("Use just here", "dialog[open]")
    onlooker.press("Save", "dialog[open]")
    expect(page.locator("[data-call=fed_win]")).to_have_attribute("aria-disabled", "false")
    onlooker.press("点炮")
    onlooker.press("B", ".who-called")
    onlooker.caught_up()
    onlooker.cards("花五")
    onlooker.press("Note it anyway")
    expect(page.locator("#prompt")).to_have_text("B's winning hand: 24 to go")
    expect(page.locator(".question")).to_contain_text("not the winning discard")


def test_back_leaves_the_lines_and_not_the_notebook(onlooker):
    page, address = onlooker.page, onlooker.page.url
    onlooker.press("Lines")
    page.reload()
    expect(page.locator("#lines")).to_be_visible()
    page.go_back()
    expect(page.locator("#lines")).to_be_hidden()
    assert page.url == address


def test_last_nights_games_are_dated_by_the_writers_clock(open_page):
    page = open_page("/records/notebooks", "phone", timezone_id="Asia/Shanghai", **PHONE)
    writer, played = Writer(page), page.get_by_label("Played at")
    expect(page.get_by_role("button", name="Start noting")).to_be_in_viewport(ratio=1)
    played.fill("2026-01-31T00:15")
    page.get_by_label("Hand in sight").first.uncheck()
    writer.press("Start noting")
    writer.cards("上 自摸")
    writer.press("Enter only the 胡")
    page.get_by_label("胡 as the table counted").fill("23")
    writer.press("Save", "dialog[open]")
    writer.press("Save to the library")
    game = page.get_by_role("link", name="Replay it").get_attribute("href")
    assert page.request.get(f"/api/v1{game}").json()["played_at"] == "2026-01-30T16:15:00+00:00"
    writer.caught_up()
    assert seal(page) == "和"
    page.keyboard.press("Escape")
    writer.caught_up()
    page.get_by_role("link", name="Note the next game").tap()
    expect(played).to_have_value("2026-01-31T00:16")


def test_an_uploaded_game_opens_in_a_notebook(open_page):
    page, whole = open_page("/", "phone", **PHONE), careless_game()
    game = page.request.post("/api/v1/records", data=noted(whole, (0,))).json()
    page.goto(f"/records/{game['id']}")
    page.get_by_role("button", name="Open its notebook").tap()
    expect(page.locator("#prompt")).to_contain_text(f"wins with {whole.events[-1].hu} 胡")


def test_a_game_goes_from_a_score_pad_to_the_notebook_and_back(open_page, check_page):
    page = open_page("/", "phone", **PHONE)
    pad = page.request.post("/api/v1/pads", data={"players": list("ABC"), "first_dealer": 1}).json()
    page.goto(f"/calculator/pads/{pad['id']}")
    page.get_by_role("link", name="Note this game").tap()
    page.get_by_label("Hand in sight").first.uncheck()
    writer = Writer(page)
    writer.press("Start noting")
    expect(page.locator("#prompt")).to_have_text("What does B discard?")
    writer.cards("上 自摸")
    writer.press("Enter only the 胡")
    page.get_by_label("胡 as the table counted").fill("23")
    writer.press("Save", "dialog[open]")
    writer.press("Save to the library")
    writer.caught_up()
    page.get_by_role("link", name="Enter on the score pad").tap()
    writer.press("Write it down")
    expect(page.locator(".pad-games .won")).to_have_text("+223 胡")
    check_page(page)
    page.get_by_role("link", name="Replay game 1").tap()
    page.get_by_role("link", name="Open its notebook").tap()
    expect(page.locator("#prompt")).to_have_text("C wins with 23 胡")
