"""The table's company in a browser: "you", bots' faces, speech, phrases, and a drawn game's end."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from replay_web.games.table import new_tables, timing
from replay_web.games.table.phrases import PHRASES
from tests.browser.test_table import WINNING, api, by_mouse
from tests.browser.tour import text_faults
from tests.replay_web.games.table.players import Player, deal_with
from tests.replay_web.games.table.test_company import READY
from tests.schemas.test_messages import SPACED_NAMES

#: A phrase that stays, on every plate.
SAY = """(plates, textContent) => plates.forEach((plate) => {
  plate.querySelector(".saying")?.remove();
  plate.append(Object.assign(document.createElement("span"), { className: "saying", textContent }));
})"""
#: This Chromium has no voices. These arrive when the test says so, as a phone's arrive late.
VOICES = """
window.spoken = [];
window.voices = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => voices.map((lang) => ({ lang, localService: true, default: 0 }));
speechSynthesis.speak = ({ text, lang }) => text && spoken.push([lang, text]);
"""


@pytest.fixture
def sit(open_page, monkeypatch):
    """Opens a table with this hand for its dealer, and gives the dealer's page."""

    def sit_(hand, screen="desktop", lang="en", **options):
        monkeypatch.setattr(new_tables, "_deal", lambda *_, **__: deal_with(hand))
        page = open_page("/", screen, lang)
        page.add_init_script(VOICES)
        page.table = page.request.post("/api/v1/tables", data=options).json()
        page.goto(f"/play/{page.table['id']}")
        return page

    return sit_


def test_bots_have_faces_and_only_public_cards_are_spoken(sit):
    page = sit(READY, seats=["human", "random", "beginner"], seed=1)
    expect(page.get_by_text("Your turn")).to_be_visible()
    expect(page.get_by_role("button", name="Take back")).to_be_disabled()
    expect(page.locator(".near .plate")).to_contain_text("You")
    expect(page.locator(".right .plate")).to_contain_text("BerryBot · Random")
    expect(page.locator(".plate .face")).to_have_count(2)
    page.evaluate("voices.push('zh-HK', 'en-GB', 'zh_CN')")
    expect(page.locator(".tap-shield")).to_have_count(0)
    with page.expect_response("**/actions*"):
        by_mouse(page, "子")
    seen = api(page)
    expect(page.locator(".choices")).to_have_attribute("data-version", str(seen["version"]))
    public = [step for step in seen["history"] if step["type"] not in ("deal", "ready", "draw")]
    spoken = page.evaluate("spoken")
    assert spoken[0] == ["zh-CN", "紫"] and len(spoken) == len(public)

    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Speak cards").uncheck()
    page.reload()
    page.evaluate("voices.push('zh-CN')")
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_label("Speak cards")).not_to_be_checked()


def test_friends_pass_by_hand_and_hear_phrases_in_their_own_language(sit, open_page):
    host = sit(READY, seats=["human", "human", "greedy"], timers=False)
    guest = open_page("/", "phone", "zh")
    guest.add_init_script(VOICES + "voices.push('zh-CN');")
    guest.goto(f"/play/join?code={host.table['code']}")
    guest.get_by_role("button", name="入座").tap()
    expect(guest.locator("[data-action=pass]")).to_be_visible()
    host.get_by_role("button", name="Chat").click()
    host.get_by_role("button", name="We're waiting!").click()
    expect(guest.locator(".left .plate")).to_contain_text("快点出牌哟！")
    assert guest.evaluate("spoken") == [["zh-CN", "快点出牌哟！"]]
    assert api(guest)["phase"] == "qing_tong" and api(guest)["actions"]


def test_the_wall_is_in_sight_while_the_next_friend_thinks(sit, new_client):
    host = sit(READY, seats=["human"] * 3, timers=False)
    friends = [Player(new_client(), host.table["id"]) for _ in "BC"]
    for friend in friends:
        friend.post("join", code=host.table["code"])
    for friend in reversed(friends):
        friend.do(type="pass")
    host.locator("[data-action=pass]").click()
    expect(host.get_by_text("Your turn")).to_be_visible()
    expect(host.locator(".tap-shield")).to_have_count(0)
    with host.expect_response("**/actions*"):
        by_mouse(host, "子")
    for friend in friends:
        if api(host)["phase"] == "claim" and friend.look()["actions"]:
            friend.do(type="pass")
    expect(host.locator(".told")).to_contain_text("draws")
    expect(host.locator(".wall")).to_have_css("opacity", "1")


