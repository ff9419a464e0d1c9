from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import update

from recorder.bots.self_play import play_game
from replay_web.games.library.models import Game
from replay_web.learn.practice import results
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import new_session
from tests.jobs import work
from tests.reviewing import upload
from tutorials.practice import TOPICS, exercise

API = "/api/v1/practice"
COUNT = "count-1-5"


def choose(client, **wish):
    return client.post(API, json=wish).json["id"]


def answer_count(client, off_by=0):
    answer = exercise("count", 1, 5).answers()[0] + off_by
    return client.post(f"{API}/{COUNT}/answer", json={"answer": answer}).json


def change_games(app, **values):
    with new_session(app.extensions["database"]) as session, session.begin():
        session.execute(update(Game).values(values))


@pytest.mark.parametrize("topic", [*TOPICS, "puzzles"])
def test_an_exercise_has_a_link_that_opens_the_same_for_anyone(client, new_client, topic):
    key = choose(client, topic=topic, level=2)
    shown = client.get(f"{API}/{key}").json
    assert shown["topic"] == topic and new_client().get(f"{API}/{key}").json == shown
    assert client.get(f"/learn/practice/{key}").status_code == 200
    assert client.post(f"{API}/{key}/hint", json={"number": 0}).json["html"]
    answer = client.post(f"{API}/{key}/reveal").json["answer"]
    assert client.post(f"{API}/{key}/answer", json={"answer": answer}).json["right"]


def test_one_that_is_right_at_once_is_counted_and_does_not_return(client):
    assert answer_count(client)["right"] and answer_count(client)["right"]
    assert client.get(API).json["levels"] == [
        {"topic": "count", "level": 1, "tried": 1, "right": 1}
    ]
    assert choose(client, topic="missed") is None


@pytest.mark.both_databases
def test_a_missed_one_returns_after_longer_and_longer(client, new_client, monkeypatch):
    assert not answer_count(client, off_by=1)["right"] and answer_count(client)["right"]
    assert (client.get(API).json["missed"], new_client().get(API).json["missed"]) == (1, 0)
    assert "1 missed exercise" in client.get("/learn").text
    moment = now()
    for module in ("results", "selection"):
        monkeypatch.setattr(f"replay_web.learn.practice.{module}.now", lambda: moment)
    for wait in results.RETURNS:
        assert choose(client, topic="count") != COUNT
        moment += wait
        assert choose(client, topic="count", level=2) != COUNT
        assert choose(client, topic="count", after=COUNT) != COUNT
        assert choose(client, topic="count") == COUNT
        answer_count(client)
    moment += timedelta(days=365)
    assert choose(client, topic="missed") is None
    assert client.get(API).json["levels"][0]["right"] == 0


def test_a_miss_can_be_done_again_at_once(client):
    client.post(f"{API}/{COUNT}/reveal")
    assert choose(client, topic="missed") == COUNT
    answer_count(client)
    assert client.get(API).json["missed"] == 0


@pytest.fixture
def mined(app, client):
    """A reviewed game's mistakes as puzzles' ids: the owner's, and the other seats'."""
    game = upload(client, play_game(["beginner"] * 3, 1), seat=0)
    assert choose(client, topic="puzzles").startswith(f"game-{game}-") and work(app) == 1
    own, others = [], []
    for seat in client.get(f"/api/v1/records/{game}/review").json["review"]["seats"]:
        for each in sorted(seat["decisions"], key=lambda each: -each["loss"]):
            sound = [c for c in each["candidates"] if c["grade"] in ("best", "good")]
            grave = seat["seat"] == 0 and each["grade"] in ("mistake", "blunder")
            if each["kind"] and (len(sound) == 1 or grave):
                (others if seat["seat"] else own).append(f"game-{game}-{each['event']}")
    assert own
    return own, others


@pytest.mark.both_databases
def test_puzzles_are_ones_own_mistakes_first_and_worst_first(client, mined):
    own, others = mined
    assert client.get(API).json["own_puzzles"] == len(own)
    served = [choose(client, topic="puzzles")]
    while served[-1].startswith("game-"):
        served.append(choose(client, topic="puzzles", after=served[-1]))
    assert served[: len(own)] == own and set(served[len(own) : -1]) == set(others)
    board = client.get(f"{API}/{own[0]}").json["step"]["board"]
    assert [seat["piles"] is None for seat in board["seats"]] == [False, True, True]


def test_a_puzzle_is_as_private_as_its_game(app, client, new_client, mined):
    key, stranger = mined[0][0], new_client()
    assert stranger.get(f"/learn/practice/{key}").status_code == 404
    for action in ("answer", "hint", "reveal"):
        assert stranger.post(f"{API}/{key}/{action}", json={}).status_code == 404
    change_games(app, shared=True)
    assert choose(stranger, topic="puzzles").startswith("bots-")
    assert stranger.post(f"{API}/{key}/reveal").status_code == 200
    assert stranger.get(API).json["missed"] == 1
    change_games(app, shared=False)
    assert choose(stranger, topic="missed") is None
    change_games(app, deleted_at=now())
    assert choose(client, topic="puzzles").startswith("bots-")


@pytest.mark.parametrize(
    "key",
    [
        "count",
        "count-4-1",
        "count-1-01",
        "count-1-１",
        "x-1-1",
        "bots-a-1",
        "bots-1-0",
        "bots-1-999",
    ],
)
def test_a_wrong_id_is_not_found(client, key):
    assert client.get(f"{API}/{key}").status_code == 404


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(
    value=st.recursive(
        st.none() | st.integers() | st.text() | st.sampled_from(["discard", "上"]),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["type", "card"]), inner),
        max_leaves=4,
    ),
    key=st.sampled_from([COUNT, "waits-1-1", "discard-1-1"]),
)
def test_any_body_gets_an_answer_or_a_named_refusal(client, value, key):
    wish = {"topic": "round", "level": value, "after": value}
    for path, body in ((f"{API}/{key}/answer", {"answer": value}), (API, wish)):
        answer = client.post(path, json=body)
        assert answer.status_code == 200 or answer.json["error"]["code"] in (
            "unreadable",
            "illegal",
        )
