import pytest

from recorder.game.records import read_record
from recorder.game.replay import verify
from recorder.game.variations import variation_record
from schemas import limits
from tests.games import add, branch, broken, game


def path_of(client, data):
    return f"/api/v1/records/{add(client, data)}"


@pytest.mark.both_databases
def test_a_note_travels_in_the_file(client):
    path = path_of(client, game())
    note = {"text": "**好**<script>", "highlights": [{"card": "八", "seat": 0}], "ask": True}
    (shown,) = client.put(f"{path}/notes/9", json=note).json["notes"]
    assert shown["html"] == "<p><strong>好</strong>&lt;script&gt;</p>\n"
    assert client.get(path).json["notes"] == [{"event": 9} | note]
    assert client.put(f"{path}/notes/9", json={"text": " "}).json["notes"] == []
    assert client.get(path).json == game()


def test_several_notes_on_an_event_are_edited_as_one_and_keep_their_own_fields(client):
    notes = [{"event": 4, "text": "a"}, {"event": 4, "text": "b", "by": "x"}]
    path = path_of(client, game(notes=notes))
    stale = client.put(f"{path}/notes/4", json={"text": "c", "was": "a"})
    assert stale.status_code == 409 and stale.json["error"]["message"].endswith("a\n\nb")
    client.put(f"{path}/notes/4", json={"text": "c", "was": "a\n\nb"})
    assert client.get(path).json["notes"] == [notes[0] | {"text": "c"}, notes[1] | {"text": ""}]


@pytest.mark.both_databases
def test_a_branch_becomes_a_variation_with_its_own_notes(client):
    game_id = add(client, game())
    path, other = f"/api/v1/records/{game_id}", branch(game_id)
    asked = {"branch": add(client, other | {"notes": [{"event": 5, "text": "came along"}]})}
    for _ in range(2):
        assert client.post(f"{path}/variations", json=asked).json["variation"] == "3.0"
    client.patch(f"{path}/variations/3.0", json={"title": "另一手"})
    client.put(f"{path}/notes/4?variation=3.0", json={"text": "only here"})
    client.put(f"{path}/notes/3", json={"text": ""})

    record = read_record(client.get(path).data)
    ((variation,),) = [note.variations for note in record.notes]
    line = variation_record(record, record.notes[0], variation)
    assert verify(line) is None and line.model_dump(mode="json")["events"] == other["events"]
    assert (line.title, [note.text for note in line.notes]) == (
        "另一手",
        ["only here", "came along"],
    )
    assert "only here" in client.get(f"/records/{game_id}?variation=3.0").text
    assert "only here" not in client.get(f"/records/{game_id}").text

    assert client.delete(f"{path}/variations/3.0").status_code == 204
    assert client.get(path).json == game()
    assert client.get(f"/records/{game_id}?variation=3.0").status_code == 404


def test_wrong_notes_and_branches_change_nothing(client, new_client):
    path = path_of(client, game())
    for where, body, status in (
        ("notes/39", {"text": "past the end"}, 404),
        ("notes/1?variation=x", {"text": "x"}, 404),
        ("notes/1", {"text": "x" * 20_001}, 400),
        ("notes/1", {"highlights": [{"card": "東"}]}, 400),
    ):
        assert client.put(f"{path}/{where}", json=body).status_code == status
    for other, status in (
        (add(client, game(2)), 422),
        (add(client, game(title="the same play")), 422),
        (add(client, broken()), 422),
        (add(new_client(), branch()), 404),
    ):
        assert client.post(f"{path}/variations", json={"branch": other}).status_code == status
    assert client.get(path).json == game()
    assert client.put(f"{path_of(client, broken())}/notes/1", json={"text": "x"}).status_code == 422


def test_only_the_owner_annotates_or_sees_their_branches(client, new_client):
    game_id, other = add(client, game()), new_client()
    path, private = f"/api/v1/records/{game_id}", add(client, branch(game_id))
    client.patch(path, json={"shared": True})
    client.post(f"{path}/variations", json={"branch": private})
    theirs = add(other, branch(game_id))
    answers = (
        other.put(f"{path}/notes/1", json={"text": "x"}),
        other.post(f"{path}/variations", json={"branch": theirs}),
        other.patch(f"{path}/variations/3.0", json={"title": "x"}),
        other.delete(f"{path}/variations/3.0"),
    )
    assert [answer.status_code for answer in answers] == [404] * 4
    assert private not in other.get(f"/records/{game_id}").text
    own_page = client.get(f"/records/{game_id}").text
    assert private in own_page and theirs not in own_page


def test_notes_and_variations_that_a_file_gets_wrong_still_open(client):
    wrong = {"events": [{"type": "exhausted"}]}
    notes = [{"event": 2, "text": "", "variations": [wrong]}, {"event": 999, "text": "late"}]
    game_id = add(client, game(notes=notes, parent={"record": 5, "event": "x"}))
    assert "late" in client.get(f"/records/{game_id}").text
    assert "Event 3" in client.get(f"/records/{game_id}?variation=2.0").text


def test_notes_too_long_to_render_are_shown_as_plain_text(client):
    text = "**好**<b>" + "好" * (limits.NOTE_CHARACTERS - 10)
    path = path_of(client, game(notes=[{"event": n, "text": text} for n in range(20)]))
    first, *_, last = client.put(f"{path}/notes/21", json={}).json["notes"]
    assert first["html"].startswith("<p><strong>好</strong>&lt;b&gt;")
    assert last["html"].startswith("<p>**好**&lt;b&gt;")


def test_a_note_that_would_make_the_record_unreadable_is_refused(client):
    text = "," * limits.NOTE_CHARACTERS
    most = limits.JSON_VALUES // len(text) - 1
    path = path_of(client, game(notes=[{"event": n, "text": text} for n in range(most)]))
    assert client.put(f"{path}/notes/{most}", json={"text": text}).status_code == 413
    assert len(client.get(path).json["notes"]) == most
