"""A whole course, set in one request."""

import pytest

from schemas import limits
from tests.replay_web.teach.classes.school import API, LESSON, ok

DUE, LATER = "2040-01-01T10:00:00+00:00", "2041-01-01T10:00:00+00:00"


def set_course(school, course="built-in", **more):
    return ok(school.teacher.post(f"{school.path}/courses", json={"course": course, **more}))[
        "tasks"
    ]


@pytest.mark.both_databases
def test_the_built_in_course_is_set_in_order_and_only_once(school):
    lessons = ok(school.teacher.get(f"{API}/lessons"))["lessons"][:22]
    third = school.set(kind="lesson", lesson=lessons[2]["id"], due_at=LATER)
    drill = school.set(kind="drill", drill="name")
    tasks = set_course(school, due_at=DUE)
    assert [task["title"] for task in tasks] == [lesson["title"] for lesson in lessons]
    assert (tasks[2]["id"], tasks[2]["due_at"], tasks[3]["due_at"]) == (third, LATER, DUE)
    assert set_course(school) == tasks
    assert [task["id"] for task in school.grid()["tasks"]] == [drill, *(t["id"] for t in tasks)]

    page = school.join("小梅").get(f"/learn/classes/{school.id}").text
    assert page.count('<section class="panel') == 2 and "0 of 22 lessons handed in" in page
    assert 'colspan="22"' in school.teacher.get(f"/teach/classes/{school.id}").text

    path = f"{school.path}/courses/built-in"
    moved = ok(school.teacher.patch(path, json={"due_at": None}))["tasks"]
    assert {task["due_at"] for task in moved} == {None}
    ok(school.teacher.delete(path))
    assert [task["id"] for task in school.grid()["tasks"]] == [drill]
    assert school.teacher.delete(path).status_code == 404


def test_a_teachers_course_is_marked_by_lesson_and_takes_in_lessons_added_later(school):
    teacher, pupil = school.teacher, school.join("小梅")
    first, second = (ok(teacher.post(f"{API}/lessons", json=LESSON))["id"] for _ in range(2))
    course = ok(teacher.post(f"{API}/courses", json={"title": "<i>入门", "lessons": [second]}))[
        "id"
    ]
    assert f"course={course}" in teacher.get(f"/learn/courses/{course}").text
    (task,) = set_course(school, course)
    school.lesson = second
    assert school.answer(pupil, "six", "六") and school.answer(pupil, "count", 2)

    revision = ok(teacher.get(f"{API}/courses/{course}"))["revision"]
    change = {"title": "<i>入门", "lessons": [first, second], "revision": revision}
    ok(teacher.put(f"{API}/courses/{course}", json=change))
    assert set_course(school, course)[1] == task
    assert [work["status"] for work in school.row("小梅")["work"]] == ["new", "done"]
    page = pupil.get(f"/learn/classes/{school.id}").text
    assert "1 of 2 lessons handed in" in page and "&lt;i&gt;入门" in page


def test_a_course_that_cannot_be_set_whole_sets_nothing(school, monkeypatch):
    empty = ok(school.teacher.post(f"{API}/courses", json={"title": "空"}))["id"]
    monkeypatch.setattr(limits, "CLASS_TASKS", 21)
    path, pupil = f"{school.path}/courses", school.join("小梅")
    for course, status in (("nothing", 404), (empty, 422), ("built-in", 413)):
        assert school.teacher.post(path, json={"course": course}).status_code == status
    assert pupil.post(path, json={"course": "built-in"}).status_code == 404
    assert school.grid()["tasks"] == []
