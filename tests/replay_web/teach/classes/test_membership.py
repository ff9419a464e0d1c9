"""Joining, coming back, and what a personal code does and does not open."""

import pytest
from sqlalchemy import func, select

from replay_web.tools.decks.models import DeckChoice
from schemas import limits
from tests.replay_web.teach.classes.school import API, School, ok

DECK = {"format": "huapai-deck", "version": 1, "name": "茶馆的牌", "faces": {}}
ACCOUNT = {"name": "小梅", "password": "a long enough password"}


def test_a_code_is_taken_as_people_type_it(school, new_client):
    typed = f" {school.code[:4].lower()}－{school.code[4:]} "
    place = ok(
        new_client().post(f"{API}/classes/join", json={"code": typed, "name": " 小  梅\u200b"})
    )
    assert (place["name"], place["pupil"]["name"]) == ("周五班", "小 梅")
    school.come_back(place["pupil"]["code"].replace("I", "1").lower().replace(" ", ""))
    assert "周五班" in new_client().get(f"/join?code={school.code}").text


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"name": " \u200b"}, 400, "A name is needed"),
        ({"name": "x" * 101}, 400, "too long"),
        ({"name": 7}, 400, "should be text"),
        ({"name": "小梅"}, 409, "personal code"),
        ({"name": "阿强", "code": "NOSUCH\0"}, 404, "No class has this code"),
    ],
)
def test_a_refusal_says_why(school, new_client, body, status, words):
    school.join("小梅")
    response = new_client().post(f"{API}/classes/join", json={"code": school.code} | body)
    assert response.status_code == status and words in response.json["error"]["message"]
    assert len(school.grid()["pupils"]) == 1


def test_joining_twice_keeps_one_place(school):
    pupil = school.join("小梅")
    first = pupil.code
    assert school.join("小梅", pupil).code == first


def test_a_closed_or_full_class_takes_nobody_new_but_lets_pupils_back(school, client, monkeypatch):
    pupil, body = school.join("小梅"), {"code": school.code, "name": "阿强"}
    monkeypatch.setattr(limits, "CLASS_PUPILS", 1)
    assert client.post(f"{API}/classes/join", json=body).status_code == 413
    ok(school.teacher.patch(school.path, json={"open": False}))
    assert client.post(f"{API}/classes/join", json=body).json["error"]["code"] == "class_closed"
    ok(school.come_back(pupil.code).get(f"{school.path}/homework"))


def test_sixty_join_from_one_address_and_a_guesser_is_stopped(school, new_client):
    for n in range(60):
        ok(new_client().post(f"{API}/classes/join", json={"code": school.code, "name": str(n)}))
    guesser = new_client()
    guesser.get("/join")
    tries = [guesser.post(f"{API}/classes/return", json={"code": "AAAA"}) for _ in range(21)]
    assert (tries[0].status_code, tries[-1].status_code) == (404, 429)


@pytest.mark.both_databases
def test_work_on_two_devices_adds_up(school, database_url):
    school.set_lesson()
    phone = school.join("小梅")
    assert not school.answer(phone, "six", "十") and school.answer(phone, "six", "六")
    tablet = school.come_back(phone.code)
    (task,) = ok(tablet.get(f"{school.path}/homework"))["tasks"]
    assert task["work"]["done"] == 1 and task["link"].endswith("?step=more")
    school.answer(tablet, "count", 2)
    assert school.work("小梅", "status", "done", "mistakes") == ("done", 2, 1)
    # Both devices become one account, and nothing is counted twice.
    ok(phone.post(f"{API}/account", json=ACCOUNT))
    ok(tablet.post(f"{API}/account/session", json=ACCOUNT))
    school.answer(tablet, "count", 9)
    ok(tablet.delete(f"{API}/lessons/{school.lesson}/progress"))
    school.answer(tablet, "six", "十")
    assert school.work("小梅", "status", "done", "mistakes") == ("done", 2, 1)
    assert school.grid()["confusions"][0]["times"] == 2


@pytest.mark.both_databases
def test_a_reset_shuts_out_the_old_code_and_loses_no_work(school, client, database_url):
    school.set_lesson()
    pupil = school.join("小梅")
    intruder = school.come_back(pupil.code)
    school.answer(pupil, "six", "六")
    code = school.reset(pupil)
    assert client.post(f"{API}/classes/return", json={"code": pupil.code}).status_code == 404
    assert intruder.get(f"{school.path}/homework").status_code == 404
    assert pupil.get(f"/learn/classes/{school.id}").location == "/join?reset=1"
    school.answer(intruder, "count", 50)
    # Done before the pupil has heard of the reset.
    school.answer(pupil, "count", 2)
    assert school.work("小梅", "done", "mistakes") == (1, 0)
    school.come_back(code, pupil)
    assert school.work("小梅", "status", "done", "mistakes") == ("done", 2, 0)


