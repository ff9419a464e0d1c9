"""A draft under the rules of other tables, and under rules that change halfway."""

import json

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from replay_web.learn.lessons.content_keys import first_release_keys
from schemas.rules import Rules
from tests.tutorials.grading.samples import lesson_file
from tutorials.grading import check_lesson, lesson_from_json


def play_step(desk, **deal):
    key = desk.post("records", deal=deal).json["key"]
    return {"id": "p", "kind": "play", "record": key}


def faults(desk):
    return desk.client.get(f"{desk.path}/faults").json["faults"]


def exported(desk):
    return json.loads(desk.client.get(f"{desk.path}/file").text)


def test_a_blank_draft_from_the_page_starts_with_my_table(client, new_desk):
    client.put("/api/v1/my-table", json={"rules": {"preset": "five_jing"}})
    own, plain = new_desk(my_table=True).read()["lesson"], new_desk().read()["lesson"]
    assert (own["version"], own["rules"]["jing"]) == (2, "five")
    assert plain["version"] == 1 and "jing" not in plain["rules"]


def test_a_deal_follows_the_seats_and_the_deck_there_and_back(desk):
    desk.write(steps=[play_step(desk, hands=["上上上上", "", ""], top="孔")])
    before = exported(desk)
    desk.write(version=2, rules={"seats": 2, "wilds": 0})
    file = exported(desk)
    ((deal,),) = (record["events"] for record in file["records"].values())
    assert [len(hand) for hand in deal["hands"]] == [26, 25] and len(deal["wall"]) == 59
    assert deal["hands"][0].count("上") >= 4 and deal["wall"][0] == "孔"
    assert file == exported(desk) and file["version"] == 2
    assert check_lesson(lesson_from_json(file)) == []
    lesson = desk.publish().json["id"]
    table = desk.client.post(f"/api/v1/lessons/{lesson}/steps/p/table").json["id"]
    assert desk.client.get(f"/api/v1/tables/{table}").json["rules"]["seats"] == 2
    desk.write(rules={})
    assert exported(desk) == before


def test_what_the_new_rules_forbid_is_marked_and_kept(desk):
    counting = {"id": "c", "kind": "count_hu", "hand": "五五别杠"}
    desk.write(steps=[play_step(desk, hands=["别杠", "", "孔"]), counting])
    desk.write(version=2, rules={"seats": 2})
    assert list(faults(desk)) == ["p"] and "two players" in faults(desk)["p"]
    desk.write(version=2, rules={"wilds": 0})
    assert list(faults(desk)) == ["p", "c"] and "The pupil's cards" in faults(desk)["p"]
    assert desk.publish().status_code == 422 and len(exported(desk)["records"]) == 1
    desk.write(rules={})
    assert faults(desk) == {}


def test_a_deal_is_refused_under_the_lessons_rules(desk):
    desk.write(version=2, rules={"seats": 2, "wilds": 0})
    refused = desk.post("records", deal={"hands": ["", "别杠"]})
    assert refused.status_code == 422 and "other player's" in refused.json["error"]["message"]


def test_a_rule_that_version_1_ignored_survives_editing(new_desk):
    step = {"kind": "count_hu", "hand": "九九花九"}
    desk = new_desk(file=json.dumps(lesson_file(step, rules={"jing": "five", "points": 3})))
    desk.write(version=2, title={"en": "Edited"})
    file = exported(desk)
    assert (file["version"], file["rules"]) == (1, {"jing": "five", "points": 3})
    # As the first release keyed it.
    assert first_release_keys(lesson_from_json(file)) == {"s0": "s0:2ee1e5d2aa51"}


def test_a_step_from_a_game_where_losers_pay_is_judged_with_the_payments(client, desk):
    record = play_game(["greedy"] * 2, 1, Rules(seats=2))
    paid = record.model_copy(update={"match": {"id": "m", "paying": {"losers_pay": True}}})
    game = client.post("/api/v1/records", data=write_record(paid)).json["id"]
    assert desk.post("steps", game=game, event=5).status_code == 201
    (kept,) = lesson_from_json(exported(desk)).records.values()
    assert kept.paying.losers_pay and "id" not in kept.match
