"""One deal for everyone."""

import pytest

from tests.replay_web.teach.classes.school import API, ok, play_out
from tests.replay_web.teach.classes.test_deal_comparison import comparison, throw
from tests.replay_web.teach.live.room import LiveDeal


@pytest.mark.both_databases
def test_pupils_and_a_guest_play_one_deal_and_are_then_compared(school, new_client):
    live = LiveDeal(school.teacher, bots="random")
    mei, qiang = (live.come_in(school.join(name)) for name in ("小梅", "阿强"))
    assert mei.post(f"{live.path}/deal/table").status_code == 409
    live.move("next")
    guest = live.come_in(new_client(), name="客人")
    hers, theirs = live.sit(mei), live.sit(guest)
    hands = [ok(p.get(f"{API}/tables/{t}"))["hand"] for p, t in ((mei, hers), (guest, theirs))]
    assert hands[0] == hands[1] and hers != theirs
    cards = [throw(mei, hers, 0), throw(guest, theirs, -1)]
    play_out(mei, hers)
    assert ok(mei.post(f"{live.path}/deal/table")) == {"id": hers, "finished": True}
    states = [{"name": None, "state": state} for state in ("finished", "waiting", "playing")]
    assert live.shown() == {"players": states, "comparison": None}
    assert ok(mei.get(f"{live.path}/deal/own"))["comparison"] is None

    live.move("next")
    assert qiang.post(f"{live.path}/deal/table").status_code == 409
    own = guest.get(f"{live.path}/deal/own")
    assert own.json["choice"] == f"Discard {cards[1]}" and "小梅" not in str(own.json)
    assert own.json["comparison"] == live.shown()["comparison"]
    live.set(leaderboard=True)
    choices = live.shown()["comparison"]["split"]["choices"]
    made = {each["card"]: each["names"] for each in choices if each["count"]}
    assert made == {cards[0]: ["小梅"], cards[1]: ["客人"]}

    assert [(row["Pupil"], row["Status"]) for row in school.sheet()] == [
        ("小梅", "Handed in"),
        ("阿强", "Not started"),
    ]
    (task,) = school.grid()["tasks"]
    assert comparison(school, task["id"])["results"][0]["names"] == ["小梅"]
    sheet = school.teacher.get(f"{live.path}/results.csv").text
    assert "客人,One deal for everyone,,,,Still playing" in sheet
    assert "Still playing" in school.teacher.get(f"/teach/live/{live.id}/results").text
    assert mei.get(f"{live.path}/deal").status_code == 404


@pytest.mark.both_databases
def test_the_teacher_can_step_back_and_a_pupil_keeps_one_table_on_any_device(school):
    live = LiveDeal(school.teacher)
    mei = live.come_in(school.join("小梅"))
    live.move("next")
    table = live.sit(mei)
    places = [live.move(move)["activity"] for move in ("next", "next", "back", "back")]
    assert [(each["phase"], each["place"]) for each in places] == [
        ("running", 1),
        ("over", 1),
        ("running", 1),
        ("running", 0),
    ]
    phone = school.come_back(mei.code)
    assert live.sit(phone) == table and ok(phone.get(f"{API}/tables/{table}"))
    (task,) = school.grid()["tasks"]
    assert ok(mei.post(f"{school.path}/tasks/{task['id']}/table"))["id"] == table


@pytest.mark.both_databases
def test_a_deal_is_taken_from_a_game_or_follows_the_classs_rules(school, won_record):
    teacher, mei = school.teacher, school.join("小梅")
    game = ok(teacher.post(f"{API}/records", json=won_record.model_dump(mode="json")))["id"]

    def table_of(**what):
        live = LiveDeal(teacher, **what)
        live.come_in(mei)
        live.move("next")
        return ok(mei.get(f"{API}/tables/{live.sit(mei)}"))

    assert sorted(table_of(game=game, seat=2)["hand"]) == sorted(won_record.events[0].hands[2])
    ok(teacher.patch(school.path, json={"table": {"rules": {"seats": 2}, "people": 2}}))
    assert len(table_of()["players"]) == 2
    for body, status in (({"seat": 2}, 422), ({"bots": "human"}, 400), ({"game": "none"}, 404)):
        assert teacher.post(f"{API}/live/deals", json=body).status_code == status
