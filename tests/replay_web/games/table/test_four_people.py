"""Matches of four, in which the one opposite the dealer rests."""

import io
import zipfile

import pytest

from replay_web.games.table import new_tables
from tests.replay_web.games.table.players import (
    Player,
    at_next_game,
    deal_with,
    play_out_together,
)

WINNING = "上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 孔 乙 己 五 花五 别杠 二 四 六 六 六"
NAMES = "东南西北"


@pytest.fixture
def four(open_table, join, clock, monkeypatch):
    """东, 南, 西 and 北. 东 deals and 西 rests, and in every game the dealer wins at once."""

    def seat(**options):
        host = open_table(deal_with(WINNING), seats=["human"] * 4, name=NAMES[0], **options)
        monkeypatch.setattr(new_tables, "_deal", dealer_wins)
        return [host, *(join(host, name=name) for name in NAMES[1:])]

    def dealer_wins(rules, seed, game, dealer):
        return deal_with(*[""] * dealer, WINNING, dealer=dealer)

    return seat


def names(seen):
    return "".join(player["name"] for player in seen["players"])


def totals(player):
    seen = player.look()
    return dict(zip(names(seen), seen["match"]["totals"], strict=True))


def test_whoever_rests_sees_what_a_spectator_sees_and_can_do_nothing(four, join):
    east, _, west, north = four()
    seen, watched = west.look(since=0), join(east, watch=True).look(since=0)
    assert (names(seen), seen["player"], north.look()["seat"]) == ("东南北西", 3, 2)
    differing = {key for key in seen if seen[key] != watched[key]}
    assert differing <= {"player", "code", "revision", "players"}
    assert west.attempt({"type": "pass", "seat": 2}).status_code == 422
    assert west.patch(arrange=True, trustee=True).json["piles"] is None
    assert east.post("stand-in", seat=3).status_code == 422
    assert "You rest" in west.client.get("/play").text

    assert west.get(revision=seen["revision"]).status_code == 204
    north.do(type="pass")
    news = west.look(revision=seen["revision"], since=seen["step"])
    assert [step["type"] for step in news["history"]] == ["ready"]
    assert f"data: {news['revision']}" in west.client.get(f"{west.path}/stream").text


@pytest.mark.both_databases
def test_each_rests_in_turn_and_neither_pays_nor_gains(four, clock):
    players, expected = four(dealing="always", losers_pay=True, extra=2), dict.fromkeys(NAMES, 0)
    for game, (dealer, rester) in enumerate(zip("东南西北东", "西北东南西", strict=True)):
        seen = players[0].look()
        assert (names(seen)[seen["dealer"]], names(seen)[3]) == (dealer, rester)
        record = play_out_together(players, clock)
        assert [player.name for player in record.players] == list(NAMES.replace(rester, ""))
        assert (record.paying.extra, record.match["game"]) == (2, game + 1)
        assert all(player.record() == record for player in players)
        share = record.events[-1].points + 2
        for name in NAMES.replace(rester, ""):
            expected[name] += 2 * share if name == dealer else -share
        assert totals(players[2]) == expected
        seen = players[2].look()
        assert seen["match"]["payments"][-1][3] is None
        told = [names(seen)[seen["result"][key]] for key in ("next_dealer", "next_resting")]
        assert told == [NAMES[(game + 1) % 4], NAMES[(game + 3) % 4]]
        players = [at_next_game(player) for player in players]
    west = players[2].client
    counts = [len(west.get(f"/api/v1/records?show={s}").json["records"]) for s in ("", "played")]
    assert counts == [5, 3]


@pytest.mark.parametrize(
    ("options", "dealer", "rester"),
    [
        ({}, "东", "西"),
        ({"dealing": "unless_dealer_wins"}, "东", "西"),
        ({"dealing": "after_winner"}, "南", "北"),
        ({"dealing": "always", "deal_passes": True}, "南", "北"),
    ],
)
def test_the_next_dealer_decides_who_rests(four, clock, options, dealer, rester):
    players = four(**options)
    play_out_together(players, clock)
    seen = at_next_game(players[0]).look()
    assert (names(seen)[seen["dealer"]], names(seen)[3]) == (dealer, rester)


