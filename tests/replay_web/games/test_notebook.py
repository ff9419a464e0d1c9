"""The notebook's routes, and its game in each place that takes a record."""

import io
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from zipfile import ZipFile

import pytest
from sqlalchemy import func, select

from replay_web.games.library import store as library_store
from replay_web.games.notebook.models import Notebook
from replay_web.platform.clean_up import clean_up
from replay_web.platform.quota import StorageUse
from replay_web.platform.storage.database import new_session
from tests.jobs import work
from tests.noting import noted, taps_for, verdicts
from tests.replay_web.teach.classes.school import API, ok
from tests.reviewing import careless_game, upload

ACCOUNT = {"name": "记牌的", "password": "上大人可知礼孔乙己"}


def begin(client, **setup):
    made = ok(client.post(f"{API}/notebooks", json={"names": ["东", "南", "西"], **setup}))
    return f"{API}/notebooks/{made['id']}"


def page_of(path):
    return path.replace(API, "/records")


def send(client, path, *edits):
    keyed = [{"key": secrets.token_hex(6), "edit": edit} for edit in edits]
    return ok(client.post(f"{path}/edits", json={"edits": keyed}))


def cards(*faces):
    return [{"do": "card", "card": face} for face in faces]


def texts(state):
    return [line["text"] for line in state["lines"]]


def note_down(client, whole, **setup):
    path = begin(client, followed=[0], dealer=whole.events[0].dealer, **setup)
    batch = []
    for _, edit in taps_for(whole, (0,)):
        batch += [] if edit["do"] == "meld" else [edit]
        if edit["do"] == "meld" or len(batch) == 40:
            state, batch = send(client, path, *batch), []
        if edit["do"] == "meld" and (line := state["lines"][-1])["open"]:
            send(client, path, {"do": "change", "line": line | {"cards": edit["cards"]}})
    send(client, path, *batch)
    return path


def review(app, client, game):
    client.post(f"{API}/records/{game}/review")
    work(app)
    return verdicts(ok(client.get(f"{API}/records/{game}/review"))["review"], 0)


def scalar(app, statement):
    with new_session(app.extensions["database"]) as session:
        return session.scalar(statement)


@pytest.mark.both_databases
def test_a_noted_game_is_a_record_like_any_other(app, client, new_client):
    whole = careless_game()
    state = ok(client.post(f"{note_down(client, whole)}/game"))
    game = state["game_id"]
    assert state["saved"] and state["prompt"].endswith(f"wins with {whole.events[-1].hu} 胡")
    decisions = review(app, client, game)
    assert decisions and decisions == review(app, client, upload(client, whole))

    assert "Open its notebook" in client.get(f"/records/{game}").text
    for path in ("/records/{}/score.png", "/teach/print/records/{}/handout.pdf"):
        assert client.get(path.format(game)).status_code == 200
    events = ok(client.get(f"{API}/records/{game}"))["events"]
    discard = next(
        at for at, e in enumerate(events) if (e["type"], e.get("seat")) == ("discard", 0)
    )
    assert client.get(f"/learn/practice/game-{game}-{discard}").status_code == 200
    draft = ok(client.post(f"{API}/drafts", json={"game": game}))["id"]
    assert not any(ok(client.get(f"{API}/drafts/{draft}/faults")).values())
    friend = new_client()
    assert friend.get(f"/records/{game}").status_code == 404
    ok(client.patch(f"{API}/records/{game}", json={"shared": True}))
    shared = friend.get(f"/records/{game}")
    assert shared.status_code == 200 and "Open its notebook" not in shared.text


@pytest.mark.both_databases
def test_a_correction_keeps_the_games_address_title_and_notes_but_not_its_review(app, client):
    path = begin(client)
    send(client, path, *cards("上", "大", "人", "可"))
    game = ok(client.post(f"{path}/game"))["game_id"]
    record = f"{API}/records/{game}"
    ok(client.patch(record, json={"title": "周五"}))
    ok(client.put(f"{record}/notes/8", json={"text": "人"}))
    client.post(f"{record}/review")
    work(app)
    assert ok(client.get(f"{record}/review"))["stage"] == "done"

    lines = [{"kind": "discard", "seat": seat, "cards": ["孔"]} for seat in (1, 2, 0)]
    state = send(client, path, *({"do": "insert", "before": 2, "line": line} for line in lines))
    assert not state["saved"] and "Corrections not yet saved" in client.get("/records").text
    assert ok(client.post(f"{path}/game"))["game_id"] == game
    stored = ok(client.get(record))
    (note,) = stored["notes"]
    assert (stored["title"], note["event"], stored["events"][14]["card"]) == ("周五", 14, "人")
    assert ok(client.get(f"{record}/review"))["stage"] == "none"
    assert "Unfinished notebooks" not in client.get("/records").text


