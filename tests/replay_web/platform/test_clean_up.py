"""What the clean-up takes, what it leaves, and that the space comes back."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import delete, insert, select, update

from replay_web.app import create_app
from replay_web.platform.clean_up import clean_up
from replay_web.platform.features import Feature
from replay_web.platform.identity.models import HOST_ID, EndedSession, User
from replay_web.platform.settings import Settings
from replay_web.platform.storage.columns import Base, UtcTime, now
from replay_web.platform.storage.database import DATABASE_FILE
from replay_web.platform.storage.models import Secret
from replay_web.tools.scorepad.models import Pad
from tests.club import everything, found_club
from tests.replay_web.teach.classes.school import API, School, drill, ok
from tests.test_releases import unpack

PAD = {"players": ["东", "南", "西"], "games": []}


def run(app, statement, *rows):
    with app.extensions["database"].begin() as connection:
        result = connection.execute(statement, *rows)
        return set(result.scalars()) if result.returns_rows else None


def age(app, days):
    """Make everything look this old."""
    for table in Base.metadata.sorted_tables:
        for column in table.columns:
            if isinstance(column.type, UtcTime) and not column.primary_key:
                old = {column: now() - timedelta(days=days)}
                run(app, update(table).where(column.is_not(None)).values(old))


def id_of(client):
    with client.session_transaction() as session:
        return session["user"]


def empty_guest(new_client):
    client = new_client()
    ok(client.delete(f"{API}/pads/{ok(client.post(f'{API}/pads', json=PAD))['id']}"))
    return client


@pytest.mark.both_databases
def test_years_later_a_club_has_lost_only_a_live_class_and_a_table_that_never_began(
    app, new_client, caplog
):
    found_club(app, new_client, accounts=False)
    age(app, 3000)
    before = everything(app.extensions["database"])
    clean_up(app)
    after = everything(app.extensions["database"])
    lost = {
        name: len(rows) - len(after[name]) for name, rows in before.items() if rows != after[name]
    }
    assert lost == {
        "tables": 1,
        "table_seats": 3,
        "table_events": 1,
        "table_watchers": 1,
        "receipts": 1,
        "ended_sessions": 1,
        "live_rooms": 1,
        "live_members": 1,
        "live_remotes": 1,
        "live_activities": 2,
        "live_questions": 1,
        "live_responses": 1,
        "live_deal_tables": 1,
    }
    assert not caplog.records


@pytest.mark.both_databases
def test_only_guests_who_own_nothing_go(app, new_client):
    school, driller, player, member, named = School(new_client), *(new_client() for _ in range(4))
    pupil, empty = school.join("小花"), empty_guest(new_client)
    drill(driller, "name", most=1)
    ok(player.post(f"{API}/tables", json={}))
    ok(member.post(f"{API}/account", json={"name": "老师", "password": "上大人可知礼孔乙己"}))
    ok(named.patch(f"{API}/account", json={"name": "过客"}))
    run(app, insert(User).values(id=HOST_ID))
    owners = {HOST_ID, *map(id_of, (school.teacher, pupil, driller, player, member))}
    for days, others in ((29, [empty, named]), (31, [named]), (399, [named]), (401, [])):
        age(app, days)
        clean_up(app)
        assert run(app, select(User.id)) == owners | set(map(id_of, others))

    # A cookie that comes back simply works.
    cookie = id_of(empty)
    assert "signed out" not in empty.get("/").text
    ok(empty.post(f"{API}/pads", json=PAD))
    assert run(app, select(Pad.owner_id)) == {cookie}


def test_an_ended_session_is_remembered_while_its_cookie_could_come_back(app, client):
    ok(client.delete(f"{API}/account/session"))
    for days, kept in ((799, 1), (801, 0)):
        age(app, days)
        clean_up(app)
        assert len(run(app, select(EndedSession.key))) == kept


@pytest.mark.both_databases
def test_several_servers_clean_up_at_once_in_many_batches(app, caplog):
    run(app, insert(User), [{"id": f"guest {number}"} for number in range(450)])
    age(app, 31)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(clean_up, [app] * 3))
    assert not run(app, select(User.id))
    assert not caplog.records


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_guest_who_is_storing_their_first_thing_is_kept(app):
    run(app, insert(User).values(id="guest"))
    age(app, 31)
    with ThreadPoolExecutor(1) as pool, app.extensions["database"].begin() as connection:
        connection.execute(insert(Pad).values(owner_id="guest", content=PAD))
        pool.submit(clean_up, app).result(timeout=30)
    assert run(app, select(Pad.owner_id)) == {"guest"}


def test_a_chore_that_fails_stops_no_other(app, caplog):
    done = []
    chores = [lambda session: 1 / 0, done.append]
    app.extensions["features"] = [Feature("faulty", blueprints=[], clean_up=chores)]
    clean_up(app)
    assert len(done) == 1 and "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("upgraded", [False, True])
def test_the_sqlite_file_shrinks(tmp_path, upgraded, request):
    data = tmp_path / "data"
    if upgraded:
        unpack(request.config.rootpath / "tests/releases/1", data)
    app = create_app(Settings(data))

    def size():
        clean_up(app)
        return sum(path.stat().st_size for path in data.glob(f"{DATABASE_FILE}*"))

    before = size()
    run(app, insert(Secret).values(name="large", value=os.urandom(2_000_000).hex()))
    assert size() > before + 4_000_000
    run(app, delete(Secret).filter_by(name="large"))
    assert size() < before + 50_000
    app.extensions["database"].dispose()


def test_a_server_cleans_up_when_it_starts(app, serve):
    run(app, insert(User).values(id="guest"))
    age(app, 31)
    serve()
    deadline = time.monotonic() + 60
    while "guest" in run(app, select(User.id)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
