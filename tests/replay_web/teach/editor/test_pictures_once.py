"""A lesson's pictures and records are stored once, come back unchanged, and go when it does."""

import io
import json
from datetime import timedelta
from random import Random
from zipfile import ZipFile

import pytest
from alembic import command
from sqlalchemy import text

from recorder.game.records import write_record
from replay_web.app import create_app
from replay_web.platform.clean_up import clean_up
from replay_web.platform.settings import Settings
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import connect
from replay_web.platform.storage.migrating import alembic_config
from replay_web.teach.editor import clean_up as editor_clean_up
from tests.replay_web.teach.classes.school import API, School, ok
from tests.storage_totals import checked_total
from tutorials.data_urls import data_url
from tutorials.grading import read_lesson, write_lesson

pytestmark = pytest.mark.both_databases
SIZE = 100_000
CONTENTS = {key: Random(key).randbytes(SIZE) for key in ("shown", "asked")}
PICTURES = {key: data_url("image/jpeg", content) for key, content in CONTENTS.items()}
LESSON = {
    "format": "huapai-lesson",
    "version": 1,
    "title": {"zh": "照片"},
    "steps": [
        {"id": "look", "kind": "text", "text": {"en": "Look."}, "picture": "shown"},
        {"id": "count", "kind": "count_hu", "hand": "上上上", "picture": "asked"},
    ],
    "pictures": PICTURES,
}
ACCOUNT = {"name": "老师", "password": "上大人可知礼孔乙己"}


@pytest.fixture
def awkward_file(won_record):
    """With base64 that would not be written back the same, and text that looks like our own."""
    odd = {"bare": "data:image/png;base64,QQ", "cut": "data:image/png;base64,Q"}
    words = '\n    "shown": "image/jpeg;sha256,00",\u2028    "a": {}'
    record = json.loads(write_record(won_record)) | {"title": '茶馆"},'}
    extras = {"summary": {"en": words}, "pictures": PICTURES | odd, "records": {"g": record}}
    return write_lesson(read_lesson(json.dumps(LESSON | extras)))


def pictures_stored(app):
    return checked_total(app) // SIZE


def exported_lesson(client, lesson):
    with ZipFile(io.BytesIO(client.get(f"{API}/account/export").data)) as archive:
        return archive.read(f"lessons/{lesson}.json").decode()


def test_edits_and_copies_store_no_picture_again(app, client, new_desk):
    desk = new_desk(file=json.dumps(LESSON))
    for number in range(6):
        desk.write(title={"en": f"Title {number}"})
        lesson = ok(desk.publish())["id"]
    copy = new_desk(lesson=lesson)
    assert pictures_stored(app) == 2
    assert ok(client.get(f"{API}/lessons/{lesson}"))["pictures"] == PICTURES
    ok(client.delete(desk.path))
    assert client.get(f"{copy.path}/pictures/shown").data == CONTENTS["shown"]
    ok(client.delete(copy.path))
    assert checked_total(app) == 0


def test_a_file_comes_back_byte_for_byte(app, client, awkward_file):
    lesson = ok(client.post(f"{API}/lessons", data=awkward_file))["id"]
    assert client.get(f"{API}/lessons/{lesson}").text == awkward_file
    assert exported_lesson(client, lesson) == awkward_file
    ok(client.delete(f"{API}/lessons/{lesson}"))
    assert checked_total(app) == 0


def test_a_withdrawn_lesson_comes_back_from_its_draft(app, client, new_desk):
    desk = new_desk(file=json.dumps(LESSON))
    lesson = ok(desk.publish())["id"]
    ok(client.delete(f"{API}/lessons/{lesson}"))
    clean_up(app)
    assert ok(desk.publish())["id"] == lesson
    assert ok(client.get(f"{API}/lessons/{lesson}"))["pictures"] == PICTURES
    ok(client.delete(f"{API}/lessons/{lesson}"))
    ok(client.delete(desk.path))
    assert checked_total(app) == 0


