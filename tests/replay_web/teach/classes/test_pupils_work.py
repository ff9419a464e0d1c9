"""A pupil's work is theirs, on every device and nobody else's, and a hand-in stands."""

import pytest

from replay_web.learn.lessons import store
from replay_web.platform.storage.database import db
from tests.replay_web.teach.classes.school import API, LESSON, School, drill, ok
from tutorials.grading import lesson_from_json

IDS = [f"s{n}" for n in range(9)]
SIX = {"kind": "name_card", "card": "六", "options": ["十", "土"]}
READ = {"id": "s0", "kind": "text", "text": {"en": "Look."}}
NINE = LESSON | {"steps": [READ, *(SIX | {"id": name} for name in IDS[1:])]}
ACCOUNT = {"name": "小梅", "password": "a long enough password"}
MARKS = ("status", "done", "mistakes")


def do(school, device, steps):
    for step in steps:
        if step == "s0":
            ok(device.put(f"{API}/lessons/{school.lesson}/steps/s0", json={"read": True}))
        else:
            assert school.answer(device, step, "六")


def ticked(school, device):
    steps = ok(device.get(f"{API}/lessons/{school.lesson}/progress"))["steps"]
    return [step["id"] for step in steps if step["done"]]


def saved(school, device, step):
    return ok(device.get(f"{API}/lessons/{school.lesson}/steps/{step}"))["saved"]


def edit(app, school, steps):
    with app.test_request_context():
        lesson = lesson_from_json(LESSON | {"steps": steps})
        store.republish(db(), store.stored_lesson(db(), school.lesson), lesson)
        db().commit()


@pytest.mark.both_databases
def test_a_second_phone_goes_on_where_the_first_left_off(school, app):
    task, first = school.set_lesson(NINE), school.join("小梅")
    ok(first.post(f"{API}/lessons/main-jing/steps/most/answer", json={"answer": "七"}))
    school.answer(first, "s1", "十")
    do(school, first, IDS[:7])
    ok(first.put(f"{API}/lessons/{school.lesson}/steps/s7", json={"draft": "土"}))

    second = school.come_back(first.code)
    assert ticked(school, second) == IDS[:7]
    assert saved(school, second, "s1")["verdict"]["right"]
    assert saved(school, second, "s7")["draft"] == "土"
    assert ok(second.get(f"{API}/lessons/main-jing/steps/most"))["saved"] == {}
    school.answer(second, "s2", "十")
    do(school, second, IDS[7:])
    assert ticked(school, first) == IDS

    # Before anybody has looked at the marks.
    edit(app, school, [*NINE["steps"], SIX | {"id": "new"}])
    assert ok(first.get(f"{API}/lessons/{school.lesson}/progress"))["finished"]
    school.answer(second, "new", "十")
    ok(second.delete(f"{API}/lessons/{school.lesson}/progress"))
    assert ticked(school, first) == []
    school.answer(first, "s3", "十")
    assert school.work("小梅", *MARKS) == ("done", 8, 1)
    assert school.sheet()[0]["What went wrong"] == "Step 2: answered 十"
    assert school.attempts_page(first, task).count("Practice, not marked") == 2
    page = school.teacher.get(f"/teach/classes/{school.id}/pupils/{first.id}/tasks/{task}?lang=zh")
    assert "答对了" in page.text and "记住了" not in page.text


def test_a_hand_in_that_an_edit_made_outlasts_the_next_edit(school, app):
    school.set_lesson(NINE)
    do(school, school.join("小梅"), IDS[:3])
    for steps in (NINE["steps"][:3], NINE["steps"]):
        edit(app, school, steps)
        assert school.work("小梅", "status") == ("done",)


@pytest.mark.both_databases
def test_a_shared_tablet_shows_each_pupil_their_own(school, new_client):
    school.set_lesson(NINE)
    other = School(new_client, "另一个班")
    tablet = school.join("小梅", other.join("小梅"))
    mei = tablet.code
    do(school, tablet, IDS[:3])
    school.answer(tablet, "s3", "十")
    ok(tablet.post(f"{API}/lessons/main-jing/steps/most/answer", json={"answer": "七"}))

    school.join("阿强", tablet)
    assert ticked(school, tablet) == [] and saved(school, tablet, "s3") == {}
    assert ok(tablet.get(f"{API}/lessons/main-jing/steps/most"))["saved"] == {}
    assert tablet.get(f"{other.path}/homework").status_code == 404
    do(school, tablet, IDS[3:])
    assert school.work("阿强", *MARKS) == ("started", 6, 0)
    do(school, tablet, IDS[:3])
    ok(tablet.delete(f"{API}/lessons/{school.lesson}/progress"))

    school.come_back(mei, tablet)
    assert ticked(school, tablet) == IDS[:3] and saved(school, tablet, "s3")["answer"] == "十"
    assert ok(tablet.get(f"{API}/lessons/main-jing/steps/most"))["saved"]["answer"] == "七"
    assert school.work("小梅", *MARKS) == ("started", 2, 1)
    assert school.work("阿强", *MARKS) == ("done", 8, 0)


