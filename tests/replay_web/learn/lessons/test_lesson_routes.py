"""Lessons over HTTP: who sees what, progress, versions and reports."""

import json
import re

import pytest
from sqlalchemy import select

from recorder.bots.self_play import play_game
from recorder.game.replay import state_after
from replay_web.learn.lessons import store
from replay_web.learn.lessons.export import files_of
from replay_web.learn.lessons.models import Attempt, Progress
from replay_web.learn.lessons.reports import attempt_json
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, new_session
from schemas.cards import FACES
from tests.tutorials.grading.samples import HAND, lesson_file
from tutorials.course import built_in_lessons, course
from tutorials.grading import lesson_from_json

API = "/api/v1/lessons"
COUNT = {
    "id": "count",
    "kind": "count_hu",
    "hand": HAND,
    "hints": [{"en": "SECRET hint"}],
    "explanation": {"en": "SECRET why"},
    "replies": [{"answer": 3, "text": {"en": "SECRET <script>reply</script>"}}],
}
NAME = {"id": "name", "kind": "name_card", "card": "六", "options": ["十"]}


def shared(teacher, *steps, access="link", **fields):
    made = teacher.post(API, json=lesson_file(*steps, **fields))
    assert made.status_code == 201, made.json
    url = f"{API}/{made.json['id']}"
    assert teacher.patch(url, json={"access": access}).status_code == 200
    return url


def answer(client, url, step, value):
    return client.post(f"{url}/steps/{step}/answer", json={"answer": value}).json


def done(client, url):
    return [step["id"] for step in client.get(f"{url}/progress").json["steps"] if step["done"]]


def who(client):
    with client.session_transaction() as session:
        return session["user"]


def republish(app, url, *steps):
    with app.app_context():
        stored = store.stored_lesson(db(), url.split("/")[-1])
        store.republish(db(), stored, lesson_from_json(lesson_file(*steps)))
        db().commit()


def test_every_built_in_lesson_is_listed_and_its_file_can_be_stored_again(client):
    listed = [lesson["id"] for lesson in client.get(API).json["lessons"]]
    assert listed == list(built_in_lessons())
    for name in listed:
        file = client.get(f"{API}/{name}").json
        made = client.post(API, json=file).json["id"]
        assert client.get(f"{API}/{made}").json == file
    assert len(client.get(API).json["lessons"]) == 2 * len(listed)


def test_a_faulty_lesson_is_refused_with_its_step(client):
    refused = client.post(API, json=lesson_file(COUNT | {"hand": "上孔"}))
    assert refused.status_code == 422 and "“count”" in refused.json["error"]["message"]
    assert client.post(API, json={"format": "huapai-lesson"}).status_code == 400


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_lesson_that_is_not_shared_does_not_exist(client, new_client, withdrawn):
    url, other = shared(client, COUNT, access="link" if withdrawn else "private"), new_client()
    if withdrawn:
        assert client.delete(url).status_code == 204
    step, page = f"{url}/steps/count", url.replace(API, "/learn/lessons")
    asks = [("GET", path) for path in (url, f"{url}/progress", step, page)]
    asks += [("POST", f"{step}/{action}") for action in ("answer", "hint", "reveal", "table")]
    asks += [("PUT", step), ("PATCH", url), ("DELETE", url), ("DELETE", f"{url}/progress")]
    for method, path in asks:
        assert other.open(path, method=method, json={}).status_code == 404, (method, path)
    assert len(other.get(API).json["lessons"]) == len(built_in_lessons())


def test_a_pupil_gets_no_answer_until_it_is_offered_for_copying(client, new_client):
    url, pupil = shared(client, COUNT, NAME), new_client()
    page = url.replace(API, "/learn/lessons")
    for path in (url, f"{url}/steps/count", page):
        text = pupil.get(path).text
        assert "SECRET" not in text and '"hu":' not in text and '"hand"' not in text
    naming = pupil.get(f"{url}/steps/name").json["step"]
    del naming["names"], naming["meanings"]
    assert "六" not in json.dumps(naming, ensure_ascii=False)
    assert pupil.patch(url, json={"access": "copy"}).status_code == 404
    assert pupil.delete(url).status_code == 404
    client.patch(url, json={"access": "copy"})
    assert pupil.get(url).json == lesson_file(COUNT, NAME)


