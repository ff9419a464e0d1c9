"""Cards are large enough to read, lie wholly on the screen, and have nothing over them."""

import io
from datetime import timedelta

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from replay_web.games.library import startup
from replay_web.games.table import new_tables, timing
from tests.browser.test_table import cards
from tests.browser.tour import text_faults
from tests.replay_web.games.table.players import Player, deal_with

PHONE, SHORT, TINY, SIDEWAYS = (390, 844), (390, 720), (320, 568), (844, 390)
DESK, PROJECTOR = (1280, 800), (1366, 768)
SCREENS = (PHONE, SHORT, TINY, SIDEWAYS, DESK, PROJECTOR)

#: Whatever lies over a card or cuts it off, once the layout has settled.
_FAULTS = """async () => {
  for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
  const box = (element) => element.getBoundingClientRect();
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => box(e).height);
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const holds = (a, b) =>
    b.left > a.left - 1 && b.right < a.right + 1 && b.top > a.top - 1 && b.bottom < a.bottom + 1;
  const laid = all(":is(.melds, .discards) .card[data-face]");
  const covers = all(`.meld > b, .plate, .saying, .note, .asking, .to-count, .advice, .stand-in,
    .toast, .choices > *, .count, .kit, .scrubber, .moves, .match-call.shown, .viewer-actions`);
  const frames = [new DOMRect(0, 0, innerWidth, innerHeight), box(all(".live, .board .felt")[0])];
  // The other seats of a table that is too tall for the screen are scrolled to.
  const seats = document.querySelector(".viewer-board.overfull") ? ".near" : ".seat";
  const faults = all(`.board ${seats} .card, .held .card, .spot .card`).flatMap((card) => [
    ...[...covers, ...laid]
      .filter((other) => other !== card && meet(box(other), box(card)))
      .map((other) => `${other.className || other.textContent} covers a card`),
    ...(frames.every((frame) => holds(frame, box(card))) ? [] : ["a card is cut off"]),
  ]);
  return [...new Set(faults)];
}"""


@pytest.fixture
def demos(app):
    with app.app_context():
        startup.start()


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def expect_clear(page, sizes=SCREENS):
    for size in sizes:
        resize(page, size)
        assert page.evaluate(_FAULTS) == [], size
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def width(page, selector):
    return page.locator(selector).first.bounding_box()["width"]


def meld_or_throw(seen):
    kinds = {action["type"]: action for action in reversed(seen["actions"])}
    return next(kinds[k] for k in ("fan", "zhao", "dui", "tong", "pass", "discard") if k in kinds)


@pytest.mark.parametrize(
    ("seats", "seed", "wall"), [(["human", "greedy", "greedy"], 1, 6), (["human", "random"], 2, 14)]
)
def test_a_crowded_table_fits_every_screen(open_page, seats, seed, wall):
    page = open_page("/", "phone", "zh")
    made = page.request.post("/api/v1/tables", data={"seats": seats, "seed": seed, "help": True})
    path = f"/api/v1/tables/{made.json()['id']}"
    seen = page.request.get(path).json()
    while seen["wall"] > wall or meld_or_throw(seen)["type"] == "pass":
        move = {"version": seen["version"], "action": meld_or_throw(seen)}
        seen = page.request.post(f"{path}/actions", data=move).json()
    page.goto(f"/play/{made.json()['id']}")
    expect(cards(page).first).to_be_visible()
    assert page.locator(".meld").count() >= 10
    assert page.locator(".discards .card").count() >= 24
    for size, least in {PHONE: 34, SHORT: 32, TINY: 22, SIDEWAYS: 24, DESK: 48}.items():
        expect_clear(page, [size])
        assert width(page, ".discards .card") >= least, size

    page.locator("[data-tool=hint]").tap()
    expect(page.locator(".advice p").first).to_be_visible()
    expect_clear(page)
    page.locator(".advice-words > button").tap()
    page.evaluate("document.documentElement.toggleAttribute('data-large')")
    expect_clear(page)

    while not seen["record"]:
        move = {"version": seen["version"], "action": meld_or_throw(seen)}
        seen = page.request.post(f"{path}/actions", data=move).json()
    for size in (PHONE, TINY, SIDEWAYS, DESK):
        resize(page, size)
        page.goto(f"/records/{seen['record']}?step=999&open=1")
        expect(page.locator(".meld").first).to_be_visible()
        expect_clear(page, [size])
        assert width(page, ".discards .card") >= (20 if size == SIDEWAYS else 24), size


def test_buttons_that_slide_in_do_not_shrink_the_cards(open_page, monkeypatch):
    monkeypatch.setattr(new_tables, "_deal", lambda *_, **__: deal_with("孔 孔 孔 孔", seed=6))
    page = open_page("/", "phone", reduced_motion="no-preference")
    table = page.request.post("/api/v1/tables", data={"seats": ["human", "greedy", "greedy"]})
    page.goto(f"/play/{table.json()['id']}")
    expect(page.locator("[data-action=pass]")).to_be_visible()
    page.locator(".choices .button").evaluate_all(
        "(all) => all.forEach((each) => (each.style.animation = 'rise 9999s'))"
    )
    expect_clear(page, [SHORT])
    size = page.locator(".live").evaluate("(live) => live.style.getPropertyValue('--table-card')")
    assert int(size.removesuffix("px")) >= 32