@pytest.mark.both_databases
def test_signing_in_on_a_classmates_device_mixes_up_nobodys_work(school, new_client):
    school.set_lesson(NINE)
    home, tablet, phone = school.join("小梅"), school.join("阿强"), new_client()
    ok(home.post(f"{API}/account", json=ACCOUNT))
    for device, step in ((home, "s1"), (tablet, "s2"), (phone, "s3")):
        do(school, device, [step])
    for device in (phone, tablet):
        ok(device.post(f"{API}/account/session", json=ACCOUNT))
    do(school, tablet, ["s4"])
    assert ticked(school, home) == ["s1", "s3", "s4"]
    assert ticked(school, school.come_back(tablet.code)) == ["s2"]
    assert [school.work(name, "done") for name in ("小梅", "阿强")] == [(3,), (1,)]


def test_one_pupil_before_a_class_in_two_signed_in_reset_and_removed(school, new_client):
    school.set_lesson(NINE)
    other, phone, laptop = School(new_client, "另一个班"), new_client(), new_client()
    other.set(kind="lesson", lesson=school.lesson)
    do(school, phone, IDS[:2])
    school.join("小梅", other.join("小梅", phone))
    ok(laptop.post(f"{API}/account", json=ACCOUNT))
    ok(phone.post(f"{API}/account/session", json=ACCOUNT))
    do(school, laptop, ["s2"])

    borrower, code = school.come_back(phone.code), school.reset(phone)
    assert ticked(school, borrower) == []
    do(school, phone, ["s3"])
    school.come_back(code, phone)
    assert ticked(school, phone) == IDS[:4]
    assert school.work("小梅", "done") == other.work("小梅", "done") == (3,)

    ok(school.teacher.delete(f"{school.path}/pupils/{phone.id}"))
    assert ticked(school, phone) == IDS[:4]
    school.join("小梅", phone)
    assert school.work("小梅", "done") == (3,)
    ok(school.teacher.delete(f"{school.path}/pupils/{phone.id}"))
    school.join("阿强", phone)
    assert school.work("阿强", "done") == (0,) and ticked(school, phone) == []


@pytest.mark.both_databases
def test_a_drill_played_again_after_handing_in_is_practice(school):
    pupil, task = school.join("小梅"), school.set(kind="drill", drill="find")
    drill(pupil, "find")
    before = school.sheet()
    assert before[0]["Status"] == "Handed in"
    drill(pupil, "find", most=6)
    assert school.sheet() == before
    assert school.attempts_page(pupil, task).count("Practice, not marked") == 1


def test_homework_is_withdrawn_while_its_lesson_cannot_be_opened(school):
    school.set_lesson(due_at="2020-01-01T00:00:00Z")
    pupil, lesson = school.join("小梅"), f"{API}/lessons/{school.lesson}"
    for access, status in (("private", "withdrawn"), ("link", "overdue")):
        ok(school.teacher.patch(lesson, json={"access": access}))
        assert school.work("小梅", "status") == (status,)
    ok(school.teacher.delete(lesson))
    assert school.sheet()[0]["Status"] == "Withdrawn"
    assert "need not do it" in pupil.get(f"/learn/classes/{school.id}").text
    assert "No homework to do" in pupil.get("/").text
    assert "Lesson deleted" in school.teacher.get(f"/teach/classes/{school.id}").text


@pytest.mark.both_databases
def test_signing_in_on_a_classmates_device_mixes_up_nobodys_drills(school, new_client):
    school.set(kind="drill", drill="name", rounds=5)
    home, tablet, phone = school.join("小梅"), school.join("阿强"), new_client()
    ok(home.post(f"{API}/account", json=ACCOUNT))
    for device in (home, tablet, phone):
        drill(device, "name")
    for device in (phone, tablet):
        ok(device.post(f"{API}/account/session", json=ACCOUNT))
    drill(tablet, "name")
    assert [school.work(name, "done") for name in ("小梅", "阿强")] == [(3,), (1,)]
