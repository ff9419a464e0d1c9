"""Real pages in Chromium. A test fails if any page that it opened logs an error."""

import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from replay_web.games.library import startup
from tests.browser.chromium import SCREENS, launch
from tests.jobs import working

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def jobs_paused(app):
    """The app's background jobs run, except inside `with jobs_paused:`."""
    with working(app) as pause:
        yield pause


@pytest.fixture
def demos(app):
    with app.app_context():
        startup.start()


@pytest.fixture
def site(app, jobs_paused):
    """The address at which `app` is being served."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.05])
    thread.start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    thread.join()


@pytest.fixture
def open_page(browser, site):
    """Opens a path as a new visitor. A test that causes an error takes it out of `page.errors`.

    The visitor has answered the offer of large print, unless `large` is None.
    """
    pages = []

    def open_(path="/", screen="desktop", lang="en", large="off", **options):
        options = SCREENS[screen] | {"reduced_motion": "reduce"} | options
        locale = "zh-CN" if lang == "zh" else "en-GB"
        page = browser.new_context(base_url=site, locale=locale, **options).new_page()
        if large:
            page.context.add_cookies([{"name": "large", "value": large, "url": site}])
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        pages.append(page)
        page.goto(path)
        return page

    yield open_
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture
def check_page():
    """Asserts that axe finds nothing serious, light or dark, and nothing scrolls sideways."""

    def check(page):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
            serious = [
                (scheme, violation["id"], [node["html"][:160] for node in violation["nodes"][:3]])
                for violation in found.response["violations"]
                if violation["impact"] in ("serious", "critical")
            ]
            assert serious == [], page.url
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= page.viewport_size["width"], page.url

    return check
