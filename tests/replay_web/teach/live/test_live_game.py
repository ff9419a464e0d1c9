"""A game in a live class, and the steps of a lesson that hold one."""

import json

import pytest

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from recorder.game.replay import states
from recorder.game.view import view
from recorder.review import judge
from replay_web.ui.markdown import markdown
from tests.replay_web.teach.classes.school import API, ok, play_out
from tests.replay_web.teach.live.room import LiveClass, publish
from tutorials.grading.moves import move_of

RECORD = play_game(["beginner"] * 3, 3)
FILE = json.loads(write_record(RECORD))
TABLES = list(states(RECORD))
#: The step before the first 对.
CLAIM = next(at for at, event in enumerate(RECORD.events) if event.type == "dui") - 1


@pytest.fixture
def game(client):
    return ok(client.post(f"{API}/records", json=FILE))["id"]


def open_hands(board):
    return [at for at, seat in enumerate(board["seats"]) if seat["piles"]]


def test_the_room_is_asked_about_a_claim_beside_the_coach(client, new_client, game):
    seat = TABLES[CLAIM].actor
    live = LiveClass(client, kind="game", subject=game, event=CLAIM, ask=True)
    phone = live.come_in(new_client(), name="A")
    live.move("next")
    step = live.phone(phone)["step"]
    assert open_hands(step["board"]) == [seat]
    assert len(step["moves"]) == len(view(TABLES[CLAIM], seat).actions)
    live.answer(phone, {"type": "pass"})
    rows = live.move("next")["tally"]
    assert (rows[0]["answer"], rows[0]["count"]) == ({"type": "pass"}, 1)
    assert [row["answer"]["type"] for row in rows if row["played"]] == ["dui"]
    assert [row["right"] for row in rows if row["coach"]] == [True]


def test_the_reveal_says_what_is_wrong_with_the_rooms_own_choice(client, new_client, game):
    live = LiveClass(client, kind="game", subject=game, event=CLAIM + 1, ask=True)
    phone = live.come_in(new_client(), name="A")
    table = TABLES[live.move("next")["activity"]["place"]]
    judgement = judge(view(table, table.actor))
    worst = judgement.candidates[-1].action
    live.answer(phone, move_of(worst).model_dump(mode="json"))
    row = live.move("next")["tally"][0]
    assert (row["count"], row["right"]) == (1, False)
    assert row["why"] == markdown(str(judgement.verdict(worst).objection))


def test_a_phone_gets_one_hand_and_one_moment_of_a_game(client, new_client, game):
    ok(client.patch(f"{API}/records/{game}", json={"shared": True}))
    note = {"text": "Look", "highlights": [{"card": "上", "seat": 2}, {"card": "大", "seat": 1}]}
    ok(client.put(f"{API}/records/{game}/notes/6", json=note))
    live = LiveClass(client, kind="game", subject=game, seat=1)
    phone = live.come_in(new_client(), name="A")
    live.move("go", to=6)
    state = live.phone(phone)
    (frame,) = state["step"]["frames"]
    assert (frame["step"], open_hands(frame)) == (6, [1])
    assert "Look" in state["note"] and state["highlights"] == [{"card": "大", "seat": 1}]
    assert game not in json.dumps(state)
    assert phone.get(f"/records/{game}").status_code == 409


def test_a_note_that_asks_opens_its_question(client, game):
    ok(client.put(f"{API}/records/{game}/notes/{CLAIM}", json={"text": "Well?", "ask": True}))
    live = LiveClass(client, kind="game", subject=game, event=CLAIM - 1)
    shown = live.move("next")
    while shown["activity"]["place"] < CLAIM:
        shown = live.move("next")
    assert shown["question"]["stage"] == "open" and shown["seat"] == TABLES[CLAIM].actor


def test_asking_again_from_the_viewer_stays_in_the_same_activity(client, new_client, game):
    live = LiveClass(client, kind="game", subject=game, ask=True)
    live.come_in(new_client(), name="A")
    first = live.projector()["activity"]["id"]
    LiveClass(client, kind="game", subject=game, event=CLAIM, ask=True)
    shown = live.projector()
    assert (shown["activity"]["id"], shown["activity"]["place"]) == (first, CLAIM)
    assert shown["question"]["stage"] == "open"
    at_the_end = {"kind": "game", "subject": game, "event": 999, "ask": True}
    assert "Nobody has a choice" in client.post(f"{API}/live", json=at_the_end).text


def test_hands_can_be_counted_for_a_claim_in_the_viewer(client, game):
    choices = ok(client.get(f"{API}/records/{game}/choices?step={CLAIM}"))
    assert not choices["discards"] and len(choices["others"]) >= 2


def test_a_walk_is_paced_frame_by_frame(client):
    walk = {"kind": "walk", "record": "g", "start": 3, "end": 5}
    live = LiveClass(client, kind="lesson", subject=publish(client, walk, records={"g": FILE}))
    frames = [live.move(move)["step"]["frames"] for move in ("next", "next", "next", "back")]
    assert [[each["step"] for each in shown] for shown in frames] == [[3], [4], [5], [4]]


def test_a_play_step_is_played_at_each_phone(client, new_client):
    play = {"kind": "play", "record": "g", "event": len(RECORD.events) - 8, "goal": "finish"}
    live = LiveClass(client, kind="lesson", subject=publish(client, play, records={"g": FILE}))
    quick, slow = (live.come_in(new_client(), name=name) for name in "AB")
    live.move("next")
    tables = [ok(live.send(phone, None, to="table"))["id"] for phone in (quick, slow, slow)]
    assert tables[0] != tables[1] == tables[2]
    play_out(quick, tables[0])
    assert live.projector()["answered"] == 1
    assert [(row["right"], row["count"]) for row in live.move("next")["tally"]] == [
        (True, 1),
        (False, 0),
        (None, 1),
    ]
    assert live.move("next")["activity"]["phase"] == "over"
