"""Giving up a play step ends it only for a learner who has played its game."""

from tests.replay_web.teach.classes.school import API, LESSON, ok, play_out
from tutorials.course import built_in_lessons


def test_giving_up_ticks_a_game_only_once_it_was_played_to_its_end(client):
    record = built_in_lessons()["first-game"].records["game"].model_dump(mode="json")
    step = {"id": "play", "kind": "play", "record": "r", "event": 2, "goal": "win", "hu": 500}
    file = LESSON | {"steps": [step], "records": {"r": record}}
    lesson = f"{API}/lessons/{ok(client.post(f'{API}/lessons', json=file))['id']}"

    def give_up():
        assert "500" in ok(client.post(f"{lesson}/steps/play/reveal"))["html"]
        outline = ok(client.get(f"{lesson}/progress"))
        saved = ok(client.get(f"{lesson}/steps/play"))["saved"]
        return outline["steps"][0]["done"], outline["finished"], bool(saved.get("worked"))

    def sit_down():
        return ok(client.post(f"{lesson}/steps/play/table"))["id"]

    assert give_up() == (False, False, False)
    table = sit_down()
    assert give_up() == (False, False, False)
    ok(client.post(f"{API}/tables/{table}/leave"))
    assert give_up() == (False, False, False)
    play_out(client, sit_down())
    assert give_up() == (True, True, True)