def test_the_next_game_waits_for_those_who_play_and_not_for_whoever_rests(four, clock):
    east, south, west, north = four(dealing="always")
    play_out_together([east, south, north], clock)
    following = at_next_game(east)
    at_next_game(south)
    seen = following.look()
    assert seen["phase"] == "waiting"
    assert [player["absent_in"] for player in seen["players"]] == [None, None, 30, None]
    assert at_next_game(west).look()["phase"] == "qing_tong"
    assert at_next_game(north).look()["player"] == 3


@pytest.mark.both_databases
def test_whoever_rests_can_leave_and_come_back_on_another_device(four, clock, new_client):
    east, south, west, north = four(dealing="always", losers_pay=True)
    assert west.post("leave").json["players"][3]["gone"]
    assert not west.post("join").json["players"][3]["gone"]
    account, phone = {"name": "west", "password": "上大人可知礼孔乙己"}, new_client()
    phone.post("/api/v1/account", json=account)
    west.client.post("/api/v1/account/session", json=account)
    west = Player(phone, east.id, east.code)
    assert west.look()["player"] == 3
    with zipfile.ZipFile(io.BytesIO(phone.get("/api/v1/account/export").data)) as export:
        assert not any("别杠" in export.read(name).decode() for name in export.namelist())
    west.post("leave")
    play_out_together([east, south, north], clock)

    following = at_next_game(east)
    assert [player["free"] for player in following.look()["players"]] == [False, False, True, False]
    seen = Player(phone, following.id).post("join", code=east.code).json
    assert (seen["seat"], seen["match"]["payments"][0][2], seen["match"]["departed"]) == (
        2,
        None,
        [],
    )


@pytest.mark.both_databases
def test_a_bot_takes_the_chair_of_a_deleted_account_and_keeps_its_letter(four, clock):
    east, south, west, north = four(dealing="always")
    assert west.client.delete("/api/v1/account").status_code == 204
    players, seats = [east, south, north], []
    play_out_together(players, clock)
    for _ in range(3):
        players = [at_next_game(player) for player in players]
        if not seats:
            assert players[0].post("stand-in", seat=2).status_code == 200
        seats.append([each["name"] for each in players[0].look()["players"]].index("Greedy C"))
        play_out_together(players, clock)
    assert seats == [2, 1, 1]
    match = players[0].look()["match"]
    assert [each["points"] for each in match["departed"]] == [[None, 0, 0, 0]]


def test_bots_play_at_a_pace_for_one_person_who_rests(open_table, clock):
    player = open_table(deal_with(WINNING), seats=["greedy", "greedy", "human", "greedy"])
    seen = player.look()
    assert (seen["player"], seen["step"], seen["help"]) == (3, 1, None)
    assert player.post("help", ask="hint").status_code == 422
    record = play_out_together([player], clock)
    assert [each.name for each in record.players] == ["Greedy A", "Greedy B", "Greedy D"]


def test_people_without_a_name_are_called_the_same_at_the_table_and_in_the_library(friends, clock):
    players = friends(deal_with(WINNING), people=4)
    play_out_together(players, clock)
    client, called = players[0].client, ["玩家 A", "玩家 B", "玩家 D"]
    client.get("/?lang=zh")
    assert [each["name"] for each in players[0].look()["players"]] == [*called, "玩家 C"]
    assert client.get("/api/v1/records").json["records"][0]["players"] == called


def test_any_of_the_four_may_deal_first(open_table):
    tables = (open_table(seats=["human", *["random"] * 3], seed=seed) for seed in range(12))
    first = [(seen["players"], seen["dealer"]) for seen in (table.look() for table in tables)]
    chairs = {(players[dealer]["chair"], players[3]["chair"]) for players, dealer in first}
    assert chairs == {(0, 2), (1, 3), (2, 0), (3, 1)}
