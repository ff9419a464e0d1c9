"""Teachers' courses."""

import pytest

from replay_web.learn.lessons.editions import built_in


@pytest.fixture
def lesson(desk):
    return desk.publish().json["id"]


@pytest.fixture
def course(client, lesson):
    body = {"title": "<i>Club</i>", "lessons": [lesson, next(iter(built_in()))]}
    return client.post("/api/v1/courses", json=body).json["id"]


@pytest.mark.both_databases
def test_a_pupil_takes_a_course_and_finds_it_again(course, lesson, new_client):
    pupil = new_client()
    page = pupil.get(f"/learn/courses/{course}").text
    assert "0 of 2 lessons finished" in page and "<i>Club" not in page
    pupil.post(f"/api/v1/lessons/{lesson}/steps/a/answer", json={"answer": 2})
    assert "1 of 2 lessons finished" in pupil.get(f"/learn/courses/{course}").text
    for path in ("/learn", f"/learn/lessons/{lesson}"):
        assert f"/learn/courses/{course}" in pupil.get(path).text


def test_a_closed_lesson_drops_out_of_a_course(client, course, lesson, new_client):
    client.patch(f"/api/v1/lessons/{lesson}", json={"access": "private"})
    body = {"revision": 1, "title": "Renamed", "lessons": [lesson]}
    assert client.put(f"/api/v1/courses/{course}", json=body).json == {"revision": 2}
    assert new_client().get(f"/api/v1/courses/{course}").json["lessons"] == []


def test_a_stale_change_is_refused(client, course):
    path, body = f"/api/v1/courses/{course}", {"revision": 1, "title": "First"}
    assert client.put(path, json=body).status_code == 200
    assert client.put(path, json=body | {"title": "Second"}).status_code == 409
    assert client.get(path).json["title"] == "First"


def test_only_its_teacher_changes_a_course(client, course, lesson, new_client):
    other, path = new_client(), f"/api/v1/courses/{course}"
    assert other.put(path, json={"revision": 1, "title": "Mine"}).status_code == 404
    assert other.delete(path).status_code == 404
    assert other.get(f"/teach/courses/{course}").status_code == 404
    client.patch(f"/api/v1/lessons/{lesson}", json={"access": "private"})
    body = {"title": "Mine", "lessons": [lesson]}
    assert other.post("/api/v1/courses", json=body).status_code == 404
    assert client.delete(path).status_code == 204
    assert other.get(f"/learn/courses/{course}").status_code == 404


@pytest.mark.both_databases
def test_the_largest_revision_is_only_stale(client, course):
    body = {"revision": 2**31 - 1, "title": "Last"}
    assert client.put(f"/api/v1/courses/{course}", json=body).status_code == 409
