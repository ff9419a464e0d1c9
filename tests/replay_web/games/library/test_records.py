import json
from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from recorder.bots.self_play import play_game
from recorder.game.dealing import seeded_deal
from recorder.game.records import read_record
from recorder.game.replay import verify
from replay_web.games.library import startup
from replay_web.games.library.models import Game, GameFile, GameTerm
from replay_web.platform.clean_up import clean_up
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from schemas import limits
from schemas.rules import DEFAULT_RULES, PRESETS
from tests.games import add, broken, game

API = "/api/v1/records"


def post(client, body):
    return client.post(API, data=body, content_type="application/json")


def listed(client, **query):
    return [each["id"] for each in client.get(API, query_string=query).json["records"]]


def reversed_keys(value):
    if isinstance(value, dict):
        return {key: reversed_keys(value[key]) for key in reversed(value)}
    return list(map(reversed_keys, value)) if isinstance(value, list) else value


@pytest.mark.both_databases
def test_a_record_comes_back_whole_and_is_listed(client):
    data = game(title="周五\0", club={"table": 3}, played_at="2026-01-31T20:15:00+08:00")
    game_id = add(client, data)
    assert client.get(f"{API}/{game_id}").json == data
    (row,) = client.get(API).json["records"]
    assert (row["result"], row["winner"], row["hu"], row["points"]) == ("win", 0, 23, 2)
    assert row["played_at"] == "2026-01-31T12:15:00+00:00"
    assert row["players"] == ["Greedy A", "Greedy B", "Greedy C"]


def test_however_a_record_was_saved_it_is_kept_once(client):
    data = game(title="茶馆", extra={"a": 1, "b": 2})
    text = json.dumps(data, ensure_ascii=False, indent=1)
    bodies = [
        text.encode(),
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("gb18030"),
        text.encode("utf-16"),
        json.dumps(reversed_keys(data)).encode(),
    ]
    answers = [post(client, body) for body in bodies]
    assert [answer.status_code for answer in answers] == [201, 200, 200, 200, 200]
    assert listed(client) == list({answer.json["id"] for answer in answers})


@pytest.mark.both_databases
def test_a_renamed_game_is_known_as_it_came_and_as_it_is(client, new_client):
    game_id = add(client, game())
    assert client.patch(f"{API}/{game_id}", json={"title": " 决赛 "}).json["title"] == "决赛"
    renamed = client.get(f"{API}/{game_id}").json
    assert renamed["title"] == "决赛"
    assert add(client, renamed) == add(client, game()) == game_id
    assert add(new_client(), renamed) != game_id
    assert listed(client, q="决") == [game_id]
    assert client.patch(f"{API}/{game_id}", json={"title": ""}).json["label"].startswith("Maple")
    assert listed(client, q="决") == []


@pytest.mark.both_databases
def test_only_a_shared_game_opens_and_only_its_owner_changes_it(client, new_client):
    game_id, other = add(client, game()), new_client()
    reads = [f"{API}/{game_id}", f"/records/{game_id}", f"/records/{game_id}/score.png"]
    for shared, status in ((False, 404), (True, 200), (False, 404)):
        client.patch(f"{API}/{game_id}", json={"shared": shared})
        assert [other.get(path).status_code for path in reads] == [status] * 3
        assert other.patch(f"{API}/{game_id}", json={"shared": True}).status_code == 404
        assert other.delete(f"{API}/{game_id}").status_code == 404
        assert listed(other) == listed(other, q="greedy") == listed(other, show="shared") == []


@pytest.mark.both_databases
def test_a_deleted_game_comes_back_until_it_is_purged(app, client, new_client):
    game_id = add(client, game())
    path = f"{API}/{game_id}"
    client.patch(path, json={"shared": True})
    assert client.delete(path).status_code == 204
    assert new_client().get(path).status_code == client.get(path).status_code == 404
    assert (listed(client), listed(client, show="deleted")) == ([], [game_id])
    client.patch(path, json={"deleted": False})
    assert (listed(client), listed(client, show="deleted")) == ([game_id], [])
    client.delete(path)
    assert add(client, game()) == game_id and listed(client) == [game_id]

    with app.app_context():
        db().execute(update(Game).values(deleted_at=now() - timedelta(days=31)))
        db().commit()
        clean_up(app)
        for model in (GameFile, GameTerm):
            assert db().scalar(select(func.count()).where(model.game_id == game_id)) == 0
    assert client.patch(path, json={"deleted": False}).status_code == 404


def test_a_record_that_breaks_a_rule_is_reported_and_kept(client):
    answer = post(client, json.dumps(broken())).json
    assert answer["fault"]["event"] == 6
    assert answer["fault"]["message"].startswith("Event 6, by the last player (末家): It is")
    assert listed(client, result="broken") == [answer["id"]]
    assert client.get(API).json["records"][0]["hu"] is None


def test_what_cannot_be_shown_is_refused(client):
    wrong_deal = game()
    wrong_deal["events"][0]["wall"].pop()
    for body, status, words in (
        (json.dumps(wrong_deal), 422, "Event 0"),
        ("{", 400, "cut short"),
        (json.dumps(game(version=3)), 400, "newer"),
        (" " * (limits.RECORD_BYTES + 1), 413, "4 MB"),
    ):
        answer = post(client, body)
        assert answer.status_code == status and words in answer.json["error"]["message"]
    assert listed(client) == []


@pytest.mark.both_databases
@pytest.mark.parametrize("time", ["0001-01-01T00:00+08:00", "0001-01-01", "9999-12-31T23:59-08:00"])
def test_any_date_can_be_listed(client, time):
    add(client, game(played_at=time))
    assert client.get("/records").status_code == 200


def test_a_title_stays_text(client):
    game_id = add(client, game(title='</script><img src=x>"\r\nX: y'))
    for path in ("/records", f"/records/{game_id}"):
        assert "<img src=x>" not in client.get(path).text
    assert "\n" not in client.get(f"{API}/{game_id}").headers["Content-Disposition"]


def test_a_bot_game_has_the_chosen_bots_seed_and_rules(client):
    asked = {"bots": ["random"] * 3, "seed": 7, "rules": {"preset": "common"}}
    made = client.post(f"{API}/bot-games", json=asked).json
    record = read_record(client.get(f"{API}/{made['id']}").data)
    expected = play_game(["random"] * 3, 7, PRESETS["common"])
    assert (record.events, record.rules) == (expected.events, expected.rules)
    for wrong in ({"bots": ["nobody"] * 3}, {"seed": -1}, {"rules": {"min_hu": 99}}):
        assert client.post(f"{API}/bot-games", json=wrong).status_code == 400


@pytest.mark.both_databases
def test_demos_are_stored_once_and_open_to_all(app, client):
    for _ in range(2):
        with app.app_context():
            startup.start()
    assert client.get("/").text.count('href="/records/demo-') == 3
    assert "See why the winner has 23 胡" in client.get("/").text
    for number in (1, 2, 3):
        record = read_record(client.get(f"{API}/demo-{number}").data)
        assert verify(record) is None
        assert record.events[0] == seeded_deal(record.seed, DEFAULT_RULES)
    assert "和牌要有八组" in client.get("/records/demo-1?lang=zh").text
    assert client.delete(f"{API}/demo-1").status_code == 404
    assert listed(client) == []
