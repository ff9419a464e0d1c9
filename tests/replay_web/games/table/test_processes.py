"""Real server processes: killed in mid-game, two on one database, and the manual's bot."""

import json
import re
import subprocess
import sys
from datetime import timedelta
from http.cookiejar import CookieJar
from itertools import cycle
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from sqlalchemy import update

from recorder.game.records import record_from_json
from recorder.game.replay import verify
from replay_web.games.table.models import Heartbeat, Table
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import new_session
from tests.replay_web.games.table.players import plain_move

MANUAL = Path(__file__).parents[4] / "docs" / "bots.md"


@pytest.fixture
def call():
    """One visitor's requests. A cookie is for a host, whatever its port."""
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def call_(server, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{server.url}/api/v1{path}", data, {"Content-Type": "application/json"})
        with opener.open(request) as answer:
            return json.load(answer)

    return call_


def move(seen):
    return {"version": seen["version"], "action": plain_move(seen)}


@pytest.mark.both_databases
def test_a_game_outlives_a_kill_and_goes_on_through_two_servers(app, serve, call, database_url):
    env = {"HUAPAI_DATABASE_URL": database_url}
    server = serve(env=env)
    path = "/tables/" + call(server, "/tables", {"seed": 3, "timers": True})["id"]
    seen = call(server, path)
    for _ in range(3):
        seen = call(server, f"{path}/actions", move(seen))
    server.kill()
    server.wait()
    long_ago = now() - timedelta(hours=1)
    with new_session(app.extensions["database"]) as session, session.begin():
        session.execute(update(Table).values(asked_at=long_ago, wake_at=long_ago))
        session.execute(update(Heartbeat).values(at=long_ago))

    server = serve(env=env)
    again = call(server, path)
    for key in ("version", "hand", "actions", "history", "timeouts"):
        assert again[key] == seen[key]

    # On a busy machine, starting a server can take longer than a player has to move.
    with new_session(app.extensions["database"]) as session, session.begin():
        session.execute(update(Table).values(asked_at=now() + timedelta(hours=1)))
    servers = cycle([serve(env=env), server])
    while not seen["record"]:
        acknowledged = call(next(servers), f"{path}/actions", move(seen))
        seen = call(next(servers), path)
        assert seen["history"] == acknowledged["history"]
        next(servers)
    record = record_from_json(call(next(servers), f"/records/{seen['record']}"))
    assert verify(record) is None
    assert not any(getattr(event, "auto", None) for event in record.events)


def test_the_manuals_bot_plays_a_whole_game(serve, tmp_path, huapai):
    (program,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert len(program.splitlines()) <= 30
    (tmp_path / "bot.py").write_text(program, "utf-8")
    command = [sys.executable, "bot.py", serve().url]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
    assert huapai("verify", "game.json").returncode == 0
    events = json.loads((tmp_path / "game.json").read_bytes())["events"]
    assert events[-1]["type"] in ("win", "exhausted")