@pytest.mark.both_databases
def test_edits_that_are_sent_again_or_at_once_are_each_made_once(client, new_client):
    path = begin(client)
    edits = [{"key": str(n), "edit": edit} for n, edit in enumerate(cards("上", "上", "大"))]
    tabs = [new_client() for _ in edits]
    for tab in tabs:
        tab.set_cookie(*next((c.key, c.value) for c in client._cookies.values() if c.http_only))
    with ThreadPoolExecutor(3) as pool:
        answers = pool.map(
            lambda n: tabs[n].post(f"{path}/edits", json={"edits": edits[: n + 1]}), range(3)
        )
        assert [answer.status_code for answer in answers] == [200] * 3
    assert texts(send(client, path)) == ["东 discards 上", "南 discards 上", "西 discards 大"]


def own_seat(client, game):
    page = client.get(f"/records/{game}").text
    return json.loads(page.partition('id="game">')[2].partition("</")[0])["seat"]


def test_the_one_hand_in_sight_is_my_seat_until_i_choose_another(client):
    def saved_with(*followed, **setup):
        ok(client.put(f"{path}/setup", json={"followed": followed, **setup}))
        return own_seat(client, ok(client.post(f"{path}/game"))["game_id"])

    path = begin(client, followed=[0, 1, 2])
    send(client, path, *({"do": "hand", "seat": seat, "cards": ["上"]} for seat in range(3)))
    assert [saved_with(2), saved_with(1), saved_with(0, 1), saved_with()] == [2, 1, None, None]
    ok(client.put(f"{API}/records/{send(client, path)['game_id']}/seat", json={"seat": 2}))
    assert [saved_with(0), saved_with(1, rules={"seats": 2})] == [2, 1]


def test_the_time_of_play_can_be_set_and_corrected(client):
    def saved_time():
        game = ok(client.post(f"{path}/game"))["game_id"]
        return ok(client.get(f"{API}/records/{game}"))["played_at"]

    path = begin(client, played_at="2026-01-31T20:15:00+08:00")
    ok(client.put(f"{path}/setup", json={"names": ["北"]}))
    assert saved_time() == "2026-01-31T20:15:00+08:00"
    ok(client.put(f"{path}/setup", json={"played_at": "2026-01-30T12:00:00Z"}))
    assert saved_time() == "2026-01-30T12:00:00+00:00"
    assert client.put(f"{path}/setup", json={"played_at": "last night"}).status_code == 400


@pytest.mark.both_databases
def test_a_noted_game_from_a_file_is_corrected_in_a_notebook(client, new_client):
    data = noted(careless_game(), (0,)) | {"title": "周五", "played_at": "2026-01-31"}
    at, thrown = next((at, e) for at, e in enumerate(data["events"]) if e["type"] == "discard")
    right = thrown["seat"]
    thrown["seat"] = (right + 1) % 3
    game = ok(client.post(f"{API}/records", json=data))["id"]
    record = f"{API}/records/{game}"
    ok(client.patch(record, json={"shared": True}))
    assert new_client().post(f"{record}/notebook").status_code == 404
    (made,) = {ok(client.post(f"{record}/notebook"))["id"] for _ in range(2)}
    path = f"{API}/notebooks/{made}"
    state = send(client, path)
    assert state["saved"] and "Unfinished notebooks" not in client.get("/records").text
    wrong = next(line for line in state["lines"] if line["fault"])
    assert not send(client, path, {"do": "change", "line": wrong | {"seat": right}})["objection"]
    assert ok(client.post(f"{path}/game"))["game_id"] == game
    stored = ok(client.get(record))
    assert stored["events"][at]["seat"] == right
    assert all(stored[name] == data[name] for name in ("title", "played_at", "players"))


