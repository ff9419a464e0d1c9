"""An exercise's id holds its rules."""

import pytest

from replay_web.learn.practice.rules_code import code_of, rules_of
from schemas.rules import PRESETS
from tests.tutorials.rule_mixes import mixes

API = "/api/v1/practice"


def test_a_code_gives_back_its_rules_and_never_changes():
    assert all(rules_of(code_of(rules)) == rules for rules in mixes(100))
    assert [code_of(rules) for rules in PRESETS.values()] == [
        "",
        "d1f1a1t1z1",
        "d1f1a1t2z1x2b0h1r1",
        "d1f1a1t1z1j1b0p1",
    ]


@pytest.mark.parametrize(
    "key", ["count-1-5-", "count-1-5-m17", "count-1-5-s1", "count-1-5-j1m3", "waits-3-5-m0"]
)
def test_an_id_that_was_never_given_out_is_not_found(client, key):
    assert client.get(f"{API}/{key}").status_code == 404


def test_the_answer_is_the_same_whatever_the_readers_table(client, new_client):
    wish = {"topic": "count", "level": 2, "rules": {"jing": "five"}}
    key = client.post(API, json=wish).json["id"]
    answer = new_client().post(f"{API}/{key}/reveal").json["answer"]
    client.put("/api/v1/my-table", json={"rules": {"preset": "jingzhou"}})
    assert client.get(f"{API}/{key}").json["rules"]["jing"] == "five"
    assert client.post(f"{API}/{key}/answer", json={"answer": answer}).json["right"]
    assert "Your table differs" in client.get(f"/learn/practice/{key}").text
    assert client.post(API, json={"topic": "count"}).json["id"].count("-") == 2


def test_a_missed_exercise_comes_back_under_its_own_rules(client):
    client.post(f"{API}/count-1-5-j1/reveal")
    assert client.post(API, json={"topic": "missed"}).json["id"] == "count-1-5-j1"
    assert client.post(API, json={"topic": "count"}).json["id"] != "count-1-5-j1"
    wish = {"topic": "count", "rules": {"jing": "five"}}
    assert client.post(API, json=wish).json["id"] == "count-1-5-j1"


def test_a_level_that_does_not_apply_is_explained(client):
    client.put("/api/v1/my-table", json={"rules": {"min_hu": 0}})
    assert "nearly always has enough" in client.get("/learn/practice").text
    refused = client.post(API, json={"topic": "waits", "level": 3, "rules": {"min_hu": 0}})
    assert refused.status_code == 422 and "nearly always" in refused.json["error"]["message"]
