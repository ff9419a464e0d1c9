"""The library and the viewer under the rules of other tables, and under unknown ones."""

import pytest

from tests.games import add, game

API = "/api/v1/records"


def bot_game(client, **asked):
    return client.post(f"{API}/bot-games", json={"seed": 1} | asked)


def found(client, rules):
    return {each["id"] for each in client.get(f"{API}?rules={rules}").json["records"]}


@pytest.mark.both_databases
def test_games_are_found_by_their_rules(client):
    jingzhou, five, two, custom = (
        bot_game(client, bots=["random"] * bots, rules=rules).json["id"]
        for bots, rules in [
            (3, {"preset": "jingzhou"}),
            (3, {"preset": "five_jing"}),
            (2, {"preset": "five_jing"}),
            (3, {"wilds": 0}),
        ]
    )
    source, unknown = add(client, game()), add(client, game(rules={"hai_di": True}))
    assert found(client, "source") == {source}
    assert found(client, "jingzhou") == {jingzhou}
    assert found(client, "five_jing") == {five, two}
    assert found(client, "two") == {two}
    assert found(client, "custom") == {custom, unknown}
    assert found(client, "unknown") == {unknown}


def test_the_bots_and_the_rules_must_agree_on_how_many_play(client):
    made = bot_game(client, rules={"seats": 2}).json["id"]
    assert len(client.get(f"{API}/{made}").json["players"]) == 2
    note = {"highlights": [{"card": "上", "seat": 2}]}
    assert "no seat 2" in client.put(f"{API}/{made}/notes/0", json=note).json["error"]["message"]
    assert client.get(f"/records/{made}/score.png").status_code == 200
    for bots, seats in ((2, 3), (3, 2)):
        refusal = bot_game(client, bots=["random"] * bots, rules={"seats": seats}).json["error"]
        assert f"game of {seats}, but {bots} players" in refusal["message"]


def test_the_library_and_the_viewer_say_that_an_unknown_rule_was_not_applied(client):
    plain, strange = add(client, game()), add(client, game(rules={"<b>海底": True}))
    warning = "Unknown rule not applied: &lt;b&gt;海底"
    assert client.get("/records").text.count(warning) == 1
    assert warning in client.get(f"/records/{strange}").text
    assert "not applied" not in client.get(f"/records/{plain}").text.partition("<main")[2]


def test_the_viewer_leads_to_the_rule_book_for_its_record(client):
    made = bot_game(client, bots=["random"] * 3, rules={"preset": "jingzhou"}).json["id"]
    assert '<a href="/rules?preset=jingzhou">荆州 rules</a>' in client.get(f"/records/{made}").text
