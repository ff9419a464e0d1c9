import sqlite3
import threading
from contextlib import closing
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from replay_web.platform.settings import Settings
from replay_web.platform.storage import backups
from replay_web.platform.storage.columns import Base
from replay_web.platform.storage.database import open_database
from tests.club import everything, found_club
from tests.devices import at_once


@pytest.mark.both_databases
def test_the_migrations_make_the_models_tables(app):
    with app.extensions["database"].connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_club_moves_to_a_running_postgresql_server_and_back(
    app, new_client, huapai, serve, postgres_url, tmp_path
):
    club = found_club(app, new_client)
    before = everything(app.extensions["database"])
    assert [name for name, rows in before.items() if not rows] == []
    postgres = {"HUAPAI_DATABASE_URL": postgres_url}
    server = serve(env=postgres)

    assert huapai("backup", "one").returncode == 0
    assert huapai("restore", "one", env=postgres).returncode == 0
    assert huapai("backup", "two", env=postgres).returncode == 0
    assert huapai("restore", "two", "--data", "back").returncode == 0

    back = open_database(Settings(tmp_path / "back"))
    assert everything(back) == before
    back.dispose()
    cookie = {"Cookie": f"huapai={club.teacher.get_cookie('huapai').value}"}
    for path in club.paths.values():
        with build_opener(ProxyHandler({})).open(Request(server.url + path, None, cookie)) as got:
            assert got.status == 200
    assert (tmp_path / "one").stat().st_mode & 0o077 == 0


@pytest.mark.both_databases
def test_a_backup_is_of_one_moment_and_holds_nobody_up(app, client, tmp_path):
    engine, statuses = app.extensions["database"], []
    before = everything(engine)

    def write_meanwhile(tables):
        yield tables[0]
        pad = {"players": ["a", "b", "c"]}
        writer = threading.Thread(
            target=lambda: statuses.append(client.post("/api/v1/pads", json=pad).status_code)
        )
        writer.start()
        writer.join()
        yield from tables[1:]

    backups.save(engine, tmp_path / "saved", write_meanwhile)
    with backups.opened(tmp_path / "saved") as saved:
        assert (statuses, everything(saved)) == ([201], before)


@pytest.mark.both_databases
def test_a_restore_that_fails_changes_nothing(app, client, tmp_path):
    engine = app.extensions["database"]
    backups.save(engine, tmp_path / "saved")
    client.patch("/api/v1/account", json={"name": "kept"})
    before = everything(engine)

    def interrupted(tables):
        yield from tables[:3]
        raise KeyboardInterrupt

    with backups.opened(tmp_path / "saved") as saved, pytest.raises(KeyboardInterrupt):
        backups.load(saved, engine, interrupted)
    assert everything(engine) == before


def test_a_restore_can_be_undone(app, client, huapai, tmp_path):
    huapai("backup", "empty")
    client.patch("/api/v1/account", json={"name": "kept"})
    huapai("restore", "empty")
    assert "kept" not in client.get("/account").text
    huapai("restore", next(tmp_path.glob("data/before-restore-*")))
    assert "kept" in client.get("/account").text


def test_refusals(app, huapai, tmp_path):
    huapai("backup", "newer")
    (tmp_path / "cut").write_bytes((tmp_path / "newer").read_bytes()[:20_000])
    (tmp_path / "text").write_text("{}")
    with closing(sqlite3.connect(tmp_path / "newer")) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    before = everything(app.extensions["database"])
    for command, words in {
        "backup newer": "exists already",
        "backup --data nowhere new": "holds no data",
        "restore newer": "Upgrade huapai",
        "restore cut": "damaged",
        "restore text": "not a huapai backup",
        "restore missing": "no such file",
    }.items():
        done = huapai(*command.split())
        assert (done.returncode, words in done.stderr) == (1, True), done.stderr
    assert everything(app.extensions["database"]) == before


@pytest.mark.both_databases
def test_a_restore_under_load_loses_no_acknowledged_write(app, new_client, tmp_path):
    engine, done, acknowledged = app.extensions["database"], threading.Event(), set()
    backups.save(engine, tmp_path / "saved")

    def write():
        visitor = new_client()
        while not done.is_set():
            answer = visitor.post("/api/v1/drafts", json={})
            assert answer.status_code in (201, 429, 503)
            if answer.status_code == 201:
                acknowledged.add(answer.json["id"])
            done.wait(0.05)

    def slowly(tables):
        for table in tables:
            yield table
            done.wait(0.01)

    def restore():
        try:
            with backups.opened(tmp_path / "saved") as saved:
                backups.load(saved, engine, slowly, keep_in=tmp_path / "before")
        finally:
            done.set()

    at_once(restore, write, write)
    with backups.opened(tmp_path / "before") as before:
        kept = " ".join(everything(before)["drafts"] + everything(engine)["drafts"])
    assert acknowledged and [draft for draft in acknowledged if draft not in kept] == []
