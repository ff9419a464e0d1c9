"""Tables of two, and under the rules of other tables."""

import re

import pytest

from replay_web.games.table import automatic_play, coach_help
from replay_web.games.table.models import Table
from replay_web.games.table.new_tables import open_set_table
from replay_web.games.viewer.timeline import timeline
from replay_web.platform.storage.database import new_session
from schemas.rules import Rules
from tests.games import add, game
from tests.replay_web.games.table.players import (
    Player,
    at_next_game,
    deal_with,
    play_out_together,
)

TWO = Rules(seats=2)
WAITING_FOR_KONG = "上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 乙 己 五 花五 别杠 二 四 六 六 六"


@pytest.mark.parametrize(
    "options",
    [
        {"seats": ["human", "greedy"]},
        {"rules": {"seats": 2}},
        {"seats": ["greedy", "human"], "rules": {"preset": "five_jing"}},
    ],
)
def test_a_match_of_two_against_a_bot(open_table, options):
    player = open_table(seed=3, losers_pay=True, **options)
    seen = player.look()
    assert (len(seen["players"]), len(seen["seats"]), seen["rules"]["seats"]) == (2, 2, 2)
    assert player.post("stand-in", seat=2).status_code == 400
    record = player.play_out()
    assert (record.version, len(record.events[0].wall)) == (2, 61)
    assert sum(player.look()["match"]["totals"]) == 0
    assert at_next_game(player).look()["rules"] == seen["rules"]


def test_two_friends_play_and_one_plays_on_from_the_record(friends, clock):
    players = friends(
        deal_with("孔", WAITING_FOR_KONG, rules=TWO), people=2, rules={"preset": "common"}
    )
    players[0].do(type="discard", card="孔")
    record = play_out_together(players, clock)
    assert players[0].look()["match"]["totals"] == [0, record.events[-1].points]
    client, parent = players[0].client, {"record": players[0].look()["record"], "event": 2}
    for seats in (["human", "greedy", "greedy"], ["human", "human"]):
        assert (
            client.post("/api/v1/tables", json={"parent": parent, "seats": seats}).status_code
            == 422
        )
    branch = Player(client, client.post("/api/v1/tables", json={"parent": parent}).json["id"])
    assert branch.play_out().events[:3] == record.events[:3]


@pytest.mark.parametrize(
    ("discarder_pays", "shares", "less"),
    [
        ("one_share", [-1, 0, 1], [0, 0, 0]),
        ("both_shares", [-2, 0, 2], [0, 0, 0]),
        ("each_pays", [-1, -1, 2], [0, 0, 0]),
        ("other_pays_less", [-1, -1, 2], [0, 1, -1]),
    ],
)
def test_each_way_to_pay_for_a_discard(friends, clock, discarder_pays, shares, less):
    paying = {"losers_pay": True, "extra": 3, "discarder_pays": discarder_pays}
    rules = {"win_on_discard": True, "points": "per_hu"}
    players = friends(deal_with("孔", "", WAITING_FOR_KONG), rules=rules, **paying)
    players[0].do(type="discard", card="孔")
    record = play_out_together(players, clock)
    share = record.events[-1].hu + 3
    paid = [share * n + off for n, off in zip(shares, less, strict=True)]
    assert (players[0].look()["match"]["totals"], record.match["paying"]) == (paid, paying)
    assert at_next_game(players[0]).look()["match"]["options"] == paying | {"dealing": "winner"}


def test_bots_and_hints_know_who_pays(open_table, monkeypatch):
    extras = {"bot": set(), "hint": set()}

    def spying(kind, real):
        return lambda seen, *rest: extras[kind].add(seen.paying.extra) or real(seen, *rest)

    load_bot = automatic_play.load_bot
    monkeypatch.setattr(automatic_play, "load_bot", lambda name: spying("bot", load_bot(name)))
    monkeypatch.setattr(coach_help, "hint", spying("hint", coach_help.hint))
    player = open_table(deal_with(), losers_pay=True, extra=4)
    assert player.post("help", ask="hint").status_code == 200
    assert extras == {"bot": {4}, "hint": {4}}


