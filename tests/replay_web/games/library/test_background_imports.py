"""The library page's uploads, which a job imports."""

import io
import re
from datetime import timedelta

import pytest
from sqlalchemy import event, func, select, update
from sqlalchemy.orm import Session

from replay_web.app import JOB_KINDS
from replay_web.games.library import import_job, importing
from replay_web.games.library.models import Game, Import, ImportFile
from replay_web.platform.clean_up import clean_up
from replay_web.platform.jobs import kinds, queue
from replay_web.platform.jobs.models import Job
from replay_web.platform.jobs.worker import Worker
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import new_session
from schemas import limits
from tests.games import broken, encoded, game, zipped
from tests.jobs import work

IMPORTS = "/api/v1/imports"
ACCOUNT = {"name": "老师", "password": "上大人可知礼孔乙己"}


@pytest.fixture
def session(app):
    with new_session(app.extensions["database"]) as session:
        yield session


def count(session, model):
    return session.scalar(select(func.count()).select_from(model))


def send(client, files, path=IMPORTS, **headers):
    token = re.search(r'data-csrf="([^"]+)"', client.get("/records").text)[1]
    form = {"files": [(io.BytesIO(content), name) for name, content in files.items()]}
    return client.post(path, data=form, headers={"X-CSRFToken": token} | headers)


def games(n):
    return {"a.zip": zipped({f"{i}.json": encoded(game(title=f"局{i}")) for i in range(n)})}


def figures(client):
    state = client.get(IMPORTS).json
    return [state[name] for name in ("running", "total", "added", "known", "refused")]


