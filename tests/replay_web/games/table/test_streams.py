"""News over open streams, and moves that nobody asks for, on real servers."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from replay_web.games.table.models import Table
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import new_session
from schemas.messages import ROOT
from tests.remote import Remote, eventually
from tests.replay_web.games.table.players import Player, deal_with


@pytest.fixture
def clock():
    """The real one, as the servers have."""


def remote(player, *servers):
    """The same person, at these servers."""
    client = Remote(*servers)
    client.headers["Cookie"] = f"huapai={player.client.get_cookie('huapai').value}"
    return Player(client, player.id)


def until(versions, wanted):
    """Every version up to the wanted one, without the heartbeats' repeats."""
    heard = []
    for version in versions:
        heard += [version] if version not in heard else []
        if version >= wanted:
            return heard
    raise AssertionError("The stream ended.")


def stored(app, column):
    with new_session(app.extensions["database"]) as session:
        return session.scalar(select(column))


def test_under_any_other_server_a_stream_is_one_event(friends, new_client):
    player = friends()[0]
    answer = player.client.get(f"{player.path}/stream")
    assert answer.text == f"data: {player.look()['revision']}\n\n"
    assert new_client().get(f"{player.path}/stream").status_code == 404


@pytest.mark.both_databases
def test_streams_tell_of_another_servers_moves_and_nothing_of_a_claim(
    app, serve, friends, join, database_url
):
    first, second = (serve(env={"HUAPAI_DATABASE_URL": database_url}) for _ in range(2))
    seated = friends(deal_with("孔", "", "孔 孔"), timers=False)
    everyone = [*seated, join(seated[0], watch=True)]
    dealer, _, claimer, _ = (remote(each, first) for each in everyone)
    listeners = [remote(each, second) for each in everyone]
    with ExitStack() as stack:
        streams = [stack.enter_context(p.client.stream(f"{p.path}/stream")) for p in listeners]
        starts = [next(stream) for stream in streams]
        assert starts == [each.look()["revision"] for each in listeners]

        dealer.do(type="discard", card="孔")
        for stream, start in zip(streams, starts, strict=True):
            assert until(stream, start + 1)[-1] == start + 1
        claimer.patch(arrange=True)
        assert until(streams[2], starts[2] + 2)[-1] == starts[2] + 2
        # The next event of the others is the heartbeat, long after the discard's pause.
        assert [next(streams[n]) - starts[n] for n in (0, 1, 3)] == [1, 1, 1]

        claimer.do(type="pass")
        for number in (0, 1, 3):
            # One more: the next seat's draw. The pass is not counted.
            assert until(streams[number], starts[number] + 2)[-1] == starts[number] + 2
        assert dealer.look()["revision"] == starts[0] + 2

        second.terminate()
        assert set(streams[0]) <= {starts[0] + 2}
        assert second.wait() == 0


def pushes_until(events, wanted):
    """The views that are pushed before the wanted version is told."""
    views = []
    for event in events:
        if isinstance(event, dict):
            views.append(event)
        elif event >= wanted:
            return views
    raise AssertionError("The stream ended.")


@pytest.mark.both_databases
def test_each_is_pushed_their_own_view_until_they_sign_out(serve, friends, join, database_url):
    server = serve(env={"HUAPAI_DATABASE_URL": database_url})
    Remote(server).post("/api/v1/records/bot-games")  # Nothing is pushed without the solver.
    seated = friends(deal_with("孔", "", "孔 孔"), timers=False, people=4)
    everyone = [remote(each, server) for each in (*seated, join(seated[0], watch=True))]
    dealer, second, claimer, _resting, watcher = everyone
    watcher.client.headers["Accept-Language"] = "zh"
    with ExitStack() as stack:
        streams = [
            stack.enter_context(each.client.stream(f"{each.path}/stream?push=1"))
            for each in everyone
        ]
        starts = [next(stream) for stream in streams]
        step = {each.look()["step"] for each in everyone}.pop()

        dealer.do(type="discard", card="孔")
        for number in (1, 2, 3, 4):
            (pushed,) = pushes_until(streams[number], starts[number] + 1)
            fetched = everyone[number].get(since=step).json
            for player in (*pushed["players"], *fetched["players"]):
                del player["absent_in"]
            assert pushed == fetched

        assert second.client.open("DELETE", "/api/v1/account/session").status_code < 300
        claimer.do(type="pass")
        assert pushes_until(streams[1], starts[1] + 2) == []
        for number in (3, 4):
            (drawn,) = pushes_until(streams[number], starts[number] + 2)
            assert [(each["type"], each["cards"]) for each in drawn["history"]] == [("draw", [])]


@pytest.mark.both_databases
def test_timeouts_and_bots_move_unasked_and_a_second_server_resets_no_clock(
    app, serve, open_table, join, database_url
):
    env = {"HUAPAI_DATABASE_URL": database_url}
    Remote(serve(env=env)).post("/api/v1/records/bot-games")
    host = open_table(deal_with(), seats=["human", "greedy", "human"], timers=True)
    join(host)
    soon = now() - timedelta(seconds=9)
    with new_session(app.extensions["database"]) as session, session.begin():
        session.execute(update(Table).values(asked_at=soon, wake_at=soon, writes=Table.writes + 1))
    # The dealer's 请统 times out, and the bot then passes its own.
    eventually(lambda: stored(app, Table.length) >= 3)

    far = now() + timedelta(hours=1)
    with new_session(app.extensions["database"]) as session, session.begin():
        session.execute(update(Table).values(asked_at=soon, wake_at=far, writes=Table.writes + 1))
    assert Remote(serve(env=env)).get("/healthz").status_code == 200
    assert stored(app, Table.asked_at) == soon


def test_a_stream_gets_through_the_manuals_nginx(serve, friends, tmp_path):
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not (nginx or os.environ.get("CI")):
        pytest.skip("nginx is not installed.")
    server = serve(env={"HUAPAI_PROXIES": "1"})
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    (site,) = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = re.sub(r" *ssl_.*\n", "", site).replace("443 ssl", f"127.0.0.1:{port}")
    site = site.replace("127.0.0.1:8000", server.url.removeprefix("http://"))
    folders = "".join(
        f"{kind}_temp_path {tmp_path};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (config := tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/nginx.pid; error_log stderr; events {{}}"
        f"http {{ access_log off; {folders} {site} }}"
    )
    with subprocess.Popen([nginx, "-e", "stderr", "-c", config]) as proxy:
        try:
            eventually((tmp_path / "nginx.pid").exists)
            dealer, other, _ = (
                remote(each, f"http://127.0.0.1:{port}")
                for each in friends(deal_with("孔"), timers=False)
            )
            with other.client.stream(f"{other.path}/stream") as versions:
                start = next(versions)
                dealer.do(type="discard", card="孔")
                # The discard, and after its pause the next seat's draw, which nobody asked for.
                assert until(versions, start + 2)[-1] == other.look()["revision"]
        finally:
            proxy.terminate()
