"""Pages on the real server, which tells them of news. On the tests' usual one, they poll."""

import re

import pytest
from playwright.sync_api import expect

from tests.remote import Remote, eventually
from tests.replay_web.games.table.players import Player, plain_move


@pytest.fixture
def server(serve):
    return serve(env={"HUAPAI_WORKERS": "1"})


@pytest.fixture
def site(server):
    return server.url


def answers_to(page, pattern):
    """The statuses, as they come, of the page's GETs that match."""
    statuses = []

    def note(answer):
        if answer.request.method == "GET" and re.search(pattern, answer.url):
            statuses.append(answer.status)

    page.on("response", note)
    return statuses


@pytest.mark.parametrize("proxy", ["passes streams", "ends streams"])
def test_a_watcher_follows_a_game_and_polls_only_without_a_stream(open_page, server, proxy):
    host = Remote(server)
    table = host.post("/api/v1/tables", json={"seed": 3, "timers": False}).json
    player = Player(host, table["id"])
    page = open_page("/play", "phone")
    path = f"/api/v1/tables/{table['id']}"
    assert page.request.post(f"{path}/join", data={"code": table["code"], "watch": True}).ok
    if proxy == "ends streams":
        page.route("**/stream*", lambda route: route.fulfill(content_type="text/event-stream"))
    fetched = answers_to(page, rf"{path}(\?|$)")
    page.goto(f"/play/{table['id']}")

    wall = page.locator(".wall b")
    expect(wall).to_have_text(str(at_first := player.look()["wall"]))
    while (seen := player.look())["wall"] > at_first - 4:
        player.do(**plain_move(seen))
    expect(wall).to_have_text(str(seen["wall"]))
    page.wait_for_timeout(1000)
    fetched.clear()
    if proxy == "ends streams":
        eventually(lambda: page.wait_for_timeout(100) or fetched.count(204) >= 3)
    else:
        page.wait_for_timeout(4000)
        assert fetched == []


def test_a_review_arrives_over_a_stream(open_page):
    page = open_page("/records")
    game = page.request.post("/api/v1/records/bot-games", data={"seed": 5}).json()["id"]
    streams = answers_to(page, "/review/stream")
    page.goto(f"/records/{game}?review")
    expect(page.locator(".review-now")).to_be_visible(timeout=180_000)
    assert streams == [200]


def test_a_table_that_is_kept_waiting_asks_once_at_a_time(open_page):
    """As while the solver is compiled. More would use up the browser's six connections."""
    page = open_page("/play", "phone")
    table = page.request.post("/api/v1/tables", data={"seed": 3}).json()
    fetch, held, given_up = re.compile(rf"/tables/{table['id']}(\?|$)"), [], []
    page.route(fetch, lambda route: held.append(route.request))
    page.on("requestfailed", lambda request: given_up.append(request))
    page.goto(f"/play/{table['id']}")
    eventually(lambda: page.wait_for_timeout(100) or len(held) > 1)
    assert held[0] in given_up
    page.unroute(fetch)
    expect(page.locator(".held .card").first).to_be_visible()