def test_undo_takes_back_taps_corrections_and_the_setup(client):
    path = begin(client)
    first = send(client, path, *cards("上", "大", "人"))
    send(client, path, {"do": "delete", "id": 1})
    two = ok(client.put(f"{path}/setup", json={"rules": {"seats": 2}, "dealer": 1}))
    assert [line["fault"] for line in two["lines"]] == [
        None,
        "This is the third player's, and only two play.",
    ]
    refused = client.post(f"{path}/game")
    assert (refused.status_code, refused.json["error"]["message"][:7]) == (422, "Line 2:")
    undone = send(client, path, {"do": "undo"}, {"do": "undo"})
    assert undone | {"version": 0} == first | {"version": 0}
    assert not send(client, path, *[{"do": "undo"}] * 4)["can_undo"]


def test_a_correction_of_a_line_that_has_gone_holds_up_no_tap(client):
    state = send(client, begin(client), {"do": "delete", "id": 9}, *cards("上"))
    assert texts(state) == ["东 discards 上"] and "no longer there" in state["refusals"][0]


def test_a_notebook_is_private_follows_its_owner_and_is_counted(app, client, new_client):
    ok(new_client().post(f"{API}/account", json=ACCOUNT))
    path, stranger = begin(client), new_client()
    send(client, path, *cards("上"))
    assert stranger.get(page_of(path)).status_code == 404
    assert stranger.post(f"{path}/edits", json={"edits": []}).status_code == 404
    ok(client.post(f"{API}/account/session", json=ACCOUNT))
    assert all(page_of(path) in client.get(page).text for page in ("/", "/records"))
    with ZipFile(io.BytesIO(client.get(f"{API}/account/export").data)) as export:
        row = json.loads(export.read("data/notebooks.jsonl"))
    assert row["content"]["jottings"]["lines"][0]["cards"] == ["上"]
    used = select(func.sum(StorageUse.size))
    assert scalar(app, used) == row["size"] > 0
    assert client.delete(path).status_code == 204
    assert scalar(app, used) == 0 and page_of(path) not in client.get("/records").text


def test_a_deleted_game_can_be_saved_again_and_its_notebook_goes_with_it(app, client, monkeypatch):
    path = begin(client)
    send(client, path, *cards("上"))
    game = ok(client.post(f"{path}/game"))["game_id"]
    client.delete(f"{API}/records/{game}")
    assert not send(client, path)["saved"]
    assert ok(client.post(f"{path}/game"))["game_id"] == game
    client.delete(f"{API}/records/{game}")
    monkeypatch.setattr(library_store, "KEEP_DELETED_FOR", timedelta(-1))
    clean_up(app)
    assert scalar(app, select(Notebook.id)) is None
    assert scalar(app, select(func.sum(StorageUse.size))) == 0


def test_a_pad_that_is_begun_for_a_noted_game_has_its_dealer(client):
    state = ok(client.post(f"{begin(client, dealer=2)}/game"))
    form = client.get(f"/calculator/pads?notebook={state['id']}").text
    assert 'name="first_dealer" value="2" checked' in form


def test_a_pad_of_four_seats_its_next_game_and_is_offered_the_result(client, new_client):
    sheet = {"players": ["北", "东", "南", "西"], "first_dealer": 2, "rules": {"preset": "common"}}
    pad = ok(client.post(f"{API}/pads", json=sheet))
    form = client.get(pad["notebook_by_dealer"][2]).text
    assert [f'value="{name}"' in form for name in sheet["players"]] == [False, True, True, True]
    path = begin(client, dealer=1, rules=sheet["rules"], pad=pad["id"])
    called = send(client, path, *cards("上"), {"do": "call", "kind": "fed_win"})["lines"][-1]
    send(client, path, {"do": "change", "line": called | {"seat": 0, "hu": 22}})
    state = ok(client.post(f"{path}/game"))
    link = f"/calculator/pads/{pad['id']}?notebook={state['id']}"
    assert link in client.get(page_of(path)).text
    entry = json.loads(client.get(link).text.partition('id="noted">')[2].partition("</")[0])
    game = {"record": state["game_id"], "hu": 22, "winner": 1, "fed_by": 2, "dealer": 2}
    assert entry == game | {"doubts": []}
    pad = ok(client.put(f"{API}/pads/{pad['id']}", json=pad | {"games": [game], "shared": True}))
    assert pad["open_records"] == [state["game_id"]]
    assert ok(new_client().get(f"{API}/pads/{pad['id']}"))["open_records"] == []