def test_the_offer_of_a_stand_in_and_autoplay_cover_no_card(open_page, new_client, monkeypatch):
    monkeypatch.setattr(new_tables, "_deal", lambda *_, **__: deal_with("孔 孔 孔 孔", seed=6))
    monkeypatch.setattr(timing, "ABSENCE", timedelta())
    client, page = new_client(), open_page("/", "phone")
    options = {"seats": ["human"] * 3, "timers": False, "name": "East"}
    table = client.post("/api/v1/tables", json=options).json
    host = Player(client, table["id"])
    page.request.post(f"{host.path}/join", data={"code": table["code"]})
    third = Player(new_client(), host.id)
    third.post("join", code=table["code"], name="West")
    third.do(type="pass")
    page.goto(f"/play/{host.id}")
    with page.expect_response("**/actions*"):
        page.locator("[data-action=pass]").tap()
    host.do(type="tong", cards=["孔"] * 4)
    expect(page.locator(".left .meld")).to_be_visible()
    expect(page.locator(".stand-in")).to_be_visible()
    expect_clear(page)

    page.locator("[data-tool=trustee]").tap()
    expect(page.locator(".choices")).to_contain_text("托管")
    expect_clear(page)
    for size in SCREENS:
        resize(page, size)
        cards(page).first.dispatch_event("click")
        cards(page).first.dispatch_event("click")
        expect(page.locator(".toast").last).to_be_visible()
        expect_clear(page, [size])


@pytest.mark.parametrize("query", ["", "&present=1"])
def test_a_note_and_the_controls_share_the_screen_with_every_card(demos, open_page, query):
    page = open_page("/", "phone")
    for size in SCREENS:
        resize(page, size)
        page.goto(f"/records/demo-1?step=9{query}")
        expect(page.locator(".note")).to_be_visible()
        expect_clear(page, [size])
        expect(page.locator(".transport")).to_be_in_viewport(ratio=1)
        expect(page.locator(".note")).to_be_in_viewport()
        assert text_faults(page) == [], size
    if query:
        assert page.evaluate("document.documentElement.scrollHeight") == PROJECTOR[1]
        assert width(page, ".near .hand .card") >= 66


def test_a_long_note_in_a_presentation_ends_above_a_phones_controls(demos, open_page):
    page = open_page("/", "phone", "en")
    resize(page, PHONE)
    page.goto("/records/demo-1?step=17&present=1")
    expect(page.locator(".note")).to_be_visible()
    expect_clear(page, [PHONE])
    note, controls = (page.locator(s).bounding_box() for s in (".note", ".transport"))
    assert note["y"] + note["height"] <= controls["y"]


def test_the_viewers_tools_and_a_reviews_plans_are_behind_nothing(demos, open_page):
    first_visit = open_page("/records/demo-1", large=None)
    expect(first_visit.get_by_role("button", name="Use large print")).to_be_visible()
    expect(first_visit.locator(".viewer-actions")).to_be_in_viewport(ratio=1)

    page = open_page("/records/demo-1?step=9", "phone")
    page.evaluate("scrollTo(0, 0)")
    for size in (PHONE, SHORT, TINY):
        resize(page, size)
        tools, controls = (
            page.locator(s).bounding_box() for s in (".viewer-actions", ".transport")
        )
        assert tools["y"] + tools["height"] <= controls["y"], size
    resize(page, PHONE)
    page.goto("/records/demo-1?step=9&review=0")
    expect(page.locator(".review-now .verdict")).to_be_visible()
    review, note = (page.locator(s).bounding_box() for s in (".review-now", ".note"))
    assert review["y"] + review["height"] <= note["y"]


def test_a_notice_in_the_notebook_covers_no_card(open_page):
    page = open_page("/", "phone")
    made = page.request.post("/api/v1/notebooks", data={"names": list("ABC")}).json()
    edits = [{"key": str(n), "edit": {"do": "card", "card": "花五"}} for n in range(3)]
    page.request.post(f"/api/v1/notebooks/{made['id']}/edits", data={"edits": edits})
    page.goto(f"/records/notebooks/{made['id']}")
    expect(page.locator("#asides")).to_contain_text("one 花五 too many")
    notice, board = (page.locator(s).bounding_box() for s in ("#asides", "#board"))
    assert notice["y"] + notice["height"] <= board["y"]


def test_the_button_that_deals_leaves_the_offer_of_help_in_sight(open_page):
    page = open_page("/play", "phone", "zh")
    for size in (PHONE, SHORT, TINY):
        resize(page, size)
        offer, deal = (page.locator(s).bounding_box() for s in ("[name=help]", "#options > button"))
        assert offer["y"] + offer["height"] <= deal["y"], size


def test_a_flowered_card_in_a_pile_differs_in_black_and_white_too(demos, open_page):
    page = open_page("/records/demo-1?step=9", "phone")

    def lightness_of_edge(face):
        card = page.locator(f'.near .pile .card[data-face="{face}"]').first
        card.locator("img").evaluate("(image) => image.decode()")
        picture = Image.open(io.BytesIO(card.screenshot())).convert("L")
        side = picture.width
        return ImageStat.Stat(picture.crop((side // 40, side // 3, side // 10, side))).mean[0]

    assert lightness_of_edge("五") - lightness_of_edge("花五") > 80
