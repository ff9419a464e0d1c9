"""The front process and its workers, as real processes."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest

from schemas import limits
from tests.remote import Remote, connect, eventually, workers
from tests.replay_web.games.table.players import Player, plain_move

HAND = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六"
TWO = {"HUAPAI_WORKERS": "2"}


def sit(client, **options):
    return Player(client, client.post("/api/v1/tables", json={"seed": 3, **options}).json["id"])


def test_a_game_is_played_while_all_slow_work_is_stuck(serve):
    server = serve(env={"HUAPAI_WORKERS": "1"})
    (slow,) = eventually(lambda: workers(server, slow=True))
    slow.suspend()
    with ThreadPoolExecutor(12) as threads:
        try:
            accounts = [{"name": f"pupil {n}", "password": "a long one"} for n in range(8)]
            stuck = [
                threads.submit(Remote(server).post, "/api/v1/account", json=a) for a in accounts
            ]
            stuck += [
                threads.submit(Remote(server).get, "/teach/print/scoring-sheet.pdf")
                for _ in range(4)
            ]
            sit(Remote(server)).play_out()
            assert not any(each.done() for each in stuck)
        finally:
            slow.resume()
    assert [each.result().status_code for each in stuck] == [201] * 8 + [200] * 4


def test_a_viewer_opens_while_either_kind_of_worker_is_stuck(serve):
    server = serve(env={"HUAPAI_WORKERS": "1"})
    client = Remote(server)
    game = client.post("/api/v1/records/bot-games", json={"seed": 1}).json["id"]
    (slow,) = workers(server, slow=True)
    (quick,) = set(workers(server)) - {slow}
    slow.suspend()
    try:
        assert client.get(f"/records/{game}").status_code == 200
    finally:
        slow.resume()

    quick.suspend()
    with closing(connect(server.url)) as held_up:
        try:
            held_up.request("GET", "/healthz")
            # Once this is answered, the front has read the request before it.
            assert client.post("/api/v1/analyze", json={"hand": HAND}).status_code == 200
            assert client.get(f"/records/{game}").status_code == 200
        finally:
            quick.resume()
        assert held_up.getresponse().status == 200


def test_killed_workers_are_replaced_and_none_outlives_a_killed_server(serve):
    server = serve(env=TWO)
    player = sit(Remote(server))
    seen = player.look()
    eventually(lambda: len(workers(server)) == 2)
    killed = workers(server)
    for worker in killed:
        worker.kill()
    eventually(lambda: len(set(workers(server)) - set(killed)) == 2)
    assert player.look()["hand"] == seen["hand"]
    player.play_out()

    children = psutil.Process(server.pid).children(recursive=True)
    server.kill()
    eventually(lambda: not any(map(is_alive, children)))


@pytest.mark.skipif(sys.platform == "win32", reason="It has no process groups to signal.")
def test_ctrl_c_while_workers_are_starting_shows_no_traceback(tmp_path, command_env):
    server = subprocess.Popen(
        [sys.executable, "-m", "replay_web", "serve", "--port", "0"],
        stderr=subprocess.PIPE,
        encoding="utf-8",
        cwd=tmp_path,
        env=command_env | TWO,
        start_new_session=True,
        # A shell's background job ignores Ctrl-C, and so would the server that it starts.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def importing():
        children = psutil.Process(server.pid).children()
        return [each for each in children if sum(each.cpu_times()[:2]) > 0.3]

    try:
        eventually(importing)
    finally:
        os.killpg(server.pid, signal.SIGINT)
    assert (server.communicate()[1], server.returncode) == ("", 0)


def test_stopping_an_overloaded_server_refuses_what_waits_and_shows_no_traceback(serve, tmp_path):
    with (tmp_path / "errors").open("w") as errors:
        server = serve(env={"HUAPAI_WORKERS": "1"}, stderr=errors)
    (slow,) = eventually(lambda: workers(server, slow=True))
    slow.suspend()
    with ExitStack() as stack:
        waiting = [stack.enter_context(closing(connect(server.url))) for _ in range(6)]
        for connection in waiting:
            connection.request("GET", "/teach/print/scoring-sheet.pdf?ticket=12")
        assert Remote(server).get("/healthz").status_code == 200
        server.terminate()
        answers = [each.getresponse() for each in waiting]
    assert {answer.status for answer in answers} == {503}
    assert answers[0].headers["Set-Cookie"].startswith("ticket12=")
    assert (server.wait(), (tmp_path / "errors").read_text()) == (0, "")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_request_whose_worker_dies_is_refused_in_both_languages(serve):
    server = serve(env={"HUAPAI_WORKERS": "1"})
    (slow,) = eventually(lambda: workers(server, slow=True))
    client = Remote(server)
    assert client.post("/api/v1/analyze", json={"hand": HAND}).status_code == 200
    slow.suspend()
    with closing(connect(server.url)) as connection:
        connection.request("POST", "/api/v1/analyze", "{}", client.headers)
        assert client.get("/healthz").status_code == 200
        slow.kill()
        answer = connection.getresponse()
        assert answer.status == 503 and b"Please try again" in answer.read()
    assert client.post("/api/v1/analyze", json={"hand": HAND}).status_code == 200


@pytest.mark.both_databases
def test_two_servers_share_rate_limits_and_make_a_raced_move_once(serve, database_url):
    servers = [serve(env=TWO | {"HUAPAI_DATABASE_URL": database_url}) for _ in range(2)]
    player = sit(client := Remote(*servers))
    exports = [client.get("/api/v1/account/export").status_code for _ in range(7)]
    assert exports == [200] * 5 + [429] * 2

    with ThreadPoolExecutor(8) as threads:
        while not (seen := player.look())["record"]:
            move = {"version": seen["version"], "action": plain_move(seen)}
            tries = [threads.submit(player.post, "actions", **move) for _ in range(8)]
            assert sorted(each.result().status_code for each in tries) == [200] + [409] * 7
    player.record()


def test_bodies_of_any_size_and_framing_arrive_whole(serve, won_record):
    client = Remote(serve(env=TWO))
    text = won_record.model_copy(update={"title": "长"}).model_dump_json(exclude_none=True)
    padded = (text[:-1] + " " * 3_000_000 + "}").encode()
    # An iterator is sent in chunks, with no length.
    stored = client.open("POST", "/api/v1/records", iter([padded[:1000], padded[1000:]]))
    assert stored.status_code == 201, stored.json
    assert client.get(f"/api/v1/records/{stored.json['id']}").json["title"] == "长"
    assert client.open("HEAD", "/rules").data == b""
    assert client.get("/learn/cards/%E8%8A%B1%E4%BA%94").status_code == 200
    assert client.get("/%FF%00").status_code == 404
    too_large = client.open("POST", "/api/v1/records", bytes(limits.REQUEST_BYTES + 1))
    assert (too_large.status_code, too_large.json["error"]["code"]) == (413, "too_large")
    pdf = client.get("/teach/print/flash-cards.pdf")
    assert len(pdf.data) == int(pdf.headers["Content-Length"]) and pdf.data.endswith(b"%%EOF\n")


def test_during_the_first_compile_pages_say_so_and_waiting_visitors_hold_up_nobody(serve, tmp_path):
    server = serve(env=TWO | {"NUMBA_CACHE_DIR": os.fspath(tmp_path / "empty")})
    client = Remote(server)
    eventually(lambda: client.get("/api/v1/status").json["compiling"])
    players = [sit(Remote(server), seats=["human", "random", "random"]) for _ in range(12)]
    with ThreadPoolExecutor(13) as threads:
        waiting = [threads.submit(player.patch, arrange=True) for player in players]
        waiting.append(threads.submit(Remote(server).post, "/api/v1/analyze", json={"hand": HAND}))
        assert client.get("/healthz").json == {"ok": True}
        assert b"preparing its solver" in client.get("/calculator").data
        assert not any(each.done() for each in waiting)
    assert {each.result().status_code for each in waiting} == {200}
    assert all(player.look()["piles"] for player in players)
    assert b"preparing its solver" not in client.get("/calculator").data
