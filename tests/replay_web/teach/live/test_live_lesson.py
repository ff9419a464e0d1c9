"""A lesson in a live class: coming in, answering, the reveal, and the class's grid."""

import csv
import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from sqlalchemy import update

from replay_web.app import create_app
from replay_web.games.library import startup
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import new_session
from replay_web.teach.live import questions, scripts, tally
from replay_web.teach.live.models import Response, Room
from tests.replay_web.teach.classes.school import API, LESSON, ok
from tests.replay_web.teach.live.room import EXERCISES, LiveClass, LiveDeal, publish, while_grading
from tutorials.trainer.drills import DRILLS


@pytest.fixture
def live(school):
    """At the first exercise of a private lesson, whose answer is 六."""
    school.lesson = ok(school.teacher.post(f"{API}/lessons", json=LESSON))["id"]
    live = LiveClass(school.teacher, kind="lesson", subject=school.lesson)
    live.move("next", "next")
    return live


def refusal(response):
    return response.status_code, response.json["error"]["code"]


def test_every_kind_of_exercise_is_answered_and_tallied(client, new_client):
    lesson = publish(client, *(step for step, _, _ in EXERCISES))
    live = LiveClass(client, kind="lesson", subject=lesson)
    phones = [live.come_in(new_client(), name=name) for name in "ABC"]
    for step, right, wrong in EXERCISES:
        assert live.move("next")["step"]["kind"] == step["kind"]
        for phone, answer in zip(phones, (right, wrong, wrong), strict=True):
            live.answer(phone, answer)
        shown = live.move("next")
        assert [(row["count"], row["right"]) for row in shown["tally"]] == [(2, False), (1, True)]
        assert shown["tally"][0]["why"] and shown["worked"] is None
        assert [live.phone(each)["saved"]["verdict"]["right"] for each in phones[:2]] == [
            True,
            False,
        ]
        assert live.move("next")["worked"]["html"]
    summary = live.move("next")["summary"]
    assert [(each["right"], each["answered"]) for each in summary] == [(1, 3)] * len(EXERCISES)


def test_nothing_tells_a_right_answer_from_a_wrong_one_before_the_reveal(live, new_client):
    phone = live.come_in(new_client(), name="A")
    live.set(leaderboard=True)
    seen = []
    for answer in ("十", "六"):
        assert live.send(phone, answer).status_code == 204
        state, projector = live.phone(phone), live.projector()
        assert state.pop("saved") == {"answer": answer}
        del projector["pulse"]
        seen.append((state, projector))
    assert seen[0] == seen[1]
    assert (projector["answered"], projector["members"]) == (1, 1)
    assert "six" not in state["step"]["id"]


def test_a_members_export_has_the_answer_and_not_its_mark(live, new_client):
    phone = live.come_in(new_client(), name="A")
    live.send(phone, "六")
    with ZipFile(io.BytesIO(phone.get(f"{API}/account/export").data)) as export:
        response = json.loads(export.read("data/live_responses.jsonl"))
        user = json.loads(export.read("data/users.jsonl"))
    assert not user.keys() & {"password_hash", "epoch", "person"}
    assert response["answer"] == "六"
    assert response.keys() == {"question_id", "member_id", "answer", "words", "created_at"}


@pytest.mark.parametrize(("step", "right", "wrong"), EXERCISES)
def test_a_worker_that_took_no_answer_reveals_the_same_verdict(
    client, new_client, step, right, wrong
):
    live = LiveClass(client, kind="lesson", subject=publish(client, step))
    live.move("next")
    phones = [live.come_in(new_client(), name=name) for name in "AB"]
    for phone, answer in zip(phones, (right, wrong), strict=True):
        ok(live.send(phone, answer))
    live.move("next")
    tally.verdict_on.cache_clear()
    stored = [live.phone(phone)["saved"]["verdict"] for phone in phones]
    assert not tally.verdict_on.cache
    with new_session(client.application.extensions["database"]) as session:
        session.execute(update(Response).values(verdicts={}))
        session.commit()
    assert [live.phone(phone)["saved"]["verdict"] for phone in phones] == stored