@pytest.mark.parametrize("piles", [False, True])
def test_a_hidden_wild_is_neither_discarded_nor_lost_to_a_timeout(open_table, clock, piles):
    deal = deal_with()
    hand = [card for card in deal.hands[0] if card != "别杠"]
    deal = deal_with(" ".join([*hand[:25], "别杠"]))
    player = open_table(deal, rules={"hidden_wild": True}, timers=True)
    seen = player.do(type="pass")
    assert list(seen["kept"]) == ["别杠"] and "别字不下地" in seen["kept"]["别杠"]
    refusal = player.attempt({"type": "discard", "card": "别杠"})
    assert (refusal.status_code, refusal.json["error"]["message"]) == (422, seen["kept"]["别杠"])
    if piles:
        player.patch(piles=[*(hand[start:25:8] for start in range(8)), ["别杠"]])
    clock.wait(31)
    thrown = next(step for step in player.look()["history"] if step["type"] == "discard")
    assert thrown["cards"] == [hand[23 if piles else 24]]
    player.post("leave")
    assert not any(e.type == "discard" and e.card == "别杠" for e in player.record().events)


def test_a_seat_is_told_when_it_has_made_its_last_dui(friends, clock):
    players = friends(deal_with("孔 化", "孔 孔 化 化"), rules={"max_dui": 1})
    assert players[1].look()["reminder"] is None
    players[0].do(type="discard", card="孔")
    players[1].do(type="dui", cards=["孔"] * 3)
    clock.wait(3)
    assert "at most 1 对" in players[1].look()["reminder"]
    assert players[0].look()["reminder"] is None


def test_the_result_and_the_viewer_show_a_tong_as_it_was_laid_again(open_table):
    hand = "孔 孔 孔 孔 五 五 五 花五 乙 己 上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 二"
    deal = deal_with(hand, wall="四")
    deal = deal.model_copy(update={"wall": deal.wall[::-1]})
    player = open_table(deal, rules={"regroup_tong": True}, help=True)
    player.do(type="tong", cards=["孔"] * 4)
    counted = player.do(type="pass")["help"]["live"]["count"]
    result = player.do(type="win")["result"]
    assert counted["hu"] == result["score"]["hu"]
    line = timeline(player.record())
    before, after = (line["seats"][step["seats"][0][1]] for step in line["steps"][-2:])
    assert list(before["melds"][0]["cards"]) == ["孔"] * 4
    for shown in (result["board"]["seats"][0], after):
        assert [list(meld["cards"]) for meld in shown["melds"]] == [["五", "五", "五", "花五"]]
        assert sum(pile.count("孔") for pile in shown["piles"]) == 4
        assert shown["hu"] == result["score"]["hu"]
    assert "换统" in result["score"]["regrouping_text"]


def test_a_game_with_an_unknown_rule_is_played_on_and_takes_the_branch(client):
    parent = add(client, game(rules={"hai_di": True, "points": "x"}))
    opened = client.post("/api/v1/tables", json={"parent": {"record": parent, "event": 3}})
    player = Player(client, opened.json["id"])
    assert player.play_out().rules == Rules()
    branch = {"branch": player.look()["record"]}
    assert client.post(f"/api/v1/records/{parent}/variations", json=branch).status_code == 201


@pytest.mark.parametrize("losers_pay", [True, False])
def test_a_branch_pays_as_its_game_did(open_table, losers_pay):
    first = open_table(deal_with(f"{WAITING_FOR_KONG} 孔"), losers_pay=losers_pay, extra=3)
    record = first.play_out()
    parent = {"record": first.look()["record"], "event": 0}
    opened = first.client.post("/api/v1/tables", json={"parent": parent})
    player = Player(first.client, opened.json["id"])
    said = "As in the original game, the losers pay the points and 3 more"
    assert (said in first.client.get(f"/play/{player.id}").text) == losers_pay
    branch = player.play_out()
    assert branch.paying == record.paying
    assert branch.match == ({"paying": record.match["paying"]} if losers_pay else None)
    share = branch.events[-1].points + 3
    assert player.look()["result"]["paid"] == ([2 * share, -share, -share] if losers_pay else None)


@pytest.mark.parametrize("rules", [TWO, Rules()])
def test_a_set_deal_names_house_rules_beside_its_goal(app, open_table, rules):
    player = open_table()
    with new_session(app.extensions["database"]) as session, session.begin():
        user = session.get(Table, player.id).seats[0].user_id
        table = open_set_table(session, user, rules, [deal_with(rules=rules)], goal="Win.")
    goal = re.search('<p class="goal">(.*?)</p>', player.client.get(f"/play/{table}").text)[1]
    assert ("two players" in goal) if rules is TWO else (goal == "Win.")
