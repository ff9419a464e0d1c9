"""The storage quota: what it counts, what it refuses, and what it never stands in the way of."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from recorder.game.records import write_record
from replay_web.app import create_app
from replay_web.platform.settings import Settings
from schemas import limits
from schemas.errors import UnreadableError
from tests.club import TEACHER, found_club
from tests.games import encoded, zipped
from tests.jobs import work
from tests.photographs import photograph, saved
from tests.replay_web.games.library.test_background_imports import send
from tests.replay_web.teach.classes.school import API, LESSON, ok, play_out
from tests.storage_totals import checked_total


def set_quota(app, size):
    app.extensions["database"].update_execution_options(storage_quota=size)


@pytest.fixture
def game(won_record):
    """Makes record files of one size."""
    return lambda number: json.loads(write_record(won_record)) | {"title": f"第{number}局"}


def is_refused(answer):
    return (answer.status_code, answer.json["error"]["code"]) == (413, "over_quota")


@pytest.mark.both_databases
def test_deleting_a_game_makes_room_at_once(app, client, new_client, game):
    first = f"{API}/records/{ok(client.post(f'{API}/records', json=game(1)))['id']}"
    size = checked_total(app)
    set_quota(app, 2 * size)
    ok(client.post(f"{API}/records", json=game(2)))
    assert is_refused(client.post(f"{API}/records", json=game(3)))
    assert client.post(f"{API}/records", json=game(2)).status_code == 200
    ok(new_client().post(f"{API}/records", json=game(3)))

    ok(client.delete(first))
    ok(client.patch(first, json={"deleted": True, "title": "第壹局"}))
    ok(client.post(f"{API}/records", json=game(3)))
    assert is_refused(client.post(f"{API}/records", json=game(1)))
    assert checked_total(app) == 3 * size
    # Undoing a deletion is never refused.
    ok(client.patch(first, json={"deleted": False}))
    assert checked_total(app) == 4 * size + 2


@pytest.mark.both_databases
def test_writes_at_once_cannot_pass_it_together(app, client, new_client, game):
    ok(client.post(f"{API}/records", json=game(0)))
    size = checked_total(app)
    set_quota(app, 3 * size)

    def store(number):
        tab = new_client()
        tab.set_cookie("huapai", client.get_cookie("huapai").value)
        return tab.post(f"{API}/records", json=game(number)).status_code

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(store, range(1, 7))) == [201] * 2 + [413] * 4
    assert checked_total(app) == 3 * size


@pytest.mark.both_databases
def test_someone_over_it_loses_nothing(app, new_client, game):
    club = found_club(app, new_client)
    teacher, paths, guest = club.teacher, club.paths, new_client()
    ok(guest.post(f"{API}/records", json=game(1)))
    total = checked_total(app)
    set_quota(app, 1)

    draft, photo = ok(teacher.get(paths["draft"])), saved(photograph(["六"], size=(640, 480))[0])
    longer = {
        "revision": draft["revision"],
        "lesson": draft["lesson"] | {"title": {"en": "x" * 199}},
    }
    for answer in (
        teacher.post(f"{API}/records", json=game(2)),
        teacher.put(f"{paths['record']}/notes/5", json={"text": "More."}),
        teacher.post(f"{API}/lessons", json=LESSON),
        teacher.post(f"{API}/drafts", json={}),
        teacher.put(paths["draft"], json=longer),
        teacher.post(f"{paths['draft']}/pictures", data=photo),
        teacher.post(f"{API}/decks", json=ok(teacher.get(paths["deck"]))),
        teacher.post(f"{paths['deck']}/photos", data=photo),
    ):
        assert is_refused(answer), answer.request.path
    assert checked_total(app) == total

    for path in (*paths.values(), f"{API}/account/export", "/account"):
        ok(teacher.get(path))
    ok(guest.post(f"{API}/account/session", json=TEACHER))
    assert checked_total(app) == total
    played = play_out(teacher, ok(teacher.post(f"{API}/tables", json={}))["id"])
    ok(teacher.get(f"{API}/records/{played}"))
    ok(teacher.put(f"{paths['record']}/notes/4", json={"text": "短"}))
    total = checked_total(app)
    for path in (
        f"{paths['deck']}/faces/花五",
        *(paths[kind] for kind in ("record", "draft", "deck")),
    ):
        ok(teacher.delete(path))
        assert total > (total := checked_total(app)), path


@pytest.mark.both_databases
def test_an_upload_stops_where_it_is_full(app, client, game):
    ok(client.post(f"{API}/records", json=game(0)))
    size = checked_total(app)
    set_quota(app, 3 * size)
    ok(send(client, {"a.zip": zipped({f"{n}.json": encoded(game(n)) for n in range(6)})}))
    work(app)
    report = client.get(f"{API}/imports")
    assert (report.json["running"], report.json["known"], report.json["added"]) == (False, 1, 2)
    assert "storage quota" in report.text
    assert checked_total(app) == 3 * size


def test_the_refusal_and_the_account_page_name_it(app, client, game):
    noted = game(1) | {"notes": [{"event": n, "text": "看" * 20_000} for n in range(16)]}
    set_quota(app, limits.MIB)
    assert "take 0 MB of your storage quota of 1 MB" in client.get("/account").text
    ok(client.post(f"{API}/records", json=noted))
    page = client.get("/account").text
    assert "take 0.9 MB of your storage quota of 1 MB" in page and "To make room" in page
    for lang, words in (("en", "quota of 1 MB. Delete"), ("zh", "1 MB 的存储配额")):
        refusal = client.post(f"{API}/records?lang={lang}", json=noted | {"title": "二"})
        assert words in refusal.json["error"]["message"]
    set_quota(app, None)
    ok(client.post(f"{API}/records", json=noted | {"title": "二"}))
    assert "1.8 MB" in client.get("/account").text


def test_the_host_sets_it_and_has_none(tmp_path, monkeypatch, game):
    for setting, quota in (("", limits.QUOTA_BYTES), ("0", None), ("500", 500 * limits.MIB)):
        monkeypatch.setenv("HUAPAI_QUOTA_MB", setting)
        assert Settings.from_environment(tmp_path).quota == quota
    for wrong in ("2 GB", "-1", "9" * 30):
        monkeypatch.setenv("HUAPAI_QUOTA_MB", wrong)
        with pytest.raises(UnreadableError, match="HUAPAI_QUOTA_MB"):
            Settings.from_environment(tmp_path)
    app = create_app(Settings(tmp_path, quota=1))
    client = app.test_client()
    assert is_refused(client.post(f"{API}/records", json=game(1)))
    with client.session_transaction() as cookie:
        cookie.update(user="host", epoch=0)
    ok(client.post(f"{API}/records", json=game(1)))
    app.extensions["database"].dispose()
