"""Games that come into the library a second time, or from far away."""

import io
import json
from datetime import datetime

import pytest
import sqlalchemy as sa
from alembic import command

from replay_web.app import create_app
from replay_web.games.library import unpacked
from replay_web.games.library.models import Game
from replay_web.platform.settings import Settings
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import connect, db
from replay_web.platform.storage.migrating import alembic_config
from tests.games import add, encoded, game, zipped

API = "/api/v1/records"
SHOWN_TIMES = {
    "2026-01-31": "2026-01-31T00:00:00",
    "2026-01-31T23:30": "2026-01-31T23:30:00",
    "2026-01-31T00:00:00Z": "2026-01-31T00:00:00+00:00",
    "2026-01-31T20:15:00+08:00": "2026-01-31T12:15:00+00:00",
}


def from_its_seed(client):
    return client.post(f"{API}/bot-games", json={"bots": ["random"] * 3, "seed": 7}).json["id"]


def from_its_file(client):
    return add(client, game())


@pytest.mark.both_databases
@pytest.mark.parametrize("make", [from_its_seed, from_its_file])
def test_a_deleted_shared_game_that_is_made_again_is_private(client, new_client, make):
    path, friend = f"{API}/{make(client)}", new_client()
    client.patch(path, json={"shared": True})
    make(client)
    assert friend.get(path).status_code == 200
    client.delete(path)
    assert f"{API}/{make(client)}" == path
    assert friend.get(path).status_code == 404
    assert [row["shared"] for row in client.get(API).json["records"]] == [False]
    assert client.get(f"{API}?show=shared").json["records"] == []


@pytest.mark.parametrize("name", ["許誠.json", "周五\\許誠.json", "誠/誠.JSON"])
def test_a_gbk_name_may_hold_the_byte_of_a_backslash(name):
    raw = name.encode("gbk")
    content = zipped({"X" * len(raw): b"{}", "a\\._twin.json": b""}).replace(b"X" * len(raw), raw)
    assert list(unpacked("a.zip", io.BytesIO(content))) == [(f"a.zip/{name}", b"{}")]


def test_such_a_name_is_imported_from_an_unpacked_folder_too(huapai, tmp_path):
    (tmp_path / "in").mkdir()
    with open(bytes(tmp_path / "in") + "/許誠.json".encode("gbk"), "wb") as file:  # noqa: PTH123
        file.write(encoded(game()))
    assert huapai("import", "in").stdout.startswith("Added: 1.")


@pytest.mark.both_databases
def test_a_time_is_listed_with_a_zone_only_if_it_has_one(client):
    ids = {add(client, game(played_at=written)): shown for written, shown in SHOWN_TIMES.items()}
    assert {row["id"]: row["played_at"] for row in client.get(API).json["records"]} == ids


@pytest.mark.both_databases
def test_so_is_one_that_the_first_release_stored(tmp_path, database_url):
    settings = Settings(tmp_path, database_url)
    engine = connect(settings)
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0001")
        tables = sa.MetaData()
        tables.reflect(connection)
        store(connection, tables.tables["users"], id="ann")
        for written in [*SHOWN_TIMES, None]:
            name, text = str(written), json.dumps(game(played_at=written))
            store(connection, tables.tables["games"], id=name, digest=name, owner_id="ann")
            store(connection, tables.tables["game_files"], game_id=name, text=text)
    engine.dispose()
    app = create_app(settings)
    with app.app_context():
        marked = db().scalars(sa.select(Game.id).where(Game.zoneless)).all()
    app.extensions["database"].dispose()
    assert sorted(marked) == ["2026-01-31", "2026-01-31T23:30"]


def store(connection, table, **values):
    """Insert a row, with something in each column that needs a value."""
    anything = {str: "", int: 0, bool: False, datetime: now()}
    needed = {c.name: anything.get(c.type.python_type, []) for c in table.c if not c.nullable}
    connection.execute(table.insert().values(needed | values))