def test_a_member_is_kept_from_the_lesson_until_it_is_over(client, new_client):
    live = LiveClass(client, kind="lesson", subject="first-hu")
    phone, stranger = live.come_in(new_client(), name="A"), new_client()
    step = ok(client.get(f"{API}/lessons/first-hu"))["steps"][-1]["id"]
    ways = [
        ("GET", f"{API}/lessons/first-hu", None),
        ("POST", f"{API}/lessons/first-hu/steps/{step}/reveal", None),
        ("GET", "/teach/print/answer-key.pdf?lesson=first-hu", None),
        ("POST", f"{API}/drafts", {"lesson": "first-hu"}),
        ("POST", f"{API}/live", {"kind": "lesson", "subject": "first-hu"}),
    ]
    for method, path, body in ways:
        assert phone.open(path, method=method, json=body).status_code == 409, path
    ok(phone.get(f"{API}/lessons/runs"))
    ok(stranger.get(f"{API}/lessons/first-hu"))
    live.move("finish")
    ok(phone.get(f"{API}/lessons/first-hu"))


def test_the_calculator_waits_while_a_question_is_open(live, new_client):
    phone = live.come_in(new_client(), name="A")
    assert phone.get("/calculator").status_code == 409
    live.move("next")
    assert phone.get("/calculator").status_code == 200


def test_going_live_shares_no_lesson_and_opens_no_homework(live, school, new_client):
    assert new_client().get(f"{API}/lessons/{school.lesson}").status_code == 404
    school.set(kind="lesson", lesson=school.lesson)
    own_room = {"kind": "lesson", "subject": school.lesson}
    assert school.join("小花").post(f"{API}/live", json=own_room).status_code == 403


def test_the_grid_and_the_sheet_hold_what_each_answered(live, school, new_client):
    hua, _ = live.come_in(school.join("小花")), school.join("小草")
    late = live.come_in(new_client(), name="小树", enrol=True)
    guest = live.come_in(new_client(), name="=路人")
    for phone, answer in ((hua, "十"), (guest, "六")):
        live.answer(phone, answer)
    assert "In a live class" not in school.teacher.get(f"/teach/classes/{school.id}").text
    live.move("next", "next", "next", "next")
    # Another device of the same pupil.
    live.answer(live.come_in(school.come_back(hua.code)), 2)
    live.answer(late, 3)
    assert live.move("finish")["members"] == 3
    rows = {row["Pupil"]: row for row in school.sheet()}
    assert {name: (row["Status"], row["Result"]) for name, row in rows.items()} == {
        "小花": ("Took part", "1 right of 2\nQuestion 1: 十 ✗\nQuestion 2: 2 ✓"),
        "小草": ("Not there", ""),
        "小树": ("Took part", "0 right of 2\nQuestion 1: No answer\nQuestion 2: 3 ✗"),
    }
    assert "2 of 3 took part" in school.teacher.get(f"/teach/classes/{school.id}").text
    assert school.grid()["tasks"] == ok(hua.get(f"{school.path}/homework"))["tasks"] == []
    sheet = school.teacher.get(f"{live.path}/results.csv").data.decode("utf-8-sig")
    last = list(csv.reader(io.StringIO(sheet)))[-2]
    assert "No answer" in sheet and "Not here yet" not in sheet
    assert last[0].endswith("=路人") and last[-2:] == ["六", "Got it right"]


def test_a_latecomer_is_not_marked_on_what_was_asked_before(live, school):
    live.move("next")
    live.come_in(school.join("小花"))
    page = school.teacher.get(f"/teach/live/{live.id}/results").text
    assert "0&nbsp;/&nbsp;0" in page and "Not here yet" in page
    sheet = school.teacher.get(f"{live.path}/results.csv").text
    assert "Not here yet" in sheet and "No answer" not in sheet


def test_cards_misread_in_the_room_are_among_the_most_confused_once_revealed(live, school):
    for name, answer in (("小花", "十"), ("小草", "十"), ("小树", "六")):
        live.answer(live.come_in(school.join(name)), answer)
    assert school.grid()["confusions"] == []
    live.move("next")
    assert school.grid()["confusions"] == [{"face": "六", "chosen": "十", "times": 2, "people": 2}]


def test_names_are_shown_only_with_the_leaderboard(live, school):
    live.answer(live.come_in(school.join("小花")), "六")
    assert "小花" not in str(live.move("next"))
    assert live.set(leaderboard=True)["leaders"] == [{"name": "小花", "right": 1}]


def test_a_repeated_move_is_made_once_and_a_late_answer_is_refused(live, new_client):
    phone, before = live.come_in(new_client(), name="A"), live.projector()
    for _ in range(2):
        body = {"version": before["version"], "move": "next"}
        shown = ok(live.teacher.post(f"{live.path}/moves", json=body))
    assert shown["question"]["stage"] == "results"
    assert refusal(live.send(phone, "六")) == (409, "closed")
    assert live.move("back", "next")["question"] == shown["question"]


