"""Somebody plays their first game, and goes straight to the puzzles."""

from datetime import timedelta

import pytest

from tests.jobs import work
from tests.reviewing import upload
from tutorials.practice import bot_game

API = "/api/v1/practice"


def next_puzzle(client, after=None):
    return client.post(API, json={"topic": "puzzles", "after": after}).json["id"]


@pytest.mark.both_databases
def test_the_blunder_comes_first_before_the_game_is_reviewed(app, client, monkeypatch):
    # A bot's puzzle that was missed earlier, and is due again.
    monkeypatch.setattr("replay_web.learn.practice.results.RETURNS", (timedelta(),) * 3)
    missed = next_puzzle(client)
    client.post(f"{API}/{missed}/reveal")

    game = upload(client, bot_game(18), seat=0)
    first = next_puzzle(client)
    shown = client.get(f"{API}/{first}").json
    assert shown["origin"] == "From a game that you played"

    assert work(app) == 1
    seat = client.get(f"/api/v1/records/{game}/review").json["review"]["seats"][0]
    worst, second = seat["mistakes"][:2]
    (blunder,) = (each for each in seat["decisions"] if each["event"] == worst)
    better = [each for each in blunder["candidates"] if each["grade"] in ("best", "good")]
    assert blunder["grade"] == "blunder" and len(better) > 1
    assert first == f"game-{game}-{worst}"
    answer = {key: better[-1]["action"][key] for key in ("type", "card")}
    assert client.post(f"{API}/{first}/answer", json={"answer": answer}).json["right"]
    assert next_puzzle(client, after=first) == f"game-{game}-{second}"
