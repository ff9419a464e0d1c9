"""At a real table, the course's games go as their steps say, every time."""

import pytest

from tests.replay_web.teach.classes.school import API, ok
from tests.tutorials.course.test_course import ENDGAMES


def play(client, step, choose):
    """Open the step's table and play it to the end. Returns what was on offer at each decision."""
    table = f"{API}/tables/{ok(client.post(f'{step}/table'))['id']}"
    offers = []
    while (seen := ok(client.get(table)))["phase"] != "over":
        offers.append(seen["actions"])
        move = {"version": seen["version"], "action": choose(table, seen["actions"])}
        ok(client.post(f"{table}/actions", json=move))
    assert ok(client.get(step))["saved"]["verdict"]["right"]
    return offers


@pytest.mark.parametrize("name", ENDGAMES)
def test_doing_as_told_wins_at_every_table_with_no_other_question(app, name):
    def as_told():
        moves = iter(ENDGAMES[name])

        def choose(table, actions):
            move = next(moves)
            return next(each for each in actions if move in (each["type"], each.get("card")))

        return play(app.test_client(), f"{API}/lessons/{name}/steps/play", choose)

    first, *others = (as_told() for _ in range(8))
    assert all(offers == first for offers in others)
    if name != "tong":
        assert not any(action["type"] == "tong" for offer in first for action in offer)


def test_following_the_hints_wins_the_whole_game(client):
    def hinted(table, actions):
        return ok(client.post(f"{table}/help", json={"ask": "hint"}))["action"]

    play(client, f"{API}/lessons/whole-game/steps/win", hinted)