def test_a_reset_code_gives_the_teacher_nothing_else_of_the_pupils(school, new_client, won_record):
    other = School(new_client, "另一个班")
    pupil = school.join("小梅", other.join("小梅"))
    ok(pupil.post(f"{API}/account", json=ACCOUNT))
    game = ok(pupil.post(f"{API}/records", json=won_record.model_dump(mode="json")))["id"]
    own_class = ok(pupil.post(f"{API}/classes", json={"name": "Mine"}))["id"]

    teacher = school.come_back(school.reset(pupil))
    attending = [{"id": school.id, "name": "周五班"}]
    assert ok(teacher.get(f"{API}/classes")) == {"teaching": [], "attending": attending}
    for path in (f"{API}/records/{game}", f"{other.path}/homework", f"{API}/classes/{own_class}"):
        assert (teacher.get(path).status_code, pupil.get(path).status_code) == (404, 200)
    with teacher.session_transaction() as one, pupil.session_transaction() as another:
        assert one["user"] != another["user"]


def test_pupils_who_share_a_device_each_keep_their_own_work(school):
    school.set_lesson()
    tablet = school.join("小梅")
    code = tablet.code
    school.answer(tablet, "six", "十")
    school.join("阿强", tablet)
    school.answer(tablet, "six", "六")
    school.come_back(code, tablet)
    assert school.work("小梅", "done", "mistakes") == (0, 1)
    assert school.work("阿强", "done", "mistakes") == (1, 0)
    ok(tablet.post(f"{school.path}/leave"))
    school.answer(tablet, "count", 9)
    assert school.work("小梅", "mistakes") == (1,)


def test_a_lesson_taken_before_joining_counts_but_not_before_borrowing_a_code(school, new_client):
    school.set_lesson()
    early, borrower = new_client(), new_client()
    school.answer(early, "six", "六")
    school.answer(borrower, "count", 9)
    school.come_back(school.join("小梅", early).code, borrower)
    assert school.work("小梅", "done", "mistakes") == (1, 0)


def test_pupils_are_renamed_and_removed(school):
    pupil, _ = school.join("小梅"), school.join("阿强")
    path = f"{school.path}/pupils/{pupil.id}"
    assert school.teacher.patch(path, json={"name": "阿强"}).status_code == 409
    ok(school.teacher.patch(path, json={"name": "李梅"}))
    assert ok(pupil.get(f"{school.path}/homework"))["pupil"]["name"] == "李梅"
    ok(school.teacher.delete(path))
    assert pupil.get(f"/learn/classes/{school.id}").status_code == 404
    assert [row["name"] for row in school.grid()["pupils"]] == ["阿强"]


@pytest.mark.both_databases
def test_a_class_lends_its_deck_for_as_long_as_a_pupil_is_in_it(school, app, database_url):
    def using():
        with app.extensions["database"].connect() as connection:
            return connection.scalar(select(func.count()).where(DeckChoice.deck_id == deck))

    deck = ok(school.teacher.post(f"{API}/decks", json=DECK))["id"]
    teachers, early = using(), school.join("小梅")
    ok(school.teacher.patch(school.path, json={"deck": deck}))
    late = school.join("阿强")
    school.come_back(late.code)
    assert using() == teachers + 3
    ok(school.teacher.delete(f"{school.path}/pupils/{late.id}"))
    assert using() == teachers + 1
    theirs = ok(early.post(f"{API}/decks", json=DECK))["id"]
    assert school.teacher.patch(school.path, json={"deck": theirs}).status_code == 404
    ok(school.teacher.delete(school.path))
    assert using() == teachers and early.get(f"{school.path}/homework").status_code == 404


@pytest.mark.parametrize("name", ["梅" * 101, "\u0958" * 100])
def test_a_name_too_long_for_a_record_is_refused(school, new_client, name):
    refused = new_client().post("/api/v1/classes/join", json={"code": school.code, "name": name})
    assert refused.status_code == 400 and "the most is 100" in refused.json["error"]["message"]
