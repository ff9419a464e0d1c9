"""Who is at the table: "you", bots' characters, set phrases, and what a drawn game reveals."""

import json
import re
from typing import get_args

import pytest

from recorder.bots import BOTS
from recorder.bots.players import bot_player, display_name, marked_name
from recorder.game.replay import states
from recorder.scoring.scorer import score
from replay_web.games.table.phrases import PHRASES, Phrase
from replay_web.ui.bots import bot_look
from schemas.messages import LANGUAGES
from schemas.record import Player
from tests.replay_web.games.table.players import deal_with, leave_together

READY = "上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 孔 乙 己 五 花五 别杠 二 四 六 六 孔"


def timeline_for(client, record_id):
    page = client.get(f"/records/{record_id}").text
    return json.loads(re.search(r'id="timeline">(.*?)</script>', page)[1])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_bot_in_every_chair_has_a_name_of_its_own(lang):
    players = [bot_player(bot, chair) for bot in BOTS for chair in range(4)]
    assert len({display_name(player, 0).render(lang) for player in players}) == len(players)


def test_a_name_that_somebody_chose_stays_and_a_bot_is_still_marked():
    ours, theirs, person = (
        display_name(Player(name=name, bot=bot), 0)
        for name, bot in (("{Li}", "coach"), ("Deep", "their-own"), ("Greedy B", None))
    )
    assert [str(marked_name(name)) for name in (ours, theirs, person)] == [
        "{Li} (bot)",
        "Deep (bot)",
        "Greedy B",
    ]
    assert [str(bot_look(name)["tag"]) for name in (ours, theirs)] == ["Bot · Expert", "Bot"]
    assert bot_look(person) is None


def test_only_its_player_reads_a_game_as_their_own(open_table, new_client):
    player = open_table(seats=["human", "greedy", "beginner"], seed=3)
    record, seen = player.play_out(), player.look()
    assert [each["label"] for each in seen["players"]] == ["You", "River", "Ginger"]
    assert [each.name for each in record.players] == ["", "Greedy B", "Beginner C"]
    told = " ".join(step["text"] for step in seen["history"])
    assert "You discard " in told and "River discards " in told
    assert not re.search(r"Player A|You's|You \w+[^s]s ", told.replace("You pass", ""))
    own = timeline_for(player.client, seen["record"])
    assert (own["you"], own["names"]) == (0, ["You", "River", "Ginger"])
    assert "You · River · Ginger" in player.client.get("/records").text
    player.client.patch(f"/api/v1/records/{seen['record']}", json={"shared": True})
    shared = timeline_for(new_client(), seen["record"])
    assert (shared["you"], shared["names"][0]) == (None, "Player A")


def test_a_take_back_can_skip_a_qing_tong_with_nothing_to_declare(open_table):
    player = open_table(deal_with("五 五 五 花五", wall="二", seed=1))
    player.do(**next(each for each in player.look()["actions"] if each["type"] == "tong"))
    assert [each["type"] for each in player.look()["actions"]] == ["pass"]
    version = player.do(type="pass")["version"]
    seen = player.post("take-back", version=version, skip_idle=True).json
    assert "tong" in [each["type"] for each in seen["actions"]]
    assert not open_table(deal_with(READY)).do(type="pass")["help"]["take_back"]


def test_a_phrase_is_heard_briefly_in_each_language_and_is_no_move(friends, clock):
    assert tuple(PHRASES) == get_args(Phrase)
    host, guest, _ = players = friends(timers=False)
    before = guest.look()
    assert host.post("say", phrase="nice").status_code == 200
    after = guest.client.get(guest.path, headers={"Accept-Language": "zh"}).json
    assert after["players"][0]["said"]["text"] == "打得好！"
    assert after["revision"] > before["revision"]
    assert (after["version"], after["step"]) == (before["version"], before["step"])
    assert host.post("say", phrase="hurry").status_code == 429
    clock.wait(9)
    assert guest.look()["players"][0]["said"] is None
    assert host.post("say", phrase="thanks").status_code == 200
    assert "thanks" not in leave_together(players).model_dump_json().lower()


def test_only_seated_friends_speak_and_only_from_the_list(friends, join, open_table):
    host = friends()[0]
    assert host.post("say", phrase="I hold 花五").status_code in (400, 422)
    assert join(host, watch=True).post("say", phrase="hello").status_code == 404
    assert open_table().post("say", phrase="hello").status_code == 422


def test_a_drawn_game_shows_what_each_seat_was_waiting_for(open_table):
    player = open_table(deal_with(READY), seats=["human", "random", "random"], seed=1)
    seen = player.do(type="pass")
    while not seen["result"]:
        kinds = {action["type"] for action in seen["actions"]}
        newest = {"type": "discard", "card": seen["hand"][-1]}
        seen = player.do(**({"type": "pass"} if "pass" in kinds else newest))
    *_, end = states(player.record())
    hands = seen["result"]["final_hands"]
    assert hands[0]["waits"] and any(wait["held_by"] for wait in hands[0]["waits"])
    for wait in hands[0]["waits"]:
        assert score(end.hand(0).add(wait["card"]), end.rules).hu == wait["hu"] >= 17
        assert wait["held_by"] == [seat for seat in (1, 2) if wait["card"] in end.cards[seat]]
    assert hands[1]["distance"] != 1 and not hands[1]["waits"]
    assert timeline_for(player.client, seen["record"])["final_hands"] == hands
