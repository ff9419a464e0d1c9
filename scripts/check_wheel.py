"""Build the wheel, install it away from the checkout, and record, serve and replay a game."""

import json
import os
import re
import subprocess
import sys
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.browser.chromium import launch  # noqa: E402

PAGES = ("/", "/records", "/play", "/learn", "/calculator", "/rules", "/teach")


def install(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "build", "-q", "-o", folder / "dist", ROOT], check=True)
    venv.create(folder / "venv", with_pip=True)
    (wheel,) = (folder / "dist").glob("*.whl")
    pip = [folder / "venv/bin/pip", "install", "--quiet", "--disable-pip-version-check", wheel]
    subprocess.run(pip, check=True, cwd=folder)
    return folder / "venv/bin/huapai"


def replay(url: str, record: bytes) -> None:
    cookies = CookieJar()
    client = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
    for page in PAGES:
        html = client.open(f"{url}{page}?lang=zh").read().decode()
        assert "跳到正文" in html, f"{page} is not in Chinese"
        for asset in re.findall(r'(?:src|href)="(/(?:assets|cards)/[^"#]+)', html):
            client.open(url + quote(asset)).close()
    assert len(json.load(client.open(f"{url}/api/v1/lessons"))["lessons"]) >= 12
    upload = Request(f"{url}/api/v1/records", record, {"Content-Type": "application/json"})
    game = json.load(client.open(upload))["id"]
    with sync_playwright() as playwright:
        context = launch(playwright).new_context()
        context.add_cookies([{"name": c.name, "value": c.value, "url": url} for c in cookies])
        page = context.new_page()
        page.goto(f"{url}/records/{game}")
        page.locator(".board .card").first.wait_for()
        page.keyboard.press("End")
        hu = json.loads(record)["events"][-1]["hu"]
        expect(page.locator("[data-hu]").first).to_have_attribute("data-hu", str(hu))


def main() -> None:
    for name in [name for name in os.environ if name.startswith(("HUAPAI_DATA", "PYTHONPATH"))]:
        del os.environ[name]
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        huapai = install(folder)
        for command in (
            "record --games 5 --seed 1 --bots coach,greedy,beginner --out games",
            "verify games",
            "schema lesson",
            "cards --out cards",
        ):
            subprocess.run(
                [huapai, *command.split()], check=True, cwd=folder, stdout=subprocess.DEVNULL
            )
        games = (path.read_bytes() for path in sorted(folder.glob("games/*.json")))
        won = next(game for game in games if json.loads(game)["events"][-1]["type"] == "win")
        serve = [huapai, "serve", "--port", "0", "--data", "data"]
        with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                replay(server.stdout.readline().split()[-1], won)
            finally:
                server.terminate()
    print("The wheel records, serves and replays a game.")


if __name__ == "__main__":
    main()
