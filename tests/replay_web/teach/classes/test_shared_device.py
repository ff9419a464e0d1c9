"""One tablet goes from pupil to pupil: their drills, deals and open pages stay their own."""

import json
import re

import pytest

from tests.replay_web.site.account.test_sessions import open_page
from tests.replay_web.teach.classes.school import API, LESSON, School, drill, ok, play_out
from tests.replay_web.teach.classes.test_pupils_work import ACCOUNT, MARKS


def round_left(device, name):
    """The round that the drill's page goes on with, if any."""
    page = device.get(f"/learn/drills/{name}").text
    return json.loads(re.search(r'id="drill-data">(.*?)</script>', page)[1])["left"]


def finish(device, round_id):
    going = ok(device.get(f"{API}/rounds/{round_id}"))
    while not going["over"]:
        body = {"number": going["asked"], "option": 0, "ms": 900}
        going = ok(device.post(f"{API}/rounds/{round_id}/answers", json=body))["round"]


def card_map(device):
    cards = ok(device.get(f"{API}/drills"))["cards"]
    return {card["face"]: (card["level"], card["due"]) for card in cards if card["level"] != "new"}


@pytest.mark.both_databases
def test_a_drill_and_the_card_map_go_with_the_pupil(school, new_client):
    school.set(kind="drill", drill="name")
    tablet, unused = school.join("小梅"), new_client().get("/learn/drills").text
    mei = tablet.code
    drill(tablet, "find")
    going = drill(tablet, "name", most=5)[-1]["round"]
    path, cards = f"{API}/rounds/{going['id']}", card_map(tablet)
    picture = going["question"]["pictures"][0]["url"]
    assert cards and round_left(tablet, "name") == going["id"]

    school.join("阿强", tablet)
    assert round_left(tablet, "name") is None and card_map(tablet) == {}
    # No best score, due card or mixed-up pair either.
    assert tablet.get("/learn/drills").text.partition("<main")[2] == unused.partition("<main")[2]
    answer = tablet.post(f"{path}/answers", json={"number": 5, "option": 0, "ms": 900})
    assert {each.status_code for each in (answer, tablet.get(path), tablet.get(picture))} == {404}
    drill(tablet, "name")
    assert [school.work(name, "status") for name in ("小梅", "阿强")] == [("started",), ("done",)]

    phone = school.come_back(mei)
    assert round_left(phone, "name") == going["id"] and card_map(phone) == cards
    assert phone.get(picture).status_code == 200
    finish(phone, going["id"])
    assert school.work("小梅", "status") == ("done",)
    assert card_map(school.come_back(mei, tablet)) == card_map(phone)


def test_a_round_that_would_not_count_as_homework_is_not_resumed(school, new_client):
    pupil, phone = school.join("小梅"), new_client()
    drill(pupil, "name", most=2)
    assert round_left(pupil, "name")
    school.set(kind="drill", drill="name")
    drill(phone, "name", most=2)
    school.come_back(pupil.code, phone)
    assert [round_left(device, "name") for device in (pupil, phone)] == [None, None]


@pytest.mark.both_databases
def test_missed_exercises_come_back_for_whoever_missed_them(school):
    tablet = school.join("小梅")
    mei = tablet.code
    exercise = ok(tablet.post(f"{API}/practice", json={"topic": "count", "level": 1}))["id"]
    ok(tablet.post(f"{API}/practice/{exercise}/reveal"))
    hers = ok(tablet.get(f"{API}/practice"))
    assert hers["missed"] == 1

    school.join("阿强", tablet)
    assert ok(tablet.get(f"{API}/practice")) == hers | {"missed": 0, "levels": []}
    assert not ok(tablet.get(f"{API}/practice/{exercise}"))["missed"]
    ok(tablet.post(f"{API}/practice/{exercise}/reveal"))

    school.come_back(mei, tablet)
    assert ok(tablet.get(f"{API}/practice")) == hers
    ok(tablet.post(f"{API}/practice/{exercise}/reveal"))
    assert ok(tablet.get(f"{API}/practice")) == hers


def sit(school, device, task):
    return ok(device.post(f"{school.path}/tasks/{task}/table"))["id"]


def ways_back(device, table):
    """Whether the home page, the list of games, the table's page and its API each lead to it."""
    listed = [table in device.get(page).text for page in ("/", "/play")]
    opened = [device.get(f"{path}/{table}").status_code for path in ("/play", f"{API}/tables")]
    return {*listed, *(status == 200 for status in opened)}


@pytest.mark.both_databases
def test_a_set_deal_goes_with_the_pupil(school):
    task, tablet = school.set(kind="deal", place=0), school.join("小梅")
    mei, table = tablet.code, sit(school, tablet, task)

    school.join("阿强", tablet)
    assert ways_back(tablet, table) == {False}
    assert tablet.post(f"{API}/tables/{table}/leave").status_code == 404
    his = sit(school, tablet, task)
    assert his != table

    school.come_back(mei, tablet)
    assert (ways_back(tablet, table), ways_back(tablet, his)) == ({True}, {False})

    school.join("小芳", tablet)
    phone = school.come_back(mei)
    assert sit(school, phone, task) == table and ways_back(phone, table) == {True}
    play_out(phone, table)
    status, result = school.work("小梅", "status", "result")
    assert status == "done" and "again" not in result
    assert school.work("阿强", "status") == ("started",)


