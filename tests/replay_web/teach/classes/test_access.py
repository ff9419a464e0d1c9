"""Every route of a class, tried by everybody whom it is not for."""

import re

import pytest

from tests.replay_web.teach.classes.school import API, LESSON, School, ok

PUPILS_OWN = {"homework_page", "homework", "leave", "open_deal"}
BODY = {"name": "Changed", "due_at": None, "kind": "drill", "drill": "find", "course": "built-in"}


@pytest.fixture
def ids(school):
    """Values for the routes' variables, and the pupil whose work they name."""
    lesson, deal, pupil = school.set_lesson(), school.set(kind="deal"), school.join("小梅")
    school.answer(pupil, "six", "十")
    course = {"title": "入门", "lessons": [school.lesson]}
    course_id = ok(school.teacher.post(f"{API}/courses", json=course))["id"]
    ok(school.teacher.post(f"{school.path}/courses", json={"course": course_id}))
    return {
        "course_id": course_id,
        "class_id": school.id,
        "pupil_id": pupil.id,
        "lesson": lesson,
        "task_id": deal,
        "attempt_id": re.search(r'data-attempt="(\w+)', school.attempts_page(pupil, lesson))[1],
        "table_id": ok(pupil.post(f"{school.path}/tasks/{deal}/table"))["id"],
        "pupil": pupil,
    }


def requests(app, ids):
    """Each route that names a class, deletions last: its view's name, method and path."""
    found = []
    for rule in app.url_map.iter_rules():
        if "class_id" in rule.arguments:
            values = ids | ({"task_id": ids["lesson"]} if "attempt_id" in rule.arguments else {})
            path = re.sub(r"<(\w+)>", lambda name, values=values: values[name[1]], rule.rule)
            (method,) = rule.methods - {"HEAD", "OPTIONS"}
            found.append((rule.endpoint.partition(".")[2], method, path))
    return sorted(
        found, key=lambda each: (each[1] == "DELETE" or each[0] == "leave", -len(each[2]))
    )


def test_each_route_is_404_to_the_wrong_user_and_works_for_the_right_one(
    app, school, ids, new_client
):
    rival, removed = School(new_client), school.join("走了")
    ok(school.teacher.delete(f"{school.path}/pupils/{removed.id}"))
    outsiders = [new_client(), rival.teacher, rival.join("小梅"), removed]
    classmate, before = school.join("阿强"), school.grid()
    routes = requests(app, ids)
    assert len(routes) == 24
    for view, method, path in routes:
        insiders = [school.teacher] if view in PUPILS_OWN else [ids["pupil"], classmate]
        for user in (*outsiders, *insiders):
            assert user.open(path, method=method, json=BODY).status_code == 404, (method, path)
    assert school.grid() == before

    for view, method, path in routes:
        if view == "leave":
            ids["pupil"] = school.join("新来的")
        user = (
            (classmate if view != "leave" else ids["pupil"])
            if view in PUPILS_OWN
            else school.teacher
        )
        assert user.open(path, method=method, json=BODY).status_code < 300, (method, path)


def test_a_class_of_ones_own_is_no_way_into_anothers(app, school, ids, new_client):
    rival, before = School(new_client), school.grid()
    own = {"class_id": rival.id, "lesson": rival.set_lesson(), "task_id": rival.set(kind="deal")}
    pupil = rival.join("小梅")
    own["pupil_id"] = pupil.id
    for foreign in ("pupil_id", "task_id", "lesson", "attempt_id", "table_id", "course_id"):
        for view, method, path in requests(app, ids | own | {foreign: ids[foreign]}):
            if ids[foreign] in path:
                user = pupil if view in PUPILS_OWN else rival.teacher
                assert user.open(path, method=method, json=BODY).status_code == 404, (method, path)
    assert school.grid() == before


def test_a_pupil_is_told_nothing_of_a_classmate(school, ids):
    classmate = school.join("阿强")
    for path in (f"{school.path}/homework", f"/learn/classes/{school.id}", "/", "/learn"):
        text = classmate.get(path).text
        assert "周五班" in text and "小梅" not in text and ids["pupil"].code not in text
    tasks = ok(classmate.get(f"{school.path}/homework"))["tasks"]
    assert [task["work"]["status"] for task in tasks] == ["new", "new"]


def test_a_teacher_sees_no_lesson_that_they_did_not_set(school, ids, new_client):
    rival, pupil = School(new_client), ids["pupil"]
    rival.set_lesson()
    rival.answer(rival.join("小梅", pupil), "six", "土")
    assert [slip["chosen"] for slip in school.grid()["confusions"]] == ["十"]


def test_somebody_elses_private_lesson_or_game_cannot_be_set(school, client, won_record):
    lesson = ok(client.post(f"{API}/lessons", json=LESSON))["id"]
    game = ok(client.post(f"{API}/records", json=won_record.model_dump(mode="json")))["id"]
    for task in ({"kind": "lesson", "lesson": lesson}, {"kind": "deal", "record": game}):
        assert school.teacher.post(f"{school.path}/tasks", json=task).status_code == 404
    assert "Two cards" not in school.teacher.get(f"/teach/print?lesson={lesson}").text
