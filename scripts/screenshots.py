"""Make the pictures in docs/images, in each language, from a server of its own.

    python -m scripts.screenshots [NAME…]

The pupils in them are this script, answering through the API.
"""

import io
import os
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import click
from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

from schemas.messages import LANGUAGES, ROOT, Language, translate
from tests.browser.chromium import SCREENS, launch
from tests.serving import own_server
from tutorials.course import course
from tutorials.grading import task_of

FOLDER = ROOT / "docs" / "images"
GAME = "demo-1"
REVIEWED, REVIEWED_SEAT = "demo-1", 0
_PATIENCE_MS = 90_000


class Studio:
    """Opens pages as new visitors who read one language."""

    def __init__(self, browser: Browser, site: str, lang: Language) -> None:
        self.browser, self.site, self.lang = browser, site, lang

    def visitor(self, screen: str = "desktop") -> Page:
        locale = "zh-CN" if self.lang == "zh" else "en-GB"
        options: dict[str, Any] = {"device_scale_factor": 1.25, **SCREENS[screen]}
        context = self.browser.new_context(
            base_url=self.site, locale=locale, reduced_motion="reduce", **options
        )
        context.add_cookies([{"name": "large", "value": "off", "url": self.site}])
        # The locale holds for pages, but not for requests that this script makes itself.
        context.set_extra_http_headers({"Accept-Language": locale})
        context.set_default_timeout(_PATIENCE_MS)
        return context.new_page()


def post(page: Page, path: str, **body: Any) -> Any:
    response = page.request.post(f"/api/v1{path}", data=body)
    if not response.ok:
        raise click.ClickException(f"{path}: {response.text()}")
    return response.json()


def shot(page: Page, ready: str, scrolled: int = 0) -> Image.Image:
    """The page once it shows `ready` and all its cards. The page is then closed."""
    page.locator(ready).first.wait_for()
    page.evaluate("(top) => scrollTo(0, top)", scrolled)
    page.evaluate("Promise.all([...document.images].map((image) => image.decode().catch(() => 0)))")
    picture = Image.open(io.BytesIO(page.screenshot()))
    page.context.close()
    return picture


def viewer(studio: Studio) -> Image.Image:
    page = studio.visitor()
    page.set_viewport_size({"width": 1440, "height": 900})
    page.goto(f"/records/{GAME}")
    page.locator("[data-move=last]").click()
    return shot(page, ".score-total")


def phones(studio: Studio) -> Image.Image:
    lesson = studio.visitor("phone")
    lesson.goto("/learn/lessons/double?step=whole")
    screens = [shot(lesson, ".step .card")]

    table = studio.visitor("phone")
    table.goto(f"/play/{game_under_way(table)}")
    table.locator("[data-tool=hint]").click()
    screens.append(shot(table, ".advised"))

    review = studio.visitor("phone")
    review.goto(f"/records/{REVIEWED}?review={REVIEWED_SEAT}")
    review.locator(".review-now .plans").wait_for()
    screens.append(shot(review, ".review-now .plans", scrolled=review.evaluate("scrollY")))
    return side_by_side(screens)


def game_under_way(page: Page, turns: int = 5) -> str:
    """A table at which the coach's hints were followed, up to a turn of the visitor's."""
    table = post(page, "/tables", seats=["human", "greedy", "greedy"], seed=5, help=True)["id"]
    while True:
        seen = page.request.get(f"/api/v1/tables/{table}").json()
        turns -= any(action["type"] == "discard" for action in seen["actions"])
        if not turns:
            return str(table)
        action = post(page, f"/tables/{table}/help", ask="hint")["action"]
        post(page, f"/tables/{table}/actions", version=seen["version"], action=action)


