"""Merging, exporting and deleting reach every feature's tables."""

import io
from zipfile import ZipFile

import pytest
from sqlalchemy import select

from replay_web.platform.storage.columns import Base
from tests.club import PUPIL, TEACHER, everything, found_club
from tests.replay_web.teach.classes.school import API, drill, ok


def id_of(client):
    with client.session_transaction() as session:
        return session["user"]


def mentions(app, text):
    tables = everything(app.extensions["database"])
    return [name for name, rows in tables.items() if any(text in row for row in rows)]


def columns_with(app, text):
    with app.extensions["database"].connect() as connection:
        return {
            column
            for table in Base.metadata.sorted_tables
            for row in connection.execute(select(table)).mappings()
            for column, value in row.items()
            if text in repr(value)
        }


@pytest.mark.both_databases
def test_a_guests_things_join_an_account_and_go_with_it(app, new_client):
    club = found_club(app, new_client, accounts=False)
    guest, account = id_of(club.teacher), new_client()
    # The account has the same game without its note, and its own memory of the same cards.
    record = ok(club.teacher.get(club.paths["record"]))
    ok(account.post(f"{API}/records", json=record | {"notes": []}))
    drill(account, "name", most=5)
    ok(account.post(f"{API}/account", json=TEACHER))
    ok(club.teacher.post(f"{API}/account/session", json=TEACHER))
    # Work still says as whom it was done, which is how a class tells its pupils apart.
    assert columns_with(app, guest) == {"origin"}
    for path in club.paths.values():
        ok(account.get(path))
    assert ok(account.get(club.paths["record"])) == record

    with ZipFile(io.BytesIO(account.get(f"{API}/account/export").data)) as archive:
        assert {name.split("/")[0] for name in archive.namelist()} == {
            *("records", "lessons", "decks", "data")
        }
        assert not any(id_of(club.pupil).encode() in archive.read(n) for n in archive.namelist())

    owner = id_of(account)
    ok(account.delete(f"{API}/account", json=TEACHER))
    assert mentions(app, guest) == []
    assert mentions(app, owner) == mentions(app, "老街") == mentions(app, "周五班") == []
    for page in ("/", "/learn", "/records", "/learn/cards", "/learn/practice"):
        ok(club.pupil.get(page))
    ok(club.pupil.post(f"{API}/account", json=PUPIL))