@pytest.mark.parametrize("kind", ["move", "walk", "play"])
def test_no_hidden_card_reaches_a_pupil(client, kind):
    record = built_in_lessons()["first-game"].records["game"]
    step = {"kind": kind, "record": "r", "event": 5, "seat": 0}
    url = shared(client, step, records={"r": record.model_dump(mode="json")})
    text = client.get(f"{url}/steps/s0").text
    own = state_after(record.events, record.rules).hand(0).all_cards
    assert {face for face in FACES if f'"{face}"' in text} == set(own)


@pytest.mark.parametrize("kind", ["move", "play"])
def test_the_seat_that_a_learner_takes_is_called_you(client, kind):
    record = built_in_lessons()["first-game"].records["game"]
    step = {"kind": kind, "record": "r", "event": 5, "seat": 0}
    url = shared(client, step, records={"r": record.model_dump(mode="json")})
    assert client.get(f"{url}/steps/s0").json["step"]["board"]["names"] == ["You", "Iris", "Ginger"]


@pytest.mark.both_databases
def test_a_step_comes_back_as_it_was_left(client, new_client):
    url = shared(client, COUNT, NAME)
    step = f"{url}/steps/count"
    assert "&lt;script&gt;" in answer(client, url, "count", 3)["html"]
    assert "before 主精" in answer(client, url, "count", 11)["html"]
    client.post(f"{step}/hint", json={"number": 0})
    client.put(step, json={"draft": {"total": "1"}, "read": True})
    saved = client.get(step).json["saved"]
    assert (saved["draft"], saved["answer"], saved["worked"]) == ({"total": "1"}, 11, None)
    assert "SECRET hint" in saved["hints"][0] and done(client, url) == []
    assert "翻倍" in client.get(f"{step}?lang=zh").json["saved"]["verdict"]["html"]
    assert new_client().get(step).json["saved"] == {}

    assert answer(client, url, "count", 18)["worked"]["score"]["hu"] == 18
    assert client.get(f"{url}/progress").json["step"] == "name"
    assert client.post(f"{url}/steps/name/reveal").json["answer"] == "六"
    assert client.get(f"{url}/progress").json["finished"]
    client.delete(f"{url}/progress")
    assert done(client, url) == [] and client.get(f"{url}/progress").json["finished"]


@pytest.mark.both_databases
def test_editing_corrupts_neither_progress_nor_attempts(app, client, new_client):
    url, pupil = shared(client, COUNT, NAME), new_client()
    for step, value in (("count", 11), ("count", 18), ("name", "十")):
        answer(pupil, url, step, value)
    republish(app, url, NAME, COUNT | {"text": {"en": "Reworded"}})
    assert done(pupil, url) == ["count"]
    republish(app, url, COUNT | {"hand": "五五五"})
    assert done(pupil, url) == [] and pupil.get(f"{url}/steps/count").json["saved"] == {}
    still_open = pupil.post(f"{url}/steps/name/answer?version=1", json={"answer": "六"})
    assert still_open.json["right"]
    assert pupil.get(f"{url}/steps/count?version=4").status_code == 404

    with app.test_request_context(headers={"Accept-Language": "en"}):
        attempts = db().scalars(select(Attempt).order_by(Attempt.created_at)).all()
        assert [(each.version, each.right) for each in attempts] == [(1, False), (1, True)] * 2
        assert (attempts[2].card, attempts[2].taken_for) == ("六", "十")
        first = attempt_json(db(), attempts[0])
        assert len(first.step.piles) == 8 and first.saved["answer"] == 11
        assert "before 主精" in first.saved["verdict"].html

    # No class has it as homework, so nobody can be shown its steps again, and they are freed.
    client.delete(url)
    with app.test_request_context():
        kept = db().scalars(select(Attempt).order_by(Attempt.created_at)).all()
        assert [each.id for each in kept] == [each.id for each in attempts]
        assert attempt_json(db(), kept[0]) is None