def test_back_goes_from_the_worked_answer_to_the_rooms_answers(live):
    stages = [live.move(move)["question"]["stage"] for move in ("next", "next", "back")]
    assert stages == ["results", "worked", "results"]


def test_the_timer_closes_the_phones_and_the_teacher_can_give_more(live, new_client, monkeypatch):
    phone = live.come_in(new_client(), name="A")
    assert 0 < live.set(seconds=20)["question"]["seconds_left"] <= 20
    monkeypatch.setattr(questions, "now", lambda: now() + timedelta(seconds=30))
    assert refusal(live.send(phone, "六")) == (409, "closed")
    live.set(seconds=0)
    live.answer(phone, "六")


def test_an_answer_that_came_in_time_counts_however_long_its_grading_takes(
    live, new_client, monkeypatch
):
    phone, grade = live.come_in(new_client(), name="A"), tally.verdict_on
    live.set(seconds=20)

    def slowly(*given):
        monkeypatch.setattr(questions, "now", lambda: now() + timedelta(seconds=30))
        return grade(*given)

    monkeypatch.setattr(tally, "verdict_on", slowly)
    live.answer(phone, "六")
    assert live.projector()["answered"] == 1


def test_an_answer_that_is_being_graded_at_the_reveal_counts(live, school, new_client, monkeypatch):
    pupil, late = live.come_in(school.join("小花")), live.come_in(new_client(), name="A")
    revealed = {}

    def reveal():
        revealed.update(live.move("next"))
        assert refusal(live.send(late, "六")) == (409, "closed")

    while_grading(monkeypatch, reveal)
    live.answer(pupil, "六")
    shown, phone = live.projector(), live.phone(pupil)
    assert (revealed["answered"], shown["answered"]) == (0, 1)
    assert [(row["answer"], row["count"]) for row in shown["tally"]] == [("六", 1)]
    assert phone["saved"]["verdict"]["right"] and phone["version"] > revealed["version"]
    assert school.sheet()[0]["Result"] == "1 right of 1\nQuestion 1: 六 ✓"


@pytest.mark.parametrize("moves", [("skip",), ("next", "next", "next"), ("next", "finish")])
def test_it_counts_though_the_room_has_gone_on(live, school, monkeypatch, moves):
    pupil = live.come_in(school.join("小花"))
    while_grading(monkeypatch, lambda: live.move(*moves))
    live.answer(pupil, "十")
    live.move("finish")
    assert school.sheet()[0]["Result"] == "0 right of 1\nQuestion 1: 十 ✗"


def test_it_is_refused_if_its_question_was_dropped_unasked(live, new_client, monkeypatch):
    phone = live.come_in(new_client(), name="A")
    while_grading(monkeypatch, lambda: live.move("finish"))
    assert refusal(live.send(phone, "六")) == (409, "closed")


def test_a_slow_answer_does_not_replace_a_later_one(live, school, monkeypatch):
    pupil = live.come_in(school.join("小花"))
    other_device = live.come_in(school.come_back(pupil.code))
    while_grading(monkeypatch, lambda: (live.answer(other_device, "六"), live.move("next")))
    live.answer(pupil, "十")
    assert live.phone(pupil)["saved"]["answer"] == "六"


def test_a_hand_that_is_being_graded_at_the_reveal_counts(live, monkeypatch):
    while_grading(monkeypatch, lambda: live.move("next"))
    shown = ok(live.send(live.teacher, "六", to="hands"))
    assert [(row["count"], row["right"]) for row in shown["tally"]] == [(1, True)]


def test_a_pupils_page_and_the_room_lead_to_each_other(live, school, new_client):
    pupil, guest = live.come_in(school.join("小花")), live.come_in(new_client(), name="A")
    assert live.phone(guest)["homework_url"] is None
    page, way_in = live.phone(pupil)["homework_url"], f'href="/live/{live.id}"'
    assert way_in in pupil.get(page).text
    ok(live.teacher.delete(live.path))
    assert way_in not in pupil.get(page).text


def test_what_was_missed_can_be_set_after_an_activity_without_questions(live, school):
    live.answer(live.come_in(school.join("小花")), "十")
    assert not live.move("next")["may_set_missed"]
    assert LiveDeal(school.teacher).move("next", "next", "next")["may_set_missed"]


def test_a_teacher_without_games_can_go_live_with_a_demo(app, client):
    with app.app_context():
        startup.start()
    assert "A first game, with notes" in client.get("/teach/live").text