def test_a_deleted_lesson_keeps_what_its_homeworks_attempts_show(app, new_client):
    school = School(new_client)
    pupil, task = school.join("小花"), school.set_lesson(LESSON)
    assert not school.answer(pupil, "count", 5)
    page = school.attempts_page(pupil, task)
    ok(school.teacher.delete(f"{API}/lessons/{school.lesson}"))
    clean_up(app)
    assert pictures_stored(app) == 1
    assert "answered 5" in page and "answered 5" in school.attempts_page(pupil, task)
    with app.extensions["database"].connect() as connection:
        attempt = connection.scalar(text("SELECT id FROM lesson_attempts"))
    path = f"{school.path}/pupils/{pupil.id}/tasks/{task}/attempts/{attempt}"
    assert ok(school.teacher.get(path))["step"]["picture"] == PICTURES["asked"]
    ok(school.teacher.delete(f"{school.path}/tasks/{task}"))
    clean_up(app)
    assert checked_total(app) == 0
    ok(pupil.get("/learn"))


def test_a_picture_taken_out_of_a_draft_is_kept_30_days_for_undo(app, new_desk, monkeypatch):
    desk = new_desk(file=json.dumps(LESSON))
    desk.write(steps=LESSON["steps"][:1])
    for days, kept in ((29, 2), (31, 1)):
        later = now() + timedelta(days=days)
        monkeypatch.setattr(editor_clean_up, "now", lambda later=later: later)
        clean_up(app)
        assert pictures_stored(app) == kept
    assert list(ok(desk.client.get(f"{desk.path}/file"))["pictures"]) == ["shown"]


def test_a_guest_who_signs_in_shares_the_accounts_copy(app, client, new_client, new_desk):
    guest = new_client()
    desks = [new_desk(each, file=json.dumps(LESSON)) for each in (client, guest)]
    lessons = [ok(desk.publish())["id"] for desk in desks]
    ok(client.post(f"{API}/account", json=ACCOUNT))
    assert pictures_stored(app) == 4
    ok(guest.post(f"{API}/account/session", json=ACCOUNT))
    assert pictures_stored(app) == 2
    ok(client.delete(desks[0].path))
    assert json.loads(exported_lesson(client, lessons[1]))["pictures"] == PICTURES
    ok(client.delete(f"{API}/account", json=ACCOUNT))
    assert checked_total(app) == 0


def test_lessons_that_were_stored_whole_are_migrated(tmp_path, database_url, awkward_file):
    settings = Settings(tmp_path / "old", database_url)
    engine, day = connect(settings), "'2026-01-01 00:00:00'"
    files = [awkward_file.replace("照片", title) for title in ("一", "二", "三")]
    outline = json.dumps(LESSON | {"pictures": {}})
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0007")

        def add(row, **values):
            connection.execute(text(f"INSERT INTO {row}"), values)

        add(f"users (id, epoch, created_at) VALUES ('u', 0, {day})")
        add(f"lessons VALUES ('l', 'u', 'link', 3, '{{}}', 2, {day}, {day}, NULL)")
        for number, file in enumerate(files, 1):
            add(f"lesson_versions VALUES ('l', {number}, :file, {day}, NULL)", file=file)
        add(f"drafts VALUES ('d', 'u', 1, :outline, '{{}}', 2, 'l', 1, {day})", outline=outline)
        for key, content in CONTENTS.items():
            add("draft_files VALUES ('d', :key, 'image/jpeg', :content)", key=key, content=content)
    engine.dispose()

    app = create_app(settings)
    client = app.test_client()
    with client.session_transaction() as cookie:
        cookie.update(user="u", epoch=0)
    assert pictures_stored(app) == 2
    assert exported_lesson(client, "l") == files[-1]
    assert ok(client.get(f"{API}/drafts/d/file"))["pictures"] == PICTURES
    ok(client.post(f"{API}/drafts/d/publish", json={"revision": 1}))
    assert pictures_stored(app) == 2
    ok(client.delete(f"{API}/drafts/d"))
    assert checked_total(app) == 0
    app.extensions["database"].dispose()