def one_file(app, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(kinds, "TURN_SECONDS", -1)
        assert Worker(app.extensions["database"], JOB_KINDS).run_next()


@pytest.mark.both_databases
def test_the_report_is_that_of_the_released_route(app, client, new_client, session):
    inside = {"1.json": encoded(game()), "cut.json": b"{", "inner.zip": zipped({})}
    files = {"a.json": encoded(game()), "b.zip": zipped(inside), "c.json": encoded(broken())}
    files["d.zip"] = zipped(inside)[:300]
    assert send(client, files).status_code == 204
    assert figures(client) == [True, 6, 0, 0, 0]
    client.delete(IMPORTS)
    work(app)
    assert figures(client) == [False, 6, 2, 1, 3]
    assert count(session, ImportFile) == count(session, Job) == 0
    for lang in ("en", "zh"):
        released = send(new_client(), files, f"/api/v1/records/uploads?lang={lang}").json["files"]
        faults = client.get(f"{IMPORTS}?lang={lang}").json["faults"]
        assert [each | {"id": bool(each["id"])} for each in faults] == [
            each | {"id": bool(each["id"])} for each in released if each["fault"]
        ]
    stranger = new_client()
    stranger.delete(IMPORTS)
    assert (figures(stranger)[1], figures(client)[1]) == (0, 6)
    client.delete(IMPORTS)
    assert count(session, Import) == 0


class Killed(BaseException):
    pass


@pytest.mark.both_databases
def test_workers_that_die_at_any_commit_neither_repeat_nor_drop_a_file(app, client, session):
    send(client, games(6))
    engine, commits, deaths = app.extensions["database"], [], 0

    def die_before_commit(job_session):
        """The first commit takes the job and the second saves a game. The third is never made."""
        job_session.flush()
        commits.append(1)
        if len(commits) == 3:
            raise Killed

    while figures(client)[0]:
        assert deaths < 10, "Each worker must get further than the last."
        commits.clear()
        event.listen(Session, "before_commit", die_before_commit)
        try:
            Worker(engine, [import_job.IMPORT_JOB]).run_next()
        except Killed:
            deaths += 1
        finally:
            event.remove(Session, "before_commit", die_before_commit)
        session.execute(update(Job).values(touched_at=now() - 2 * queue.LEASE))
        session.commit()
    assert deaths > queue.MOST_ATTEMPTS
    assert (figures(client), count(session, Game)) == ([False, 6, 6, 0, 0], 6)


@pytest.mark.both_databases
@pytest.mark.parametrize("ending", ["signs in", "is deleted"])
def test_the_owner_changes_in_the_middle(app, client, new_client, session, monkeypatch, ending):
    account = new_client()
    account.post("/api/v1/account", json=ACCOUNT)
    send(client if ending == "signs in" else account, games(3))
    reads = []

    def read_file(content):
        reads.append(content)
        if len(reads) == 2 and ending == "signs in":
            assert client.post("/api/v1/account/session", json=ACCOUNT).status_code < 300
        elif len(reads) == 2:
            assert account.delete("/api/v1/account", json=ACCOUNT).status_code < 300
        return importing.read_file(content)

    monkeypatch.setattr(import_job, "read_file", read_file)
    work(app)
    assert count(session, Job) == count(session, ImportFile) == 0
    if ending == "signs in":
        assert figures(account) == [False, 3, 3, 0, 0]
    assert count(session, Game) == (3 if ending == "signs in" else 0)


def test_a_review_is_not_kept_waiting_by_an_import(app, client, monkeypatch):
    opening = game() | {"events": game()["events"][:1], "notes": []}
    path = f"/api/v1/records/{client.post('/api/v1/records', json=opening).json['id']}/review"
    send(client, games(3))
    one_file(app, monkeypatch)
    client.post(path)
    monkeypatch.setattr(kinds, "TURN_SECONDS", -1)
    worker = Worker(app.extensions["database"], JOB_KINDS)
    assert worker.run_next() and worker.run_next()
    assert (client.get(path).json["stage"], figures(client)) == ("done", [True, 3, 2, 0, 0])


def test_a_fault_of_the_servers_ends_the_import_and_removes_its_files(
    app, client, session, monkeypatch
):
    send(client, games(3))
    one_file(app, monkeypatch)
    monkeypatch.setattr(import_job, "read_file", lambda _: 1 / 0)
    work(app)
    assert (figures(client), count(session, ImportFile)) == ([False, 3, 1, 0, 0], 0)
    assert "Upload the files again" in client.get(IMPORTS).json["stopped"]


def test_an_upload_whose_reply_was_lost_is_queued_once(client):
    for _ in range(2):
        assert send(client, games(2), **{"Idempotency-Key": "k"}).status_code == 204
    assert figures(client)[1] == 2


def test_only_the_first_faults_are_listed(app, client, monkeypatch):
    monkeypatch.setattr(import_job, "FAULTS_LISTED", 2)
    send(client, {f"{n}.json": b"" for n in range(5)})
    work(app)
    state = client.get(IMPORTS).json
    assert (state["faulty"], [each["file"] for each in state["faults"]]) == (
        5,
        ["0.json", "1.json"],
    )


def test_a_visitor_cannot_queue_without_end(client, session, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_IMPORT_BYTES", 10_000)
    assert [send(client, games(3)).status_code for _ in range(2)] == [204, 413]
    assert (count(session, Import), count(session, ImportFile)) == (1, 3)


@pytest.mark.both_databases
def test_any_file_name_is_reported(app, client):
    assert send(client, {"a\0b.json": b"{", "长" * 5000: b"{", "": b"{"}).status_code == 204
    work(app)
    assert figures(client) == [False, 3, 0, 0, 3]


@pytest.mark.both_databases
def test_old_reports_and_broken_off_uploads_are_purged(app, client, session):
    for stage in ("done", "receiving", "importing"):
        send(client, games(1))
        last = session.scalars(select(Import).order_by(Import.created_at.desc())).first()
        last.stage, last.created_at = stage, now() - timedelta(days=8)
        session.commit()
    clean_up(app)
    assert session.scalars(select(Import.stage)).all() == ["importing"]
    assert count(session, ImportFile) == 1
