import json

import pytest
from playwright.sync_api import expect
from werkzeug import Response

from recorder.game.records import read_record
from recorder.game.replay import state_after
from recorder.hands.notation import format_hand
from schemas.cards import FACES
from tests.games import branch, encoded

SIDEWAYS = {"viewport": {"width": 844, "height": 390}}

pytestmark = pytest.mark.usefixtures("demos")


def add(page, data):
    headers = {"Content-Type": "application/json"}
    return page.request.post("/api/v1/records", data=encoded(data), headers=headers).json()["id"]


def at_step(page, step):
    expect(page.locator(".step-count b")).to_have_text(str(step))


@pytest.mark.parametrize(("screen", "lang"), [("desktop", "en"), ("phone", "zh")])
def test_a_new_game_steps_to_the_hu_that_the_command_gives(
    open_page, check_page, huapai, screen, lang
):
    page = open_page("/records", screen, lang)
    page.locator('[data-opens="bot-game"]').click()
    page.locator('[name="seed"]').fill("16")
    page.locator("#bot-game .primary").click(timeout=120_000)
    page.wait_for_url("**/records/*", timeout=120_000)
    record = read_record(page.request.get(f"/api/v1/records/{page.url.split('/')[-1]}").body())
    state = state_after(record.events, record.rules)
    scored = json.loads(huapai("score", "--json", format_hand(state.hand(state.winner))).stdout)

    page.wait_for_load_state("networkidle")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    forward = page.locator('[data-move="next"]')
    for _ in record.events[1:]:
        assert page.locator(".seal, .ladder").count() == 0
        forward.tap() if screen == "phone" else forward.click()
    assert [url for url in asked if "/assets/" not in url and "/cards/" not in url] == []
    if screen == "phone":
        page.locator(".to-count").tap()

    expect(page.locator(".score-total b")).to_have_text(f"{scored['hu']} 胡")
    lines = page.locator("button.score-line")
    assert [int(hu) for hu in lines.locator("> b").all_inner_texts()] == [
        group["hu"] for group in scored["groups"]
    ]
    expect(page.locator(".ladder [aria-current]")).to_contain_text(str(scored["points"]))
    lines.nth(2).tap() if screen == "phone" else lines.nth(2).click()
    for lit in (page.locator(".score-hand .lit"), page.locator(".board .lit")):
        faces = lit.evaluate_all("cards => cards.map(card => card.dataset.face)")
        assert sorted(faces) == sorted(scored["groups"][2]["cards"])
    check_page(page)


def test_keys_list_links_and_autoplay(open_page):
    page = open_page("/")
    page.get_by_role("link", name="See why the winner has 23 胡").click()
    expect(page.locator(".note")).to_contain_text("eight groups")
    for key, step in (("ArrowRight", 1), ("]", 4), ("]", 10), ("ArrowLeft", 9), ("Home", 0)):
        page.keyboard.press(key)
        at_step(page, step)
    page.get_by_role("tab", name="Events").click()
    expect(page.locator(".events")).not_to_contain_text("wins")
    page.locator(".events a", has_text="招 of 大").click()
    at_step(page, 25)
    page.wait_for_url("**step=25*")
    page.goto("/")
    page.get_by_role("link", name="Go on with the replay").click()
    at_step(page, 25)
    page.get_by_label("Place in the game").fill("36")
    for name in ("speed", "speed", "play"):
        page.locator(f'[data-move="{name}"]').click()
    expect(page.locator(".told")).to_have_text("Maple wins.")
    page.get_by_role("tab", name="Events").click()
    expect(page.locator(".events")).to_contain_text("Maple wins.")


def test_a_seat_sees_only_what_it_saw(open_page):
    page = open_page("/records/demo-1?step=11&seat=1")
    expect(page.locator(".told")).to_have_text("Maple draws a card from the wall's bottom.")
    dealer = page.locator('[data-seat="0"]')
    expect(dealer.locator(":is(.hand, .melds) [data-face]")).to_have_count(0)
    expect(page.locator(".hu-count-tile b")).to_have_text(["?", "11", "?"])
    page.get_by_label("Place in the game").fill("16")
    # Event 17 is the dealer's pass, which would tell that it holds a pair.
    page.keyboard.press("ArrowRight")
    at_step(page, 18)
    page.get_by_role("button", name="All hands").click()
    expect(dealer.locator(".melds [data-face]")).to_have_count(4)
    expect(page.locator(".told")).to_have_text("Maple draws 十.")


