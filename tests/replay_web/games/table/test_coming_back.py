"""Back to an earlier move, to an unfinished game, and to a table after a slow 请统."""

import re
from pathlib import Path

import pytest

from replay_web.platform.storage import backups
from tests.replay_web.games.table.players import Player, deal_with, plain_move
from tests.test_releases import read, unpack

pytestmark = pytest.mark.both_databases

RELEASES = sorted(Path(__file__).parents[3].glob("releases/*"))


def in_turn(seen):
    return seen["phase"] == "turn"


def take_back(player):
    return player.post("take-back", version=player.look()["version"]).json


def listed(client, path="/play"):
    return re.findall(r'data-table="(\w+)"', client.get(path).text)


def test_each_take_back_returns_the_piles_as_they_were(open_table):
    player = open_table(
        deal_with("孔 孔 孔 孔", seed=3), seats=["human", "random", "random"], seed=1
    )
    seen, earlier = player.patch(arrange=True).json, []
    # A 统, and then discards from the left, until drawn cards overflow the ninth pile.
    while len(earlier) < 11:
        earlier.append(seen["piles"])
        move = seen["actions"][0] if seen["phase"] == "qing_tong" else plain_move(seen)
        if move["type"] == "discard":
            move["card"] = next(pile[0] for pile in seen["piles"] if pile)
        seen = player.do(**move)
    assert max(len(piles[8]) for piles in earlier) == 5
    while earlier:
        assert take_back(player)["piles"] == earlier.pop()


def test_a_take_back_returns_the_very_card_and_keeps_what_was_arranged_since(open_table):
    player = open_table(deal_with("孔 孔", seed=3))
    rest = [card for card in player.play_until(in_turn)["hand"] if card != "孔"]
    piles = [[rest[0], "孔", rest[1]], rest[2:9], rest[9:16], rest[16:23], ["孔"], rest[23:]]
    piles += [[], [], []]
    player.patch(piles=piles)
    after = [rest[:2], *piles[1:]]
    since = player.attempt({"type": "discard", "card": "孔"}, piles=after).json["piles"]
    for each in (piles, since):
        each[7].append(each[1].pop())
    player.patch(piles=since)
    assert take_back(player)["piles"] == piles


def test_every_unfinished_game_is_listed_and_can_be_cleared(open_table, client, clock):
    players = []
    for seed in range(22):
        players.insert(0, open_table(client=client, seed=seed))
        clock.wait(1)
    ids = [player.id for player in players]
    assert listed(client) == ids[:20] and "listed=40" in client.get("/play").text
    assert listed(client, "/play?listed=40") == ids
    assert "See or clear all 22" in client.get("/").text
    entries = re.findall(r'class="panel unfinished".*?>(.*?)</a>', client.get("/play").text, re.S)
    assert len(set(entries)) == 20

    players[0].patch(cleared=True)
    assert listed(client) == ids[1:21] and ids[0] not in client.get("/").text
    assert ids[0] not in client.get("/api/v1/records").text and not players[0].look()["record"]
    players[0].do(type="pass")
    assert listed(client)[0] == ids[0]


def test_a_slow_qing_tong_is_no_timeout_and_shows_nothing_of_the_hand(friends, clock):
    def watched(hand):
        players = friends(deal_with("", "", hand), qing_tong=True)
        could_declare = len(players[2].look()["actions"]) > 1
        clock.wait(11)
        seen = players[0].look()
        assert (seen["turn"], players[2].look()["timeouts"]) == (1, 0)
        return could_declare, [seen[key] for key in ("version", "revision", "players", "clock")]

    (could, first), (could_not, second) = watched("孔 孔 孔 孔"), watched("")
    assert (could, could_not) == (True, False) and first == second


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_match_that_a_release_stored_goes_on(release, app, client, tmp_path):
    with backups.opened(unpack(release, tmp_path / "old")) as saved:
        backups.load(saved, app.extensions["database"])
    contents = read(release, "contents")
    client.post("/api/v1/account/session", json=contents["account"])
    player = Player(client, contents["paths"]["table"].rpartition("/")[2])
    assert listed(client) == [player.id]
    player.post("stand-in", seat=1)
    player.patch(arrange=True)
    player.play_out()
    totals = player.look()["match"]["totals"]
    assert Player(client, player.post("next").json["id"]).look()["match"]["totals"] == totals