def side_by_side(screens: list[Image.Image], gap: int = 48) -> Image.Image:
    width, height = screens[0].size
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), gap, fill=255)
    row = Image.new("RGBA", (len(screens) * (width + gap) - gap, height))
    for place, screen in enumerate(screens):
        row.paste(screen, (place * (width + gap), 0), corners)
    return row.resize((row.width * 2 // 3, height * 2 // 3), Image.Resampling.LANCZOS)


def pictures(studio: Studio) -> Image.Image:
    page, game = studio.visitor(), f"/api/v1/records/{REVIEWED}"
    page.goto(f"/records/{REVIEWED}?review={REVIEWED_SEAT}")
    page.locator(".scoreline").wait_for()
    seat = page.request.get(f"{game}/review").json()["review"]["seats"][REVIEWED_SEAT]
    event = seat["moments"][0]
    games = [{"winner": n * n % 3, "hu": 17 + n * 7 % 20} if n % 5 else {} for n in range(1, 13)]
    pad = post(page, "/pads", players=["甲", "乙", "丙"], games=games, losers_pay=True)
    paths = [
        f"{game}/pictures/ending",
        f"{game}/pictures/question?seat={REVIEWED_SEAT}&step={event - 1}",
        f"{game}/pictures/verdict/{event}",
        f"/api/v1/pads/{pad['id']}/picture",
    ]
    links = (page.request.get(path) for path in paths)
    made = [Image.open(io.BytesIO(page.request.get(link.json()["url"]).body())) for link in links]
    page.context.close()
    step = made[0].width + 48
    row = Image.new("RGBA", (len(made) * step - 48, max(each.height for each in made)))
    for place, each in enumerate(made):
        row.paste(each, (place * step, 0))
    return row.reduce(3)


def presenting(studio: Studio) -> Image.Image:
    page = studio.visitor()
    page.goto(f"/records/{GAME}?step=9")
    page.locator("[data-opens=teach-with]").click()
    page.locator("#present").click()
    return shot(page, "#stop-presenting:visible")


def live(studio: Studio) -> Image.Image:
    """The reveal of a discard, for which each pupil has picked one of the first few moves."""
    page = studio.visitor()
    room = f"/live/{post(page, '/live', kind='game', subject=GAME, event=9, ask=True)['id']}"
    shown = page.request.get(f"/api/v1{room}/projector").json()
    shown = post(page, f"{room}/moves", version=shown["version"], move="next")
    moves = [each["move"] for each in shown["step"]["moves"]]
    for number in range(12):
        pupil = studio.visitor()
        post(pupil, f"{room}/members", name=str(number))
        body = {"question": shown["question"]["id"], "answer": moves[number**2 % 7]}
        pupil.request.post(f"/api/v1{room}/answer", data=body)
        pupil.context.close()
    post(page, f"{room}/moves", version=shown["version"], move="next")
    page.goto(f"/teach{room}")
    return shot(page, ".live-tally")


def editor(studio: Studio) -> Image.Image:
    page = studio.visitor()
    page.goto(f"/records/{GAME}")
    page.get_by_role("button", name=translate("Teach with it", studio.lang)).click()
    page.locator("#make-lesson").click()
    page.locator("#steps li").last.click()
    return shot(page, "#preview .step .card")


def grid(studio: Studio) -> Image.Image:
    page = studio.visitor()
    page.goto(f"/teach/classes/{busy_class(studio, page)}")
    page.set_viewport_size({"width": 1280, "height": 900})
    return shot(page, ".class-grid")


def busy_class(studio: Studio, teacher: Page) -> str:
    """A class whose pupils are each a little further behind, and wrong at different cards."""
    chinese = studio.lang == "zh"
    post(teacher, "/account", name=f"teacher-{studio.lang}", password=os.urandom(12).hex())
    made = post(teacher, "/classes", name="周五晚班" if chinese else "Friday evening")
    lessons = ["red-cards", "number-cards", "count-jing"]
    tasks = [{"kind": "lesson", "lesson": name} for name in lessons] + [{"kind": "deal"}]
    today = datetime.now(UTC).replace(hour=20, minute=0)
    for weeks, task in enumerate(tasks, 1):
        due = (today + timedelta(weeks=weeks)).isoformat()
        post(teacher, f"/classes/{made['id']}/tasks", due_at=due, **task)
    for number in range(1, 5):
        pupil = studio.visitor()
        name = f"{number} 号学生" if chinese else f"Pupil {number}"
        post(pupil, "/classes/join", code=made["code"], name=name)
        answers = [each for lesson in lessons for each in _answers(lesson, slip_every=7 - number)]
        for path, answer in answers[: len(answers) * (6 - number) // 5]:
            post(pupil, path, answer=answer)
        pupil.context.close()
    return str(made["id"])


def _answers(name: str, slip_every: int) -> Iterator[tuple[str, Any]]:
    lesson = course()[name]
    for number, step in enumerate(lesson.steps):
        task, path = task_of(lesson, step), f"/lessons/{name}/steps/{step.id}/answer"
        if step.kind in ("name_card", "find_card") and number % slip_every == 0:
            shown = task.present()
            yield path, next(c for c in shown.get("names", shown["secret"]) if c != step.card)
        if task.reader:
            yield path, task.worked().answer


SCENES: dict[str, Callable[[Studio], Image.Image]] = {
    scene.__name__: scene for scene in (viewer, phones, presenting, live, editor, grid, pictures)
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(SCENES)))
def main(names: tuple[str, ...]) -> None:
    FOLDER.mkdir(exist_ok=True)
    with own_server() as (site, _), sync_playwright() as playwright, launch(playwright) as browser:
        for lang in LANGUAGES:
            for name in names or SCENES:
                path = FOLDER / f"{name}.{lang}.webp"
                SCENES[name](Studio(browser, site, lang)).save(path, quality=80, method=6)
                click.echo(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1024} kB")


if __name__ == "__main__":
    main()
