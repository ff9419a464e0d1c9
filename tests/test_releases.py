"""What users stored with each release still opens whole. Never change a file in releases/."""

import gzip
import json
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import MetaData, select

from replay_web.app import create_app
from replay_web.platform.settings import Settings
from replay_web.platform.storage import backups
from replay_web.platform.storage.database import DATABASE_FILE, connect
from replay_web.platform.storage.migrating import alembic_config, revision_of
from tests.club import everything
from tests.compatibility.transcript import includes
from tests.replay_web.teach.classes.school import API, ok
from tests.storage_totals import checked_total

pytestmark = pytest.mark.parametrize(
    "release", sorted(Path(__file__).with_name("releases").iterdir()), ids=lambda path: path.name
)
KINDS = ("record", "lesson", "deck")


def read(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def unpack(release, folder):
    folder.mkdir()
    database = folder / DATABASE_FILE
    database.write_bytes(gzip.decompress((release / "database.sqlite3.gz").read_bytes()))
    return database


def check_club(app, release):
    contents, client = read(release, "contents"), app.test_client()
    rows = everything(app.extensions["database"])
    # The search index is made from the games, and gains the words that later releases find.
    assert len(rows["game_terms"]) >= contents["rows"].pop("game_terms")
    assert {name: len(rows[name]) for name in contents["rows"]} == contents["rows"]
    ok(client.post(f"{API}/account/session", json=contents["account"]))
    answers = {kind: ok(client.get(path)) for kind, path in contents["paths"].items()}
    assert {kind: answers[kind] for kind in KINDS} == {kind: read(release, kind) for kind in KINDS}
    assert answers["pad"]["totals"] == [0, 2, 0]
    assert [pupil["name"] for pupil in answers["class"]["pupils"]] == ["小花"]
    assert answers["table"]["seat"] == 0
    draft = ok(client.get(f"{contents['paths']['draft']}/file"))
    assert draft["records"] == answers["lesson"]["records"]
    assert checked_total(app) > 50_000
    for name, path in contents.get("files", {}).items():
        assert ok(client.get(path)) == read(release, name)
    for path, kept in contents.get("answers", {}).items():
        assert includes(ok(client.get(path)), kept)
    for notebook, kept in contents.get("notebooks", {}).items():
        assert lines_in(client, notebook) == kept
    for path in contents.get("pages", ()):
        assert client.get(path).status_code == 200


def lines_in(client, notebook):
    state = ok(client.post(f"{API}/notebooks/{notebook}/edits", json={"edits": []}))
    return [[line[part] for part in ("kind", "seat", "cards", "fault")] for line in state["lines"]]


def test_its_data_folder_opens(release, tmp_path):
    app = create_app(Settings(unpack(release, tmp_path / "old").parent))
    check_club(app, release)
    app.extensions["database"].dispose()


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_its_rows_are_migrated_in_postgresql(release, tmp_path, database_url):
    """A backup is migrated as SQLite, so restoring one does not show this."""
    settings, tables = Settings(tmp_path / "data", database_url), MetaData()
    old, new = connect(Settings(unpack(release, tmp_path / "old").parent)), connect(settings)
    with old.connect() as source, new.begin() as target:
        command.upgrade(alembic_config(target), revision_of(source))
        tables.reflect(source, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            for row in source.execute(select(table)).mappings():
                target.execute(table.insert(), dict(row))
    old.dispose()
    new.dispose()
    app = create_app(settings)
    check_club(app, release)
    app.extensions["database"].dispose()


def test_a_quota_below_what_it_stored_takes_nothing_away(release, tmp_path):
    app = create_app(Settings(unpack(release, tmp_path / "old").parent, quota=1))
    check_club(app, release)
    app.extensions["database"].dispose()


@pytest.mark.both_databases
def test_its_backup_is_restored(release, app, tmp_path):
    with backups.opened(unpack(release, tmp_path / "old")) as saved:
        backups.load(saved, app.extensions["database"])
    check_club(app, release)


@pytest.mark.parametrize("kind", KINDS)
def test_its_files_are_imported(release, client, kind):
    for name in [kind, *(path.stem for path in release.glob(f"{kind}-*.json"))]:
        file = read(release, name)
        stored = ok(client.post(f"{API}/{kind}s", json=file))
        assert "fault" not in stored
        back = ok(client.get(f"{API}/{kind}s/{stored['id']}"))
        if kind == "deck":  # Its pictures are encoded anew.
            back, file = ({**deck, "faces": list(deck["faces"])} for deck in (back, file))
        assert back == file
