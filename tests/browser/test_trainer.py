import pytest
from playwright.sync_api import expect

from tests.drill_answers import open_question, option

ASKING = ".drill:not(.settling) .options:not(:has(.good))"
ONWARD = ".drill:not(.settling) .onward:focus"


def answer(page, app, right=True):
    page.wait_for_selector(ASKING)
    page.keyboard.press(str(option(open_question(app), right) + 1))
    page.wait_for_selector(ASKING, state="detached")


def test_a_first_round_on_a_phone(app, open_page, check_page):
    page = open_page("/learn/drills", "phone")
    page.context.add_cookies([{"name": "aid", "value": "on", "url": page.url[:-13]}])
    page.get_by_role("link", name="Meet new cards").tap()
    expect(page.get_by_role("heading", name="Meet 6 new cards")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Ask me").tap()
    page.wait_for_selector(ASKING)
    check_page(page)
    question = open_question(app)
    assert page.locator("html").get_attribute("data-aid") is not None
    assert page.locator(".shown").evaluate("e => getComputedStyle(e, '::after').content") == "none"
    assert question.face not in page.locator(".stage").inner_html()
    expect(page.locator(".option").last).to_be_in_viewport(ratio=1)

    page.locator(".option").nth(option(question, right=False)).tap()
    expect(page.locator(".miss .marked")).to_have_count(2)
    check_page(page)
    page.reload()
    expect(page.locator("#tally")).to_have_text("1 / 12")
    for _ in range(11):
        answer(page, app)
    expect(page.get_by_role("heading", name="11 of 12 right")).to_be_visible()
    check_page(page)
    page.get_by_role("link", name="Your map of the cards").tap()
    expect(page.locator(".mastery [data-level=new]")).to_have_count(22)
    check_page(page)


@pytest.mark.parametrize("drill", ["find", "kind", "upside-down", "tip", "pile", "duel"])
def test_each_drill_works_by_keyboard(app, open_page, check_page, drill):
    page = open_page(f"/learn/drills/{drill}", lang="zh")
    if drill in ("find", "duel"):
        page.locator(ONWARD).press("Enter")
    answer(page, app, right=False)
    page.locator(ONWARD).press("Enter")
    answer(page, app)
    expect(page.locator("#tally")).to_have_text("2 / 12")
    if drill in ("find", "pile"):
        page.wait_for_selector(ASKING)
        check_page(page)


def test_a_sprint_runs_out(app, open_page, monkeypatch):
    page = open_page("/learn/drills/sprint", "phone")
    page.clock.install()
    page.reload()
    page.get_by_role("button", name="Start the clock").tap()
    answer(page, app)
    page.wait_for_selector(ASKING)
    monkeypatch.setattr("replay_web.learn.trainer.models.DrillRound.over", True)
    page.clock.fast_forward(61_000)
    expect(page.get_by_role("heading", name="1 of 1 right")).to_be_visible()


def test_an_answer_given_offline_can_be_given_again(app, open_page):
    page = open_page("/learn/drills/tip")
    page.wait_for_selector(ASKING)
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    page.keyboard.press("1")
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    assert "ERR_INTERNET_DISCONNECTED" in page.errors.pop()
    page.context.set_offline(False)
    answer(page, app)
    expect(page.locator("#tally")).to_have_text("1 / 12")


def test_the_gallery_leads_to_a_face_and_its_duel(open_page, check_page):
    page = open_page("/learn/cards", "phone")
    check_page(page)
    page.get_by_role("link", name="the number six").tap()
    expect(page.locator(".likeness .features")).to_contain_text("Red frame")
    check_page(page)
    page.get_by_role("link", name="Duel: 六 or 十?").tap()
    expect(page.locator(".compare .face-name")).to_have_text(["六 liù", "十 shí"])
