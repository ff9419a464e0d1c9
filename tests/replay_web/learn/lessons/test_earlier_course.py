"""The earlier course's links, homework and progress, from the first release's database."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from replay_web.app import create_app
from replay_web.learn.lessons.content_keys import pinned_keys
from replay_web.platform.settings import Settings
from tests.replay_web.learn.lessons.test_course_ending import ending, finish
from tests.replay_web.teach.classes.school import API, ok
from tests.test_releases import read, unpack
from tutorials.course import earlier_course

RELEASE = Path(__file__).parents[3] / "releases" / "1"
TIME = "2020-01-01 00:00:00.000000"


def add_work(database):
    """The release's pupil finishes "cards", and does half of "main-jing", which is homework."""

    def insert(table, **row):
        names = ", ".join(f'"{name}"' for name in row)
        sql.execute(
            f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(row))})", [*row.values()]
        )

    with closing(sqlite3.connect(database)) as sql, sql:
        (pupil,) = sql.execute("SELECT user_id FROM class_stays").fetchone()
        (group,) = sql.execute("SELECT id FROM classes").fetchone()
        task = {"class_id": group, "kind": "lesson", "subject": "main-jing", "rounds": 1}
        insert("class_tasks", id="half", created_at=TIME, **task)
        cards = [step.id for step in earlier_course()["cards"].steps]
        for name, steps in (("cards", cards), ("main-jing", ["most", "melds"])):
            whose = {"user_id": pupil, "lesson_id": name}
            ended = TIME if name == "cards" else None
            insert(
                "lesson_progress", **whose, step_id=steps[-1], updated_at=TIME, finished_at=ended
            )
            for step in steps:
                (key,) = pinned_keys()[f"{name}/{step}"].values()
                place = whose | {"step_key": f"{step}:{key}", "hints": 0}
                insert("lesson_step_work", **place, done=True)
                if name == "main-jing":
                    mark = {"right": step == "most", "revealed": step != "most"}
                    made = {"id": step, "version": 0, "step_id": step, "created_at": TIME}
                    insert("lesson_attempts", **place, **mark, **made)
        (epoch,) = sql.execute("SELECT epoch FROM users WHERE id = ?", [pupil]).fetchone()
    return {"user": pupil, "epoch": epoch}


@pytest.fixture
def club(tmp_path):
    """The teacher and the pupil."""
    database = unpack(RELEASE, tmp_path / "old")
    user = add_work(database)
    app = create_app(Settings(database.parent))
    teacher, pupil = app.test_client(), app.test_client()
    ok(teacher.post(f"{API}/account/session", json=read(RELEASE, "contents")["account"]))
    with pupil.session_transaction() as cookie:
        cookie.update(user)
    pupil.get("/learn?lang=en")
    yield teacher, pupil
    app.extensions["database"].dispose()


def test_half_done_homework_keeps_its_marks_and_is_finished_where_it_was_left(club):
    def mark():
        (row,) = ok(teacher.get(read(RELEASE, "contents")["paths"]["class"]))["pupils"]
        return row["work"][0]["status"], row["work"][0]["mistakes"]

    teacher, pupil = club
    assert mark() == ("started", 1)
    assert ok(pupil.get(f"{API}/lessons/main-jing/progress"))["step"] == "doubled"
    for step, answer in (("doubled", 15), ("whole", 17)):
        path = f"{API}/lessons/main-jing/steps/{step}/answer"
        assert ok(pupil.post(path, json={"answer": answer}))["right"]
    assert mark() == ("done", 1)


def test_what_was_finished_is_skipped_and_what_was_begun_is_offered(club):
    _, pupil = club
    page = pupil.get("/learn").text
    assert 'class="stop known" href="/learn/lessons/red-cards"' in page
    assert page.count('class="stop known"') == 1
    begun = page.partition("Begun in the earlier course")[2].partition("</section>")[0]
    assert "/learn/lessons/main-jing" in begun and "2 / 4" in begun
    finish(pupil, "main-jing")
    assert 'class="stop known" href="/learn/lessons/double"' in pupil.get("/learn").text
    assert ending(pupil, "main-jing") == ("Lesson finished", "first-win")


def test_every_step_of_the_first_release_still_opens_and_none_is_offered_anew(client):
    steps = [name.split("/") for name in pinned_keys()]
    assert len(steps) == 95
    for lesson, step in steps:
        ok(client.get(f"{API}/lessons/{lesson}/steps/{step}"))
    listed = {
        each["id"]: each.get("earlier") for each in ok(client.get(f"{API}/lessons"))["lessons"]
    }
    assert {name for name, earlier in listed.items() if earlier} == {each for each, _ in steps}
    assert "main-jing" not in client.get("/teach").text + client.get("/teach/print").text
    assert 'value="main-jing"' in client.get("/teach/print?lesson=main-jing").text
