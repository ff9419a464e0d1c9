"""The pictures of a table's game and match."""

from tests.pictures import picture
from tests.replay_web.games.table.players import Player, deal_with, play_out_together

WINNING = "上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 孔 乙 己 五 花五 别杠 二 四 六 六 六"


def ask(player, kind):
    return player.client.get(f"{player.path}/pictures/{kind}")


def test_all_at_a_table_get_its_pictures_but_no_hand_before_the_end(
    open_table, join, clock, new_client
):
    deal = deal_with("", WINNING, dealer=1)
    host = open_table(deal, seats=["human"] * 3, name="东", losers_pay=True)
    players = [host, join(host, name="南"), join(host, name="西")]
    watcher = join(host, watch=True)
    assert [ask(each, "ending").status_code for each in (host, watcher)] == [409, 409]
    assert picture(ask(host, "scores"))["facts"][0] == "0 games"
    play_out_together(players, clock)
    won = picture(ask(players[1], "ending"))
    assert (won["headline"], won["figure"]) == ("南 wins!", "19 胡 · 1 point")
    assert picture(ask(watcher, "ending")) == won
    scores = picture(ask(watcher, "scores"))
    standings = [(each["rank"], each["player"], each["total"]) for each in scores["felt"]]
    assert standings == [(1, "南", "+2"), (2, "东", "−1"), (2, "西", "−1")]
    assert scores["paper"][0]["rows"] == [["1", "19 胡", "−1", "+2", "−1"]]
    stranger = Player(new_client(), host.id)
    assert [ask(stranger, kind).status_code for kind in ("ending", "scores")] == [404, 404]