@pytest.mark.parametrize("held", [{}, SIDEWAYS], ids=["upright", "sideways"])
def test_a_phone_shows_the_whole_table_and_follows_swipes(open_page, check_page, held):
    page = open_page("/records/demo-2?step=40", "phone", "zh", **held)
    for part in (".near .hand", ".left .plate", ".told", '[data-move="next"]'):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    touch = page.context.new_cdp_session(page)
    for places, step in (((300, 240, 160), 41), ((160, 240, 300), 40)):
        for kind, x in zip(("touchStart", "touchMove", "touchMove"), places, strict=True):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 220}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        at_step(page, step)
    check_page(page)


def test_a_teacher_annotates_and_attaches_a_variation(open_page, check_page):
    page = open_page("/records/demo-1?step=3")
    page.locator("#more").click()
    page.get_by_role("button", name="Keep a copy").click()
    page.get_by_role("button", name="Write a note").click()
    page.locator("textarea").fill("Keep the **pair**.")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Write a note").click()
    page.locator(".note-form").get_by_role("button", name="六").click()
    check_page(page)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".note strong")).to_have_text("pair")
    expect(page.locator(".board .noted")).to_have_count(2)

    game_id = page.url.split("/")[-1].split("?")[0]
    page.goto(f"/records/{add(page, branch(game_id))}")
    page.get_by_role("button", name="Attach as a variation").click()
    page.get_by_role("textbox").fill("Another way")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Another way").click()
    at_step(page, 4)
    page.get_by_role("button", name="Write a note").click()
    page.locator("textarea").fill("Only in here.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".note")).to_contain_text("Only in here.")
    check_page(page)
    page.get_by_role("link", name="Back to the game").click()
    expect(page.locator(".note")).to_contain_text("Keep the pair.")


def test_a_presentation_stops_to_ask_the_room(open_page, check_page):
    page = open_page("/records/demo-1?step=8")
    page.get_by_role("button", name="Teach with it").click()
    page.get_by_role("button", name="Present", exact=True).click()
    expect(page.locator(".masthead")).to_be_hidden()
    page.locator('[data-move="play"]').click()
    expect(page.locator(".asking")).to_contain_text("What should Maple do?")
    expect(page.locator('[data-move="play"]')).to_have_accessible_name("Play the game through")
    for _ in range(2):
        page.locator('.near button[data-face="土"]').click()
    check_page(page)
    page.keyboard.press("PageDown")
    expect(page.locator(".asking")).to_contain_text("×2")
    page.get_by_label("Stop before each").check()
    page.keyboard.press("PageDown")
    expect(page.get_by_role("button", name="Show what happened")).to_be_visible()
    page.get_by_role("button", name="Stop presenting").click()
    expect(page.locator(".masthead")).to_be_visible()


def test_a_first_visit_is_under_a_megabyte_and_the_next_comes_from_the_cache(app, open_page):
    sent, answer = [], app.wsgi_app

    def counted(environ, start):
        response = Response.from_app(answer, environ, buffered=True)
        sent.append((environ["PATH_INFO"], len(response.data) + len(str(response.headers))))
        return response(environ, start)

    app.wsgi_app = counted
    page = open_page("/records/demo-1", "phone", "zh")
    # Steps need no request only if every face has come, whether or not the deal shows it.
    page.wait_for_load_state("networkidle")
    first, sent[:] = dict(sent), []
    assert sum(path.endswith(".webp") for path in first) == len(FACES) + 1
    assert sum(first.values()) < 1_000_000
    page.goto("/records/demo-2")
    page.wait_for_load_state("networkidle")
    assert [path for path, _ in sent if not path.startswith("/api/")] == ["/records/demo-2"]
    print(f"First visit: {sum(first.values())} bytes. Later: {sum(dict(sent).values())} bytes.")


def test_notes_and_actions_are_in_sight_without_scrolling(open_page):
    phone = open_page("/records/demo-1?step=9", "phone", "zh")
    expect(phone.locator(".note")).to_be_in_viewport(ratio=1)
    desktop = open_page("/records/demo-1")
    desktop.goto(f"/records/{add(desktop, desktop.request.get('/api/v1/records/demo-1').json())}")
    desktop.locator(".board").wait_for()
    expect(desktop.locator(".viewer-actions .button")).to_have_count(4)
    for action in desktop.locator(".viewer-actions .button").all():
        expect(action).to_be_in_viewport(ratio=1)
