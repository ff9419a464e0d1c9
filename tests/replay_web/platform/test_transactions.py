"""A write that is sent twice is done once, and a request that loses a race is run again."""

from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from sqlalchemy import exc, insert, select

from replay_web.platform import transactions
from replay_web.platform.identity.models import User
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, has_uncommitted_writes, run
from replay_web.platform.storage.models import Secret
from tests.club import everything
from tests.devices import at_once, cookie_of, with_cookie

pytestmark = pytest.mark.both_databases

PAD = {"players": ["东", "南", "西"]}
KEY = {"Idempotency-Key": "one"}


def count(app, table):
    return len(everything(app.extensions["database"])[table])


@pytest.fixture
def visitor(client):
    client.get("/")
    return client


@pytest.mark.parametrize(
    ("path", "body", "table"),
    [("pads", PAD, "pads"), ("tables", {}, "tables"), ("classes", {"name": "班"}, "classes")],
)
def test_a_retry_gets_the_first_answer_and_makes_nothing(app, visitor, path, body, table):
    first, again = (visitor.post(f"/api/v1/{path}", json=body, headers=KEY) for _ in range(2))
    assert (first.status_code, first.json) == (again.status_code, again.json)
    assert (again.status_code, count(app, table)) == (201, 1)
    visitor.post(f"/api/v1/{path}", json=body, headers={"Idempotency-Key": "two"})
    visitor.post(f"/api/v1/{path}", json=body)
    assert count(app, table) == 3


def test_a_retried_change_is_neither_stale_nor_made_twice(visitor):
    path = "/api/v1/pads/" + visitor.post("/api/v1/pads", json=PAD).json["id"]
    change = PAD | {"version": 0, "games": [{"winner": 1, "hu": 23}]}
    assert [visitor.put(path, json=change, headers=KEY).status_code for _ in range(2)] == [200] * 2
    assert visitor.get(path).json["totals"] == [0, 2, 0]
    assert [visitor.delete(path, headers=KEY).status_code for _ in range(2)] == [204] * 2


def test_two_at_once_make_one(app, visitor, new_client, monkeypatch):
    barrier, find = Barrier(2), transactions._receipt_key

    def after_both_have_begun(waiting=[0, 1]):  # noqa: B006
        if waiting:
            waiting.pop()
            barrier.wait(timeout=60)
        return find()

    monkeypatch.setattr(transactions, "_receipt_key", after_both_have_begun)
    tabs = [with_cookie(new_client, cookie_of(visitor)) for _ in range(2)]
    one, two = at_once(*(partial(tab.post, "/api/v1/pads", json=PAD, headers=KEY) for tab in tabs))
    assert (one.status_code, one.json, count(app, "pads")) == (201, two.json, 1)


def test_a_key_is_its_senders_own_and_a_refusal_leaves_no_receipt(app, visitor, new_client):
    other = new_client()
    other.get("/")
    assert visitor.post("/api/v1/pads", json={}, headers=KEY).status_code == 400
    ids = {each.post("/api/v1/pads", json=PAD, headers=KEY).json["id"] for each in (visitor, other)}
    visitor.post("/api/v1/hands/read", json={"hand": "上"}, headers=KEY)
    assert (len(ids), count(app, "receipts")) == (2, 2)


def test_receipts_are_cleared_after_a_day(app, visitor, monkeypatch):
    visitor.post("/api/v1/pads", json=PAD, headers=KEY)
    for hours, left in ((23, 1), (25, 0)):
        monkeypatch.setattr(transactions, "now", lambda hours=hours: now() + timedelta(hours=hours))
        with app.app_context():
            transactions.forget_receipts(db())
            db().commit()
        assert count(app, "receipts") == left


def test_a_lost_race_is_run_again_but_a_bug_is_not_hidden(app):
    names = iter(["taken", "taken", "free", *["taken"] * 9])

    @app.post("/api/v1/race")
    def race():
        db().add(User(id=next(names)))
        db().flush()
        return {"users": sorted(db().scalars(select(User.id)))}

    client = app.test_client()
    assert client.post("/api/v1/race").json == {"users": ["taken"]}
    assert client.post("/api/v1/race").json == {"users": ["free", "taken"]}
    with pytest.raises(exc.IntegrityError):
        client.post("/api/v1/race")


@pytest.mark.both_databases
def test_a_write_is_noticed_however_it_is_made(app):
    add = insert(Secret)
    writes = (
        lambda: run(db(), add, name="core", value=""),
        lambda: db().execute(add, [{"name": name, "value": ""} for name in "ab"]),
        lambda: db().add(Secret(name="orm", value="")),
    )
    with app.app_context():
        for write in writes:
            run(db(), select(Secret.name))
            assert not has_uncommitted_writes(db())
            write()
            assert has_uncommitted_writes(db())
            db().commit()