def test_a_lessons_game_waits_for_its_pupil_and_a_free_game_for_anybody(school):
    tablet = school.join("小梅")
    mei, last = tablet.code, ok(tablet.get(f"{API}/lessons"))["lessons"][-1]["id"]
    steps = ok(tablet.get(f"{API}/lessons/{last}/progress"))["steps"]
    step = next(each["id"] for each in steps if each["kind"] == "play")
    free = ok(tablet.post(f"{API}/tables", json={}))["id"]
    table = ok(tablet.post(f"{API}/lessons/{last}/steps/{step}/table"))["id"]
    school.join("阿强", tablet)
    assert (ways_back(tablet, table), ways_back(tablet, free)) == ({False}, {True})
    school.come_back(mei, tablet)
    ok(tablet.get(f"{API}/tables/{table}"))


def answer_from(page, school, device):
    path = f"{API}/lessons/{school.lesson}/steps/six/answer"
    sent = device.post(path, json={"answer": "十"}, headers=page)
    return sent.json["error"]["code"] if "error" in sent.json else "taken"


@pytest.mark.both_databases
def test_an_open_page_works_only_while_its_pupil_has_the_device(school, new_client):
    school.set_lesson()
    qiang, tablet = school.join("阿强"), new_client()
    hers = open_page(tablet)
    school.join("小梅", School(new_client, "另一个班").join("王小梅", school.join("小梅", tablet)))
    mei = tablet.code
    assert answer_from(hers, school, tablet) == "taken"

    # From that same old page, and twice, as after a lost reply.
    for _ in range(2):
        ok(tablet.post(f"{API}/classes/return", json={"code": qiang.code}, headers=hers))
    his = open_page(tablet)
    assert answer_from(hers, school, tablet) == "handed_on"
    assert tablet.post(f"{school.path}/leave", headers=hers).status_code == 409
    assert school.work("阿强", *MARKS) == ("new", 0, 0)

    school.come_back(mei, tablet)
    assert [answer_from(page, school, tablet) for page in (hers, his)] == ["taken", "handed_on"]
    school.come_back(qiang.code, tablet)
    assert [answer_from(page, school, tablet) for page in (hers, his)] == ["handed_on", "taken"]
    assert [school.work(name, "mistakes") for name in ("小梅", "阿强")] == [(2,), (1,)]


@pytest.mark.both_databases
def test_signing_in_on_a_classmates_device_takes_over_no_page_deal_or_cards(school):
    school.set_lesson()
    task, home, tablet = school.set(kind="deal", place=0), school.join("小梅"), school.join("阿强")
    ok(home.post(f"{API}/account", json=ACCOUNT))
    drill(tablet, "name", most=3)
    his, table, cards = open_page(tablet), sit(school, tablet, task), card_map(tablet)

    ok(tablet.post(f"{API}/account/session", json=ACCOUNT))
    assert answer_from(his, school, tablet) != "taken"
    assert ways_back(tablet, table) == {False} and card_map(tablet) == {}
    hers = open_page(home)
    school.come_back(tablet.code, tablet)
    assert ways_back(tablet, table) == {True} and card_map(tablet) == cards
    assert answer_from(hers, school, home) == "handed_on"


def test_a_pupils_page_goes_on_working_when_they_sign_in_themselves(school, new_client):
    school.set_lesson()
    first = school.join("小梅")
    phone, laptop = school.come_back(first.code), new_client()
    page = open_page(phone)
    ok(laptop.post(f"{API}/account", json=ACCOUNT))
    ok(phone.post(f"{API}/account/session", json=ACCOUNT))
    assert answer_from(page, school, phone) == "taken"
    school.join("阿强", phone)
    assert answer_from(page, school, phone) != "taken"


def test_the_first_device_is_told_that_a_deal_has_moved_and_can_take_it_back(school, new_client):
    task, tablet = school.set(kind="deal", place=0), school.join("小梅")
    table, phone = sit(school, tablet, task), school.come_back(tablet.code)
    sit(school, phone, task)
    page = tablet.get(f"/play/{table}").text
    assert "moved to another device" in page and f'data-deal="{task}"' in page
    assert school.id not in new_client().get(f"/play/{table}").text
    assert sit(school, tablet, task) == table and ways_back(tablet, table) == {True}
    play_out(tablet, table)
    page = phone.get(f"/play/{table}").text
    assert "data-deal" not in page and f"/learn/classes/{school.id}" in page


def in_library(device, record):
    """Whether the lists, the viewer, the file and a change to it each reach the record."""
    lists = ("/", "/records", f"{API}/records", f"{API}/records?filters=deleted")
    opened = [device.get(f"{path}/{record}") for path in ("/records", f"{API}/records")]
    opened.append(device.patch(f"{API}/records/{record}", json={"title": "我的"}))
    listed = any(record in device.get(path).text for path in lists)
    return {listed, *(each.status_code < 300 for each in opened)}


@pytest.mark.both_databases
def test_a_finished_set_deal_leaves_the_tablets_library_with_its_pupil(school):
    task, tablet = school.set(kind="deal", bots="random"), school.join("小梅")
    mei, hers = tablet.code, play_out(tablet, sit(school, tablet, task))
    free = play_out(tablet, ok(tablet.post(f"{API}/tables", json={}))["id"])
    school.join("阿强", tablet)
    assert (in_library(tablet, hers), in_library(tablet, free)) == ({False}, {True})
    school.come_back(mei, tablet)
    assert in_library(tablet, hers) == {True}


def test_so_does_the_game_of_a_lessons_play_step(school, won_record):
    step = {"id": "play", "kind": "play", "record": "r", "goal": "finish", "opponents": "random"}
    school.set_lesson(LESSON | {"steps": [step], "records": {"r": won_record.model_dump()}})
    tablet = school.join("小梅")
    mei, path = tablet.code, f"{API}/lessons/{school.lesson}/steps/play"
    hers = play_out(tablet, ok(tablet.post(f"{path}/table"))["id"])
    assert school.work("小梅", "status") == ("done",)
    assert in_library(school.join("阿强", tablet), hers) == {False}
    assert in_library(school.come_back(mei, tablet), hers) == {True}
