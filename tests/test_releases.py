"""What users stored with each release still opens whole. Never change a file in releases/."""

import gzip
import json
from pathlib import Path

import pytest

from replay_web.app import create_app
from replay_web.platform.settings import Settings
from replay_web.platform.storage import backups
from replay_web.platform.storage.database import DATABASE_FILE
from tests.club import everything
from tests.replay_web.teach.classes.school import API, ok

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
    assert {name: len(rows[name]) for name in contents["rows"]} == contents["rows"]
    ok(client.post(f"{API}/account/session", json=contents["account"]))
    answers = {kind: ok(client.get(path)) for kind, path in contents["paths"].items()}
    assert {kind: answers[kind] for kind in KINDS} == {kind: read(release, kind) for kind in KINDS}
    assert answers["pad"]["totals"] == [0, 2, 0]
    assert [pupil["name"] for pupil in answers["class"]["pupils"]] == ["小花"]
    assert answers["table"]["seat"] == 0


def test_its_data_folder_opens(release, tmp_path):
    app = create_app(Settings(unpack(release, tmp_path / "old").parent))
    check_club(app, release)
    app.extensions["database"].dispose()


@pytest.mark.both_databases
def test_its_backup_is_restored(release, app, tmp_path):
    with backups.opened(unpack(release, tmp_path / "old")) as saved:
        backups.load(saved, app.extensions["database"])
    check_club(app, release)


@pytest.mark.parametrize("kind", KINDS)
def test_its_files_are_imported(release, client, kind):
    file = read(release, kind)
    stored = ok(client.post(f"{API}/{kind}s", json=file))
    assert "fault" not in stored
    back = ok(client.get(f"{API}/{kind}s/{stored['id']}"))
    if kind == "deck":  # Its pictures are encoded anew.
        back, file = ({**deck, "faces": list(deck["faces"])} for deck in (back, file))
    assert back == file