def test_a_phrase_is_whole_and_leaves_its_speakers_clock_in_sight(sit, open_page, monkeypatch):
    monkeypatch.setattr(timing, "ANSWER", timedelta(seconds=900))
    host = sit(READY, seats=["human", "human", "greedy"], timers=True)
    guest = open_page("/", "phone")
    guest.request.post(f"/api/v1/tables/{host.table['id']}/join", data={"code": host.table["code"]})
    guest.goto(host.url)
    expect(guest.locator(".near .clock")).to_be_visible()
    guest.get_by_role("button", name="Chat").click()
    guest.get_by_role("button", name="We're waiting!").click()
    guest.wait_for_function(
        """() => {
          const clock = document.querySelector(".near .clock");
          if (!clock || !document.querySelector(".near .saying")) return false;
          const { x, y, width, height } = clock.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2) === clock;
        }"""
    )
    guest.set_viewport_size({"width": 320, "height": 640})
    guest.evaluate("document.documentElement.toggleAttribute('data-large')")
    for phrase in PHRASES.values():
        guest.locator(".plate").evaluate_all(SAY, str(phrase))
        assert text_faults(guest) == []


def test_no_clock_runs_while_the_connection_is_lost(sit, monkeypatch):
    monkeypatch.setattr(timing, "TURN", timedelta(seconds=900))
    page = sit(READY, timers=True)
    expect(page.get_by_text("Your turn")).to_be_visible()
    expect(page.locator(".clock")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_role("button", name="Arrange").click()
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    expect(page.locator(".clock")).to_have_count(0)
    page.context.set_offline(False)
    expect(page.locator(".clock")).to_be_visible()
    page.errors[:] = [error for error in page.errors if "DISCONNECTED" not in error]


def test_a_page_spaces_names_in_chinese_as_the_server_does(open_page):
    page = open_page("/play", lang="zh")
    translate = """async ([template, name]) => {
      const script = document.querySelector("script[src$='/ui/static/page.js']");
      return (await import(new URL("words.js", script.src))).t(template, { name });
    }"""
    for template, name, chinese in SPACED_NAMES:
        assert page.evaluate(translate, [template, name]) == chinese


def test_the_plates_do_not_give_the_points_away_before_the_result(sit):
    page = sit(WINNING)
    page.locator("[data-action=win]").click()
    expect(page.get_by_text("You win!")).to_be_visible()
    # The board stays in the page as it was last drawn, at the winning step.
    expect(page.locator(".live .seal")).to_have_text("和")
    expect(page.locator(".live .status")).to_have_count(0)
    page.get_by_role("button", name="Next game").click()
    expect(page.locator(".near .status")).to_have_text("1 pt")


def draw_the_game(page):
    """Throw whatever is drawn, and claim nothing, until the wall runs out."""
    expect(page.locator(".to-discard")).to_be_visible()
    address, seen = page.url, api(page)
    page.goto("/")
    while not seen["result"]:
        kinds = {action["type"] for action in seen["actions"]}
        newest = {"type": "discard", "card": seen["hand"][-1]}
        move = {
            "version": seen["version"],
            "action": {"type": "pass"} if "pass" in kinds else newest,
        }
        seen = page.request.post(f"/api/v1/tables/{seen['id']}/actions", data=move).json()
    page.goto(address)
    return seen


def test_a_drawn_game_ends_with_the_waits_at_the_table_and_in_the_replay(sit, check_page):
    page = sit(READY, "phone", seats=["human", "random", "random"], seed=1)
    seen = draw_the_game(page)
    own = page.locator(".final-waits li").first
    expect(own).to_be_in_viewport(ratio=1)
    expect(own.locator(".card")).to_have_count(len(seen["result"]["final_hands"][0]["waits"]))
    check_page(page)
    page.goto(f"/records/{seen['record']}")
    expect(page.locator(".near .plate")).to_contain_text("You")
    expect(own).to_be_hidden()
    page.keyboard.press("End")
    expect(own).to_contain_text("held it")


@pytest.mark.parametrize("reload", [False, True])
def test_a_sign_up_whose_reply_was_lost_can_be_sent_again(open_page, reload):
    page = open_page("/account")
    cookies = page.context.cookies()

    def lose_reply(route):
        route.fetch()
        if reload:
            page.context.add_cookies(cookies)
        route.abort()

    def sign_up():
        form = page.locator("[data-call=register]")
        form.locator("[name=name]").fill("Mei")
        form.locator("[name=password]").fill("a long password")
        form.locator("[name=password]").press("Enter")

    page.route("**/api/v1/account", lose_reply, times=1)
    sign_up()
    expect(page.locator(".toasts > *")).to_be_visible()
    if reload:
        page.reload()
    sign_up()
    expect(page.locator("[data-call=sign-out]")).to_be_visible()
    page.errors[:] = [error for error in page.errors if "Failed to load" not in error]