def test_an_account_exports_its_newest_lessons(app, client):
    url = shared(client, COUNT)
    republish(app, url, NAME)
    owner = who(client)
    with app.app_context():
        assert [json.loads(text) for _, text in files_of(db(), owner)] == [lesson_file(NAME)]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "cards/steps/name-da/answer", {"answer": "孔"}, 422),
        ("POST", "cards/steps/name-da/answer", {"answer": [1]}, 400),
        ("POST", "cards/steps/story/answer", {}, 422),
        ("POST", "cards/steps/story/reveal", {}, 422),
        ("POST", "cards/steps/name-da/hint", {"number": 9}, 422),
        ("POST", "cards/steps/name-da/table", {}, 422),
        ("PUT", "cards/steps/name-da", {"draft": "x" * 20_000}, 413),
        ("GET", "cards/steps/none", None, 404),
        ("DELETE", "cards", None, 404),
    ],
)
def test_bad_requests_are_refused_and_leave_no_progress(client, method, path, body, status):
    assert client.open(f"{API}/{path}", method=method, json=body).status_code == status
    assert "Start the first lesson" in client.get("/learn").text


@pytest.mark.both_databases
def test_a_play_step_is_done_at_the_table_even_if_the_learner_never_comes_back(client):
    record = built_in_lessons()["first-game"].records["game"].model_dump(mode="json")
    step = {"kind": "play", "record": "r", "event": 2, "goal": "tong"}
    url = shared(client, step, records={"r": record})
    table = client.post(f"{url}/steps/s0/table").json["id"]
    assert client.get(f"{url}/steps/s0").json["saved"]["table"] == table
    assert "error" in answer(client, url, "s0", True) and done(client, url) == []
    seen = client.get(f"/api/v1/tables/{table}").json
    tong = next(action for action in seen["actions"] if action["type"] == "tong")
    client.post(
        f"/api/v1/tables/{table}/actions", json={"version": seen["version"], "action": tong}
    )
    assert client.get(f"{url}/progress").json["finished"]
    assert client.get(f"{url}/steps/s0").json["saved"]["verdict"]["right"]


def test_a_walk_does_not_tell_who_passed_on_a_discard(client):
    games = (play_game(["random"] * 3, seed) for seed in range(9))
    record, at = next(
        (game, at)
        for game in games
        for at, event in enumerate(game.events)
        if event.type == "pass" and event.seat and game.events[at - 1].type == "discard"
    )
    walk = {"kind": "walk", "record": "r", "start": at - 1, "end": at}
    url = shared(client, walk | {"seat": 0}, walk, records={"r": record.model_dump(mode="json")})
    shown = [client.get(f"{url}/steps/{step}").json["step"]["frames"] for step in ("s0", "s1")]
    assert [len(frames) for frames in shown] == [1, 2]


def test_the_map_and_the_home_page_resume_after_skipping_ahead(client):
    assert "Continue “" not in client.get("/").text
    answer(client, f"{API}/double", "most", "七")
    for path in ("/", "/learn"):
        assert "Continue “Count: the 精 that doubles" in client.get(path).text
    for step in course()["double"].steps:
        client.post(f"{API}/double/steps/{step.id}/reveal")
    page = client.get("/learn").text
    assert "Continue “Count: reach 17" in page and f"1 of {len(course())} lessons" in page


def test_the_home_pages_first_button_follows_the_course(client):
    def button():
        found = re.search(r'"button primary large" href="(.*?)">(.*?)<', client.get("/").text)
        return found.groups()

    assert button() == ("/learn", "Start learning")
    answer(client, f"{API}/double", "most", "七")
    assert button() == ("/learn/lessons/double", "Continue learning")
    with new_session(client.application.extensions["database"]) as session:
        begun = session.scalars(select(Progress)).one()
        same = {name: getattr(begun, name) for name in ("user_id", "origin", "since", "step_id")}
        for name in course():
            session.merge(Progress(lesson_id=name, finished_at=now(), **same))
        session.commit()
    assert button() == ("/learn#beside", "Keep practising")
