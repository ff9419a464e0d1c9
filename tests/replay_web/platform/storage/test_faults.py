"""Each fault is caused for real. It must say what to do, and lose nothing."""

import json
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from replay_web.app import create_app
from replay_web.platform.settings import Settings
from replay_web.platform.storage import write_lock
from replay_web.platform.storage.database import DATABASE_FILE
from schemas.errors import HuapaiError
from tests import postgres
from tests.costs import calls
from tests.remote import eventually


def store(client, seed):
    record = json.loads(write_record(play_game(["random"] * 3, seed)))
    return client.post("/api/v1/records", json=record | {"padding": "x" * 200_000})


def opens(client, stored):
    return client.get(f"/api/v1/records/{stored.json['id']}").status_code == 200


def refusal(response):
    assert response.status_code == 503
    return response.json["error"]["message"]


def set_pragma(app, pragma):
    engine = app.extensions["database"]
    engine.dispose()
    event.listen(engine, "connect", lambda connection, _: connection.execute(f"PRAGMA {pragma}"))


def test_a_full_disk(app, client):
    first = store(client, 1)
    set_pragma(app, "max_page_count = 1")
    assert "Free some space" in refusal(store(client, 2))
    assert opens(client, first)
    set_pragma(app, "max_page_count = 1000000")
    assert opens(client, store(client, 2))


def test_a_locked_database(app, client, tmp_path, monkeypatch):
    first = store(client, 1)
    monkeypatch.setattr(write_lock, "WAIT_SECONDS", 0.02)
    with closing(sqlite3.connect(tmp_path / "data" / DATABASE_FILE)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Close any other program" in refusal(store(client, 2))
        assert opens(client, first)
    assert opens(client, store(client, 2))


def test_writers_wait_out_another_programs_lock(app, client, new_client, tmp_path, monkeypatch):
    store(client, 1)
    begun = calls(monkeypatch, write_lock, "_begin")
    with ThreadPoolExecutor(4) as threads:
        with closing(sqlite3.connect(tmp_path / "data" / DATABASE_FILE)) as other:
            other.execute("BEGIN IMMEDIATE")
            waiting = [threads.submit(store, new_client(), seed) for seed in range(4)]
            eventually(lambda: begun)
            assert client.get("/api/v1/records").status_code == 200
            assert len(begun) == 1 and not any(each.done() for each in waiting)
        assert [each.result().status_code for each in waiting] == [201] * 4


def test_a_database_that_goes_away_and_comes_back(tmp_path, huapai):
    with postgres.running() as server:
        url = server.new_database("club")
        app = create_app(Settings(tmp_path, url))
        client = app.test_client()
        client.get("/?lang=en")
        first = store(client, 1)
        server.stop()
        try:
            assert "cannot be reached" in refusal(store(client, 2))
            for page in map(client.get, ("/", "/records", "/healthz")):
                assert (page.status_code, "cannot be reached" in page.text) == (503, True)
            done = huapai("serve", "--port", 0, env={"HUAPAI_DATABASE_URL": url})
            assert (done.returncode, "cannot be reached" in done.stderr) == (1, True)
        finally:
            server.start()
        assert opens(client, first)
        app.extensions["database"].dispose()


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(HuapaiError, match=r"has SQLite 3\.34\.1, and huapai needs 3\.35 or later"):
        create_app(Settings(tmp_path / "data"))
    assert not (tmp_path / "data").exists()


def test_a_busy_port(huapai):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = huapai("serve", "--port", busy.getsockname()[1])
    assert (done.returncode, "--port" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("file", "data", "words"),
    [("taken", "taken/data", "choose another with --data"), (DATABASE_FILE, ".", "huapai restore")],
)
def test_an_unusable_data_folder(huapai, tmp_path, file, data, words):
    (tmp_path / file).write_text("Not a database, and not a folder.\n" * 9)
    done = huapai("serve", "--port", 0, "--data", data)
    assert (done.returncode, words in done.stderr) == (1, True)
    assert (tmp_path / file).read_text().startswith("Not a database")


@pytest.mark.parametrize("url", ["club", "sqlite:///club.db", "postgresql://a:b@c:port/d"])
def test_a_wrong_database_url(huapai, url):
    done = huapai("serve", "--port", 0, env={"HUAPAI_DATABASE_URL": url})
    assert (done.returncode, "postgresql://user" in done.stderr) == (1, True)
