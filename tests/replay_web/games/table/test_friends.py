import pytest

from tests.replay_web.games.table.players import (
    Player,
    deal_with,
    leave_together,
    play_out_together,
)

pytestmark = pytest.mark.both_databases

DUI = {"type": "dui", "cards": ["孔"] * 3}
WAITING_FOR_KONG = "上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 乙 己 五 花五 别杠 二 四 六 六 六"


def test_the_game_begins_when_every_seat_is_taken(open_table, join, new_client, clock):
    host = open_table(seats=["human"] * 3, name="<i>阿花")
    seen = host.look()
    assert (seen["phase"], seen["hand"], seen["actions"]) == ("waiting", [], [])
    visitor = new_client()
    typed = f" {host.code[:4].lower()}-{host.code[4:]} "
    assert "&lt;i&gt;阿花" in visitor.get("/play/join", query_string={"code": typed}).text
    assert visitor.get("/play/join?code=22222222").status_code == 404
    guest = join(host, name="小柳")
    assert guest.post("join", code=host.code).json["seat"] == 1
    assert guest.client.get(f"/play/join?code={host.code}").location == f"/play/{host.id}"
    clock.wait(100)
    seen = host.post("stand-in", seat=2, bot="beginner").json
    assert [player["name"] for player in seen["players"]] == ["<i>阿花", "小柳", "Beginner C"]
    assert seen["phase"] == "qing_tong" and len(seen["hand"]) >= 25
    assert Player(visitor, host.id).post("join", code=host.code).status_code == 409
    record = play_out_together([host, guest], clock)
    assert guest.record() == record and not any(getattr(e, "auto", None) for e in record.events)
    assert host.client.get(f"/api/v1/records/{guest.look()['record']}").status_code == 404


def test_there_is_no_help_among_people(friends):
    host = friends()[0]
    seen = host.look()
    refused = [
        host.post("help", ask="hint"),
        host.post("help", ask="why"),
        host.patch(help=True),
        host.post("take-back", version=seen["version"]),
    ]
    assert seen["help"] is None and {answer.status_code for answer in refused} == {422}


def test_a_spectator_sees_no_hand_and_can_do_nothing(friends, join):
    players = friends(deal_with("", "", "孔 孔 孔 孔"), qing_tong=True)
    players[2].do(type="tong", cards=["孔"] * 4)
    watcher = join(players[0], watch=True)
    seen = watcher.look(since=0)
    assert [seen[key] for key in ("seat", "hand", "actions", "code")] == [None, [], [], None]
    assert "孔" not in watcher.get(since=0).text + players[0].get(since=0).text
    assert watcher.get(revision=seen["revision"]).status_code == 204
    assert watcher.attempt({"type": "pass", "seat": 2}).status_code == 404


@pytest.mark.parametrize(("first_says", "taker"), [(DUI, 1), ({"type": "pass"}, 2)])
def test_both_answer_at_once_and_the_log_has_the_rules_order(friends, clock, first_says, taker):
    players = friends(deal_with("孔", "孔 孔", "孔 孔"))
    players[0].do(type="discard", card="孔")
    versions = [player.look()["version"] for player in players]
    assert players[2].post("actions", version=versions[2], action=DUI).json["actions"] == []
    assert players[2].post("actions", version=versions[2], action=DUI).status_code == 409
    clock.wait(5)
    assert players[0].look()["version"] == versions[0]
    seen = players[1].post("actions", version=versions[1], action=first_says).json
    assert (seen["phase"], seen["turn"]) == ("turn", taker)
    answers = leave_together(players).events[5 : 5 + taker]
    assert [(e.type, e.seat) for e in answers] == [*[("pass", 1)][: taker - 1], ("dui", taker)]


def test_a_win_on_the_discard_goes_before_a_quicker_claim(friends, clock):
    players = friends(deal_with("孔", "孔 孔", WAITING_FOR_KONG), rules={"preset": "common"})
    players[0].do(type="discard", card="孔")
    players[1].do(**DUI)
    clock.wait(5)
    result = players[2].do(type="win")["result"]
    assert (result["winner"], result["fed_by"]) == (2, 0)
    assert [event.type for event in players[1].record().events[4:]] == ["discard", "win"]


def test_even_a_quick_claim_waits_for_the_pause(friends, clock):
    players = friends(deal_with("孔", "", "孔 孔"))
    players[0].do(type="discard", card="孔")
    assert players[2].do(**DUI)["phase"] == "claim"
    clock.wait(2)
    assert players[0].look()["turn"] == 2


def test_leaving_hands_the_seat_to_a_bot_and_the_record_still_comes(friends, clock):
    players = friends(deal_with())
    assert players[0].post("leave").json["actions"] == []
    assert players[0].attempt({"type": "discard", "card": "上"}).status_code == 422
    clock.wait(1)
    assert players[1].look()["players"][0]["gone"]
    record = play_out_together(players[1:], clock)
    assert {e.auto for e in record.events if e.type == "discard" and e.seat == 0} == {"trustee"}
    assert players[0].record() == record
    following = Player(players[1].client, players[1].post("next").json["id"])
    assert [seat["free"] for seat in following.look()["players"]] == [True, False, False]


def test_someone_who_left_can_come_back(friends):
    host = friends(deal_with())[0]
    host.post("leave")
    assert host.post("join", code=host.code).json["actions"]


def test_a_bot_stands_in_only_for_someone_absent(friends, clock):
    players = friends(deal_with(), timers=False)
    assert players[1].post("stand-in", seat=0).status_code == 422
    clock.wait(30)
    assert [seat["absent_in"] for seat in players[1].look()["players"]] == [0, None, None]
    assert players[1].post("stand-in", seat=2).status_code == 422
    seen = players[1].post("stand-in", seat=0).json
    assert seen["players"][0]["trustee"] and seen["history"][-1]["seat"] == 0
    assert not players[0].patch(trustee=False).json["players"][0]["trustee"]


@pytest.mark.parametrize("named", [1, 2])
def test_a_stand_in_for_an_unanswered_discard_does_not_tell_who_was_asked(friends, clock, named):
    players = friends(deal_with("孔", "", "孔 孔"), timers=False)
    before = players[0].do(type="discard", card="孔")
    clock.wait(30)
    seen = players[0].post("stand-in", seat=named).json
    assert seen["step"] > before["step"]
    assert not any(player["trustee"] for player in seen["players"])


def test_the_next_game_waits_for_all_and_keeps_its_spectators(friends, join, clock):
    players = friends(deal_passes=True)
    watcher = join(players[0], watch=True)
    record = play_out_together(players, clock)
    assert watcher.look()["record"] is None
    (next_id,) = {player.post("next").json["id"] for player in players[:2]}
    assert watcher.look()["match"]["next"] == next_id
    assert Player(watcher.client, next_id).look()["phase"] == "waiting"
    host = Player(players[0].client, next_id)
    assert host.look()["players"][2]["absent_in"] == 30
    assert host.post("stand-in", seat=2).status_code == 422
    clock.wait(30)
    seen = host.post("stand-in", seat=2).json
    dealer, winner = record.events[0].dealer, getattr(record.events[-1], "seat", None)
    assert seen["dealer"] == (dealer if winner == dealer else (dealer + 1) % 3)
    assert seen["phase"] == "qing_tong" and seen["players"][2]["trustee"]
    players[2].post("next")
    assert not Player(players[2].client, next_id).look()["players"][2]["trustee"]
