"""Points belong to people, wherever they sit."""

import pytest

from tests.replay_web.games.table.players import Player, deal_with, play_out_together

pytestmark = pytest.mark.both_databases

WINNING = "上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 孔 乙 己 五 花五 别杠 二 四 六 六 六"


@pytest.fixture
def second_game(open_table, join, clock):
    """南 has won a game in seat 1, and has left with 西. The host waits at the next table."""
    deal = deal_with("", WINNING, dealer=1)
    host = open_table(deal, seats=["human"] * 3, name="东", losers_pay=True)
    players = [host, join(host, name="南"), join(host, name="西")]
    points = play_out_together(players, clock).events[-1].points
    for player in players[1:]:
        player.post("leave")
    next_id = host.post("next").json["id"]
    return *(Player(player.client, next_id, host.code) for player in players), points


def score(player):
    seen = player.look()
    match, names = seen["match"], (each["name"] for each in seen["players"])
    assert match["totals"] == [sum(points) for points in zip(*match["payments"], strict=True)]
    departed = {each["name"]: each["total"] for each in match["departed"]}
    return dict(zip(names, match["totals"], strict=True)), departed


def test_two_who_rejoin_in_the_other_order_keep_their_points_and_the_deal(second_game):
    host, south, west, points = second_game
    for player in (west, south):
        player.post("join", code=host.code)
    assert score(host) == ({"东": -points, "南": 2 * points, "西": -points}, {})
    assert south.look()["dealer"] == south.look()["seat"]


def test_points_follow_a_person_to_another_seat_and_another_device(
    second_game, join, new_client, clock
):
    host, south, _, points = second_game
    newcomer = join(host, name="北")
    account, phone = {"name": "south", "password": "上大人可知礼孔乙己"}, new_client()
    phone.post("/api/v1/account", json=account)
    south.client.post("/api/v1/account/session", json=account)
    south = Player(phone, host.id)
    assert south.post("join", code=host.code, name="南").json["seat"] == 2
    assert score(host) == ({"东": -points, "北": 0, "南": 2 * points}, {"西": -points})

    play_out_together([host, newcomer, south], clock)
    match = host.look()["match"]
    assert match["payments"][0] == [-points, 0, 2 * points]
    assert match["departed"] == [{"name": "西", "points": [-points, 0], "total": -points}]
    assert sum(match["totals"]) == points


def test_a_bot_does_not_inherit_a_leavers_win(second_game):
    host, _, west, points = second_game
    host.post("stand-in", seat=1)
    west.post("join", code=host.code)
    assert score(host) == ({"东": -points, "Greedy B": 0, "西": -points}, {"南": 2 * points})
