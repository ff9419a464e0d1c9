"""A lesson asks its misses again, and says how it went."""

import json

import pytest
from sqlalchemy import func, select

from replay_web.learn.lessons.models import Attempt
from replay_web.platform.storage.database import db
from tests.replay_web.learn.lessons.test_lesson_routes import API, NAME, answer, shared
from tests.tutorials.grading.samples import HAND, lesson_file, task
from tutorials.grading import lesson_from_json, write_lesson

READ = {"id": "read", "kind": "text"}
KAN = {"id": "kan", "kind": "count_hu", "hand": "五五五"}
CHECKPOINT = {"id": "hand", "kind": "count_hu", "hand": HAND}
CHECKPOINT["practice"] = {"topic": "count", "level": 2}


def steps(client, url):
    return {step["id"]: step for step in client.get(f"{url}/progress").json["steps"]}


def outcomes(client, url):
    found = steps(client, url).items()
    return {name: (step["outcome"], step["again"] is not None) for name, step in found}


def again(client, url, step):
    """Makes the address of one of the routes of the second try that now waits."""
    seed = steps(client, url)[step]["again"]
    return lambda route="": f"{url}/steps/{step}{route}?again={seed}"


def attempts(app):
    with app.app_context():
        return db().scalar(select(func.count()).select_from(Attempt))


def test_only_misses_are_asked_again_and_no_attempt_is_added(app, client):
    url = shared(client, READ, NAME, KAN, KAN | {"id": "shown"})
    client.put(f"{url}/steps/read", json={"read": True})
    answer(client, url, "name", "六")
    answer(client, url, "kan", 2)
    assert outcomes(client, url)["kan"] == (None, False)
    answer(client, url, "kan", 5)
    client.post(f"{url}/steps/shown/reveal")
    waiting = ("missed", True)
    expected = {"read": (None, False), "name": ("first", False), "kan": waiting, "shown": waiting}
    assert outcomes(client, url) == expected
    assert client.get(f"{url}/progress").json["finished"]

    before, kan, shown = attempts(app), again(client, url, "kan"), again(client, url, "shown")
    assert client.get(kan()).json["saved"] == {"draft": None, "hints": []}
    assert client.post(kan("/answer"), json={"answer": 5}).json["right"]
    for total in (4, 5):
        client.post(shown("/answer"), json={"answer": total})
    assert outcomes(client, url) == expected | {"kan": ("again", False), "shown": ("missed", False)}

    assert client.post(f"{url}/misses").status_code == 200
    assert outcomes(client, url) == expected | {"kan": ("again", False)}
    assert client.post(shown("/answer"), json={"answer": 5}).status_code == 409
    client.post(again(client, url, "shown")("/answer"), json={"answer": 5})
    assert outcomes(client, url)["shown"] == ("again", False)
    assert attempts(app) == before

    client.delete(f"{url}/progress")
    answer(client, url, "kan", 5)
    assert outcomes(client, url)["kan"] == ("first", False)


def test_a_second_try_is_kept_apart_from_the_first(client):
    url = shared(client, KAN)
    client.post(f"{url}/steps/kan/reveal")
    first, at = client.get(f"{url}/steps/kan").json["saved"], again(client, url, "kan")
    client.post(at("/hint"), json={"number": 0})
    client.post(at("/answer"), json={"answer": 2})
    client.put(at(), json={"draft": {"total": "3"}})
    saved = client.get(at()).json["saved"]
    assert (saved["draft"], saved["answer"], len(saved["hints"])) == ({"total": "3"}, 2, 1)
    assert not saved["verdict"]["right"] and "worked" not in saved
    assert client.get(f"{url}/steps/kan").json["saved"] == first


def test_a_second_try_shows_no_answer_before_the_step_is_done(app, client, monkeypatch):
    monkeypatch.setattr("replay_web.learn.lessons.misses.randbelow", lambda _: 7)
    url = shared(client, KAN)
    reveal = f"{url}/steps/kan/reveal?again=7"
    assert client.post(reveal).status_code == 409
    answer(client, url, "kan", 2)
    assert client.post(reveal).status_code == 409
    answer(client, url, "kan", 5)
    assert app.test_client().post(reveal).status_code == 409
    assert client.post(reveal).json["answer"] == 5


def test_a_missed_checkpoint_is_asked_with_a_new_hand_under_its_rules(client):
    url = shared(client, CHECKPOINT, rules={"jing": "five"}, version=2)
    first = client.get(f"{url}/steps/hand").json["step"]
    client.post(f"{url}/steps/hand/reveal")
    at = again(client, url, "hand")
    second = client.get(at()).json["step"]
    assert first["checkpoint"] and second["piles"] != first["piles"]
    assert second["hu_table"]["jing"] == "five"
    assert client.get(at()).json["step"] == second
    client.post(at("/reveal"))
    client.post(f"{url}/misses")
    assert client.get(again(client, url, "hand")()).json["step"]["piles"] != second["piles"]


def test_a_count_by_groups_comes_back_marked(client):
    url = shared(client, CHECKPOINT)
    given = [7, 1, 1, 0, 1, 0, 1, 0, 0]
    assert answer(client, url, "hand", given)["marks"] == [False] + [True] * 8
    saved = client.get(f"{url}/steps/hand").json["saved"]
    assert (saved["answer"], saved["verdict"]["marks"][0]) == (given, False)


@pytest.mark.parametrize("value", [True, "daily", {"times": 3}, [1]])
def test_an_older_files_own_practice_field_is_kept(value):
    assert task("count_hu", hand=HAND, practice=value).step.checkpoint is None
    written = write_lesson(lesson_from_json(lesson_file(KAN | {"practice": value})))
    assert lesson_from_json(json.loads(written)).steps[0].practice == value


def test_a_checkpoint_with_no_such_level_is_refused(client):
    step = CHECKPOINT | {"practice": {"topic": "count", "level": 4}}
    refusal = client.post(API, json=lesson_file(step))
    assert refusal.status_code == 422 and "level" in refusal.json["error"]["message"]
