"""Walks through the pages, for checks that every page must pass.

They also run in Chromium 102, where Playwright's locators fail, so they use scripts and the mouse.
"""

import os
import time
from pathlib import Path
from typing import NamedTuple

from tutorials.course import course

PATIENCE_SECONDS = 60
HAND = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六"
PLAYERS = ["Annabel", "王奶奶", "Chen", "Dorothy"]

_SHOWN = """(selector) => [...document.querySelectorAll(selector)].some(
  (each) => each.getClientRects().length && getComputedStyle(each).visibility === "visible")"""
#: A point near the top of the first match, once a tap there would reach it.
_AIM = """(selector) => {
  const target = [...document.querySelectorAll(selector)].find((each) => each.offsetWidth);
  target?.scrollIntoView({ block: "center" });
  const box = target?.getBoundingClientRect();
  const point = box && [box.left + box.width / 2, box.top + Math.min(box.height / 2, 12)];
  return point && target.contains(document.elementFromPoint(...point)) && point;
}"""
_ASK = """async ([path, body]) => {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const answer = await fetch(`/api/v1${path}`, body ? { ...post, body: JSON.stringify(body) } : {});
  if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
  return answer.json();
}"""
_SETTLED = """async () => {
  await Promise.all([...document.images].map((image) => {
    image.loading = "eager";
    return image.decode().catch(() => {});
  }));
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""

_TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text("utf-8")


def text_faults(page):
    return page.evaluate(_TEXT_FAULTS)


class Stop(NamedTuple):
    name: str
    #: A selector of cards that must be in sight there.
    cards: str | None = None


class Tourist:
    def __init__(self, page, site):
        self.page, self.site = page, site

    def until(self, script, argument):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := self.page.evaluate(script, argument)):
            assert time.monotonic() < deadline, f"{self.page.url} does not offer {argument}"
            self.page.wait_for_timeout(50)
        return found

    def see(self, selector):
        self.until(_SHOWN, selector)

    def go(self, path, ready="main"):
        assert self.page.goto(self.site + path).ok, path
        self.see(ready)

    def press(self, selector):
        self.page.mouse.click(*self.until(_AIM, selector))

    def get(self, path):
        return self.page.evaluate(_ASK, [path, None])

    def post(self, path, **body):
        return self.page.evaluate(_ASK, [path, body])

    def become_another(self):
        """A new visitor, with the same language and settings."""
        settings = self.page.evaluate("document.cookie").split("; ")
        self.page.context.new_cdp_session(self.page).send("Network.clearBrowserCookies")
        self.page.evaluate(
            "(all) => all.map((one) => (document.cookie = `${one}; path=/`))", settings
        )
        self.go("/")

    def photograph(self, name, **options):
        """Only if HUAPAI_SCREENSHOTS names a folder."""
        if folder := os.environ.get("HUAPAI_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name.replace('/', '_')}.png"), **options)

    def stops(self, walk):
        """Each stop of a walk, once it is drawn."""
        if not self.page.url.startswith(self.site):
            self.go("/")
        for stop in walk(self):
            if stop.cards:
                self.see(stop.cards)
            self.page.evaluate(_SETTLED)
            yield stop


def home(me):
    me.go("/")
    yield Stop("home", ".fan .card")
    me.press("[data-opens=settings]")
    me.see("#settings")
    yield Stop("settings")


def table(me):
    me.go("/play")
    yield Stop("play")
    me.press("[data-change-rules]")
    me.see(".ask-dialog .ask-presets")
    yield Stop("rule-questions")
    made = me.post("/tables", seats=["human", "greedy", "greedy"], seed=5)
    path = f"/tables/{made['id']}"
    seen = me.get(path)
    while passes := [action for action in seen["actions"] if action["type"] == "pass"]:
        me.post(f"{path}/actions", version=seen["version"], action=passes[0])
        seen = me.get(path)
    me.go(f"/play/{made['id']}")
    yield Stop("table", ".held .card")
    me.press(".held .card")
    me.see(".held [aria-pressed=true]")
    me.press(".held [aria-pressed=true]")
    yield Stop("table-after-a-move", ".near .discards .card, .near .melds .card")
    while not (seen := me.get(path))["result"]:
        me.post(f"{path}/actions", version=seen["version"], action=seen["actions"][-1])
    me.go(f"/play/{made['id']}")
    yield Stop("result", ".ending .score-hand .card")
    me.go("/play/" + me.post("/tables", seats=["human"] * 3)["id"], ".lobby .qr")
    yield Stop("lobby")


def viewer(me):
    me.go("/records/demo-1?step=20")
    yield Stop("viewer", ".near .hand .card")
    me.press("[data-move=last]")
    me.see(".score-total")
    yield Stop("viewer-at-a-win", ".score-hand .card")


def review(me):
    me.go("/records/demo-1?review=1", ".review-now .plans")
    yield Stop("review", ".near .hand .card")


def lessons(me):
    """The first step of each kind."""
    steps = {}
    for name, lesson in course().items():
        for step in lesson.steps:
            steps.setdefault(step.kind, f"/learn/lessons/{name}?step={step.id}")
    for kind, path in steps.items():
        me.go(path, f".step[data-kind={kind}]")
        yield Stop(f"lesson-{kind}", None if kind in ("text", "play") else ".step-body .card")


def drills(me):
    for name in ("name", "find", "pile"):
        me.go(f"/learn/drills/{name}")
        yield Stop(f"drill-{name}", ".drill .card")
    me.go("/learn/cards/三")
    yield Stop("card", ".likeness .card")
    me.go("/learn/practice/" + me.post("/practice", topic="count")["id"])
    yield Stop("practice", ".step-body .card")


def calculator(me):
    me.go("/calculator")
    me.press(".keypad button")
    yield Stop("calculator-begun", ".hand-tray .card")
    me.go(f"/calculator?hand={HAND}")
    yield Stop("calculator", ".score-hand .card")
    me.press(".hu-table-button")
    me.see("dialog .sets")
    yield Stop("hu-table")


def notebook(me):
    me.go("/records/notebooks/" + me.post("/notebooks", names=PLAYERS[:3])["id"])
    yield Stop("notebook", "#keys .card")
    me.press("#keys .keypad button")
    yield Stop("notebook-with-a-line", "#board .discards .card")
    me.page.evaluate("document.querySelector('#lines .line').click()")
    me.see(".correction")
    yield Stop("notebook-correction")


def scorepad(me):
    pad = me.post("/pads", players=PLAYERS, games=[{"winner": 0, "hu": 23}], losers_pay=True)
    me.go(f"/calculator/pads/{pad['id']}", "#totals b")
    yield Stop("scorepad")


def classes(me):
    me.post("/account", name="teacher", password="a long enough password")
    made = me.post("/classes", name="Friday evening")
    me.post(f"/classes/{made['id']}/tasks", kind="lesson", lesson="red-cards")
    me.post("/classes/join", code=made["code"], name=PLAYERS[0])
    me.go(f"/teach/classes/{made['id']}", ".class-grid tbody th")
    yield Stop("class")
    for name, path in [("class-rules", "rules"), ("new-task", "tasks/new")]:
        me.go(f"/teach/classes/{made['id']}/{path}")
        yield Stop(name)
    me.go(f"/learn/classes/{made['id']}")
    yield Stop("homework")


def live_class(me):
    room = me.post("/live", kind="drill", subject="name")["id"]
    me.go(f"/teach/live/{room}", "#screen img")
    yield Stop("live-lobby")
    version = me.get(f"/live/{room}/projector")["version"]
    me.post(f"/live/{room}/moves", version=version, move="next")
    yield Stop("live-projector", "#screen .card")
    me.become_another()
    me.post(f"/live/{room}/members", name=PLAYERS[1])
    me.go(f"/live/{room}")
    yield Stop("live-phone", "#stage .card")
    # Some pages are shut to a pupil who has a question open.
    me.become_another()


def editor(me):
    me.go("/teach/drafts/" + me.post("/drafts", lesson="red-cards")["id"], "#steps li")
    yield Stop("editor")
    me.go(
        "/teach/decks/"
        + me.post("/decks", format="huapai-deck", version=1, name="Ours", faces={})["id"]
    )
    yield Stop("deck")


WALKS = [
    home,
    table,
    viewer,
    review,
    lessons,
    drills,
    calculator,
    notebook,
    scorepad,
    classes,
    editor,
    live_class,
]


def plain_pages(app):
    """Every page that needs no id, found from the app's routes so that a new one is among them."""
    paths = {
        rule.rule
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and not rule.arguments and "." not in rule.rule
    }
    return sorted(path for path in paths - {"/healthz"} if not path.startswith("/api/"))
