"""A shared tablet's work, in the tables of the first release, after the migrations."""

from datetime import UTC, datetime

import pytest
from alembic import command
from fsrs import Card
from sqlalchemy import MetaData

from replay_web.app import create_app
from replay_web.learn.lessons import built_in
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import connect
from replay_web.platform.storage.migrating import alembic_config
from tests.replay_web.teach.classes.school import API, ok
from tests.replay_web.teach.classes.test_shared_device import card_map


def at(hour):
    return datetime(2026, 1, 1, hour, tzinfo=UTC).replace(tzinfo=None)


def released_rows():
    """小梅 answers one step and goes. 阿强 misses another, and finishes on her ticks."""
    keys = built_in()["main-jing"].keys
    other = next(step for step in keys if step != "most")
    lesson = {"user_id": "tablet", "lesson_id": "main-jing"}
    for user in ("teacher", "tablet"):
        yield "users", {"id": user, "epoch": 0}
    yield "classes", {"id": "c", "teacher_id": "teacher", "name": "班", "code": "C", "open": True}
    task = {"id": "t", "class_id": "c", "kind": "lesson", "subject": "main-jing", "rounds": 1}
    yield "class_tasks", task
    for who, name, since, until in (("A", "小梅", None, at(3)), ("B", "阿强", at(3), None)):
        yield "class_pupils", {"id": who, "class_id": "c", "name": name, "code": who}
        stay = {"id": who, "pupil_id": who, "user_id": "tablet", "reset": False}
        yield "class_stays", stay | {"since": since, "until": until}
    for step, hour, right in (("most", 2, True), (other, 4, False)):
        place = lesson | {"step_key": keys[step], "hints": 0}
        attempt = {"id": step, "version": 0, "step_id": step, "created_at": at(hour)}
        yield "lesson_attempts", place | attempt | {"right": right, "revealed": not right}
        yield "lesson_step_work", place | {"done": True, "attempt_id": step}
    yield "lesson_progress", lesson | {"step_id": other, "updated_at": at(5), "finished_at": at(5)}
    for face, hour in (("上", 2), ("大", 4)):
        played = {"id": face, "user_id": "tablet", "drill": "name", "plan": {}, "question": {}}
        yield "drill_rounds", played | {"asked": 1, "right": 1, "created_at": at(hour)}
        answer = {"number": 0, "face": face, "chosen": face, "right": True, "ms": 900}
        yield "drill_answers", answer | {"round_id": face}
        yield "card_memories", {"user_id": "tablet", "face": face, "schedule": Card(1).to_dict()}


@pytest.mark.both_databases
def test_each_pupil_keeps_their_steps_and_marks(tmp_path, database_url):
    settings, tables = Settings(tmp_path / "data", database_url), MetaData()
    engine = connect(settings)
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0001")
        tables.reflect(connection)
        for name, row in released_rows():
            table = tables.tables[name]
            made = {"created_at": at(1)} if "created_at" in table.c else {}
            connection.execute(table.insert().values(made | row))
    engine.dispose()

    app = create_app(settings)
    teacher, tablet, phone = (app.test_client() for _ in range(3))
    for client, user in ((teacher, "teacher"), (tablet, "tablet")):
        with client.session_transaction() as cookie:
            cookie.update(user=user, epoch=0)

    def ticked(device):
        steps = ok(device.get(f"{API}/lessons/main-jing/progress"))["steps"]
        return [step["id"] for step in steps if step["done"]]

    work = {row["name"]: row["work"][0] for row in ok(teacher.get(f"{API}/classes/c"))["pupils"]}
    marks = {name: (each["status"], each["mistakes"]) for name, each in work.items()}
    assert marks == {"小梅": ("started", 0), "阿强": ("done", 1)}
    ok(phone.post(f"{API}/classes/return", json={"code": "A"}))
    assert ticked(phone) == ["most"]
    assert len(ticked(tablet)) == 1 and "most" not in ticked(tablet)
    for device, outcome in ((phone, "first"), (tablet, "missed")):
        steps = ok(device.get(f"{API}/lessons/main-jing/progress"))["steps"]
        assert [step["outcome"] for step in steps if step["outcome"]] == [outcome]
    assert (list(card_map(phone)), list(card_map(tablet))) == (["上"], ["大"])
    app.extensions["database"].dispose()