def test_raised_hands_are_counted_with_the_phones(live, new_client):
    live.answer(live.come_in(new_client(), name="A"), "十")
    for answer in ("十", "土", None):
        shown = ok(live.send(live.teacher, answer, to="hands"))
    assert [(row["answer"], row["count"], row["right"]) for row in shown["tally"]] == [
        ("十", 1, None)
    ]
    assert [(row["answer"], row["count"]) for row in live.move("next")["tally"]] == [
        ("十", 2),
        ("六", 0),
    ]


def test_an_impossible_answer_or_a_taken_name_is_refused(live, school, new_client):
    phone = live.come_in(new_client(), name="A")
    assert all(live.send(phone, answer).status_code in (400, 422) for answer in ("上", None, [{}]))
    assert live.projector()["answered"] == 0
    school.join("小花")
    for body in ({"name": "A"}, {"name": "小花", "enrol": True}):
        assert refusal(new_client().post(f"{live.path}/members", json=body)) == (409, "name_taken")


def test_only_the_phone_whose_number_the_teacher_types_can_lead(live, new_client):
    own, pupil = new_client(), live.come_in(new_client(), name="A")
    numbers = [ok(phone.post(f"{live.path}/pairing"))["pairing"] for phone in (own, pupil)]
    assert pupil.post(f"{live.path}/remotes", json={"code": numbers[1]}).status_code == 404
    ok(live.teacher.post(f"{live.path}/remotes", json={"code": numbers[0]}))
    move = {"version": live.projector()["version"], "move": "next"}
    assert pupil.post(f"{live.path}/moves", json=move).status_code == 404
    assert pupil.get(f"{live.path}/projector").status_code == 404
    assert ok(own.post(f"{live.path}/moves", json=move))["question"]["stage"] == "results"
    assert own.get(f"{live.path}/results.csv").status_code == 404


def test_the_code_works_at_join_until_the_end(live, new_client):
    code, phone = live.projector()["code"], new_client()
    for page in ("/live", "/join"):
        assert phone.get(page, query_string={"code": code}).location == f"/live/{live.id}"
    joining = phone.post(f"{API}/classes/join", json={"code": code, "name": "A"})
    assert refusal(joining) == (409, "live_code")
    assert ok(live.teacher.delete(live.path))["ended"]
    assert "No live class has this code" in phone.get("/live", query_string={"code": code}).text
    assert refusal(phone.post(f"{live.path}/members", json={"name": "A"})) == (409, "ended")


def test_phones_stay_for_the_next_activity_but_not_for_the_next_day(app, live, new_client):
    phone = live.come_in(new_client(), name="A")
    assert LiveClass(live.teacher, kind="drill", subject="name").id == live.id
    assert live.phone(phone)["activity"]["kind"] == "drill"
    with new_session(app.extensions["database"]) as session:
        session.execute(update(Room).values(led_at=now() - timedelta(days=1)))
        session.commit()
    assert live.phone(phone)["ended"]
    assert LiveClass(live.teacher, kind="drill", subject="name").id != live.id


def test_a_teacher_of_two_classes_gets_that_of_the_first_pupil(school):
    ok(school.teacher.post(f"{API}/classes", json={"name": "周六班"}))
    live = LiveClass(school.teacher, kind="drill", subject="name")
    assert live.projector()["class_id"] is None
    live.come_in(school.join("小花"))
    assert live.projector()["class_id"] == school.id


def test_another_server_goes_on_where_the_first_stopped(app, live, new_client):
    phone = live.come_in(new_client(), name="A")
    live.answer(phone, "十")
    before = live.phone(phone)
    scripts.script_of.cache_clear()
    restarted = create_app(app.config["SETTINGS"])
    phone.application = live.teacher.application = restarted
    assert live.phone(phone) == before
    assert live.move("next")["tally"][0]["answer"] == "十"
    restarted.extensions["database"].dispose()


def test_a_deleted_lesson_or_class_leaves_the_room_standing(live, school):
    phone = live.come_in(school.join("小花"))
    live.answer(phone, "六")
    ok(school.teacher.delete(f"{API}/lessons/{school.lesson}"))
    ok(school.teacher.delete(school.path))
    scripts.script_of.cache_clear()
    assert live.move("next")["activity"]["phase"] == "over"
    assert (live.phone(phone)["name"], live.phone(phone)["right"]) == ("小花", 1)


@pytest.mark.parametrize("drill", DRILLS)
def test_any_drill_goes_live(client, drill):
    live = LiveClass(client, kind="drill", subject=drill)
    shown = live.move("next")
    while shown["activity"]["phase"] == "running":
        assert [row["right"] for row in live.move("next")["tally"]] == [True]
        shown = live.move("skip")
    assert len(shown["summary"]) == 12
