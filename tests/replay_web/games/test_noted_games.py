"""A noted game in each place that takes a record."""

import json

import pytest

from recorder.game.records import record_from_json
from replay_web.games.viewer.timeline import timeline
from schemas.errors import IllegalError
from tests.games import add, encoded, game
from tests.jobs import work
from tests.noting import noted, noted_record
from tutorials.drafting.positions import steps_in_game
from tutorials.practice.puzzles import puzzle

WHOLE = record_from_json(game())
WINNER = WHOLE.events[-1].seat
WRITER = (WINNER + 1) % 3


def unchecked():
    data = noted(WHOLE, (WRITER,), groups=False)
    data["events"][-1]["counted"] = 25
    return data


def test_verify_says_that_it_is_not_complete(huapai, tmp_path):
    for name, data in {"a": game(), "b": noted(WHOLE), "c": unchecked()}.items():
        (tmp_path / f"{name}.json").write_bytes(encoded(data))
    done = huapai("verify", "--json", "a.json", "b.json", "c.json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["ok"], line.get("complete"), line.get("unchecked")) for line in lines] == [
        (True, None, None),
        (True, False, False),
        (True, False, True),
    ]


def test_the_library_keeps_it_whole_and_marks_a_win_on_trust(client):
    add(client, noted(WHOLE))
    assert "unchecked" not in client.get("/records?lang=en").text
    stored = client.get(f"/api/v1/records/{add(client, unchecked())}").json
    assert (stored["version"], stored["events"]) == (2, unchecked()["events"])
    assert "unchecked" in client.get("/records?lang=en").text


@pytest.mark.parametrize("data", [noted(WHOLE), unchecked(), noted(WHOLE, (0, 1, 2), passes=())])
@pytest.mark.parametrize("events", [None, 1, 20])
def test_its_pages_and_files_are_made(client, data, events):
    game_id = add(client, data | {"events": data["events"][:events]})
    for path in ("/records/{}", "/records/{}/score.png", "/teach/print/records/{}/handout.pdf"):
        assert client.get(path.format(game_id)).status_code == 200


def test_the_viewer_counts_and_shows_only_what_was_noted():
    line = timeline(record_from_json(unchecked()))
    for step in line["steps"]:
        for seat, (_, open_look) in enumerate(step["seats"]):
            shown = line["seats"][open_look]
            assert (shown["hu"] is None) == shown["unknown"] == (seat != WRITER)
            if seat != WRITER and not step["over"]:
                assert shown["piles"] is None
    assert '"?"' not in json.dumps(line, default=str)
    assert "Unchecked" in str(line["win_remark"])
    assert "counted 25" in str(line["win_remark"])
    laid_down = timeline(noted_record(WHOLE))
    assert laid_down["seats"][laid_down["steps"][-1]["seats"][WINNER][0]]["hu"] == 23


def test_playing_on_is_refused_with_the_reason(client):
    parent = {"record": add(client, unchecked()), "event": 5}
    table = {"seats": ["human", "greedy", "greedy"], "parent": parent}
    answer = client.post("/api/v1/tables?lang=en", json=table)
    assert answer.status_code == 422
    assert "noted game" in answer.json["error"]["message"]


def test_only_a_known_hand_makes_a_puzzle_or_a_question():
    record = record_from_json(unchecked())
    discards = [(at, e.seat) for at, e in enumerate(record.events) if e.type == "discard"]
    for at, seat in discards[:3]:
        kinds = [step.kind for step in steps_in_game(record, "game", at - 1, seat)]
        if seat == WRITER:
            assert (puzzle(record, at).present()["view"].seat, kinds) == (seat, ["move", "walk"])
        else:
            assert kinds == ["walk"]
            with pytest.raises(IllegalError, match="were noted"):
                puzzle(record, at).present()
    ending = steps_in_game(record, "game", len(record.events) - 1, WRITER)
    assert [step.kind for step in ending] == ["walk"]


@pytest.mark.parametrize("seats", [(WRITER,), ()])
def test_its_review_trends_and_lesson_leave_out_the_unknown_seats(app, client, seats):
    game_id = add(client, noted(WHOLE, seats, passes=(), groups=False))
    client.put(f"/api/v1/records/{game_id}/seat", json={"seat": WINNER})
    client.post(f"/api/v1/records/{game_id}/review")
    work(app)
    review = client.get(f"/api/v1/records/{game_id}/review?lang=en").json["review"]
    assert [seat["seat"] for seat in review["seats"]] == list(seats)
    assert {step[WINNER] for step in review["steps"]} == {None}
    assert "Not reviewed" in review["notes"][0]
    for decision in review["seats"][0]["decisions"][:4] if seats else ():
        path = f"/api/v1/records/{game_id}/review/{decision['event']}/0"
        assert client.get(f"{path}?seat={WRITER}").json["grade"] == "best"
        assert client.get(f"{path}?seat={WINNER}").status_code == 404
    assert client.get("/records/trends").status_code == 200
    draft = client.post("/api/v1/drafts", json={"game": game_id}).json["id"]
    faults = client.get(f"/api/v1/drafts/{draft}/faults").json
    assert not any(faults.values()), faults
    assert client.get(f"/api/v1/drafts/{draft}/file").json["version"] == 2


def test_the_review_command_says_why_a_seat_is_left_out(huapai, tmp_path):
    (tmp_path / "a.json").write_bytes(encoded(noted(WHOLE)))
    done = huapai("review", "--lang", "en", "--seat", 0, "a.json")
    assert (done.returncode, "Not reviewed" in done.stderr) == (1, True)
