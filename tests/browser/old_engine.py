"""The main pages in a real Chromium 102. Only `scripts/test-old-engine` runs this file."""

import os
import re
import socket
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import tour

WINDOW = Path(__file__).with_name("qt_window.py")
#: A wide screen gets only the pages that it lays out in another way.
SCREENS = {
    "phone": (390, 844, "zh", tour.WALKS),
    "desktop": (1280, 800, "en", [tour.table, tour.viewer, tour.notebook, tour.live_class]),
}
SETTLING_SECONDS = 5
CARD_FAULTS = Path(__file__).with_name("card_faults.js").read_text("utf-8")


@pytest.fixture(scope="module")
def old_page(tmp_path_factory):
    log = tmp_path_factory.mktemp("qt") / "log"
    # Qt refuses port 0.
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    as_root = " --no-sandbox" if os.geteuid() == 0 else ""
    env = os.environ | {
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{port}",
        "QTWEBENGINE_CHROMIUM_FLAGS": f"--disable-gpu{as_root}",
    }
    command = [os.environ["OLD_ENGINE_PYTHON"], WINDOW]
    with log.open("w") as output, subprocess.Popen(command, env=env, stderr=output) as window:
        try:
            deadline = time.monotonic() + tour.PATIENCE_SECONDS
            while not (address := re.search(r"listening on (ws://\S+)\s", log.read_text())):
                assert window.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            with sync_playwright() as playwright:
                browser = playwright.chromium.connect_over_cdp(address[1], no_defaults=True)
                (context,) = browser.contexts
                page = context.pages[0] if context.pages else context.wait_for_event("page")
                assert " Chrome/102." in page.evaluate("navigator.userAgent")
                page.errors = []
                page.on("pageerror", lambda error: page.errors.append(str(error)))
                page.on(
                    "console", lambda line: line.type == "error" and page.errors.append(line.text)
                )
                yield page
        finally:
            window.terminate()


def card_faults(page, cards):
    """Those that last: a page that has only just been laid out may show no card yet."""
    deadline = time.monotonic() + SETTLING_SECONDS
    while (faults := page.evaluate(CARD_FAULTS, cards)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return faults


@pytest.mark.parametrize("screen", SCREENS)
def test_the_main_pages_run_and_lay_out_their_cards(old_page, site, demos, screen):
    page, (width, height, lang, walks) = old_page, SCREENS[screen]
    page.set_viewport_size({"width": width, "height": height})
    me, found = tour.Tourist(page, site), {}
    me.go(f"/?lang={lang}")
    try:
        for walk in walks:
            for stop in me.stops(walk):
                me.photograph(f"{screen}-{stop.name}")
                faults = card_faults(page, stop.cards) if stop.cards else []
                if page.evaluate("document.documentElement.scrollWidth") > width:
                    faults.append("the page scrolls sideways")
                if page.evaluate("document.querySelector('.too-old') !== null"):
                    faults.append("the browser is called too old")
                if faults := faults + page.errors:
                    found[stop.name] = faults
                    print(stop.name, faults)
                    page.errors.clear()
    finally:
        page.goto("about:blank")
    assert found == {}
