import io
import json
from zipfile import ZipFile

import pytest

from recorder.bots.self_play import play_game
from recorder.game.records import read_record, write_record
from replay_web.platform.storage.database import new_session
from replay_web.platform.storage.models import secret
from schemas import limits

pytestmark = pytest.mark.both_databases

ANN = {"name": "安 Ann", "password": "上大人可知礼 1"}


def store(client, seed=1):
    record = json.loads(write_record(play_game(["random"] * 3, seed)))
    return "/api/v1/records/" + client.post("/api/v1/records", json=record).json["id"]


def sign_in(client, **changes):
    return client.post("/api/v1/account/session", json=ANN | changes).status_code


@pytest.fixture
def ann(new_client):
    client = new_client()
    client.game = store(client)
    assert client.post("/api/v1/account", json=ANN).status_code == 201
    return client


@pytest.fixture
def owner_link(app):
    with new_session(app.extensions["database"]) as session, session.begin():
        return f"/owner/{secret(session, 'owner')}"


def test_an_account_keeps_the_guests_things_on_any_device(ann, client):
    assert client.get(ann.game).status_code == 404
    _, own = store(client), store(client, seed=2)
    assert sign_in(client, name=" 安\u3000ＡＮＮ ") == 200
    for device in (ann, client):
        assert [device.get(game).status_code for game in (ann.game, own)] == [200, 200]
    client.delete("/api/v1/account/session")
    assert client.get(own).status_code == 404


def test_one_account_never_takes_anothers_things(ann, client):
    own = store(client, seed=2)
    client.post("/api/v1/account", json=ANN | {"name": "other"})
    assert sign_in(client) == 200
    assert client.get(own).status_code == 404


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"name": "安 ANN"}, 409),
        ({"name": "new", "password": "short"}, 422),
        ({"name": " "}, 400),
        ({"name": "x" * 101}, 400),
    ],
)
def test_refused_accounts(ann, client, changes, status):
    assert client.post("/api/v1/account", json=ANN | changes).status_code == status
    assert "You are a guest" in client.get("/account").text


def test_guessing_is_limited_for_that_account_alone(ann, new_client):
    tries = [sign_in(new_client(), password="wrong") for _ in range(7)]
    assert tries == [403] * limits.WRONG_PASSWORDS_PER_MINUTE + [429] * 2
    assert sign_in(new_client()) == 429
    assert sign_in(new_client(), name="nobody") == 403


def test_a_new_password_signs_the_other_devices_out(ann, client):
    sign_in(client)
    change = {"password": "wrong", "new_password": "another one"}
    assert ann.put("/api/v1/account/password", json=change).status_code == 403
    assert ann.put("/api/v1/account/password", json=change | ANN).status_code == 204
    assert (ann.get(ann.game).status_code, client.get(ann.game).status_code) == (200, 404)
    assert (sign_in(client), sign_in(client, password="another one")) == (403, 200)


def test_the_host_resets_a_password(ann, client, huapai, database_url):
    env = {"HUAPAI_DATABASE_URL": database_url or ""}
    fresh = huapai("password", ANN["name"], env=env).stdout.strip()
    assert ann.get(ann.game).status_code == 404
    assert sign_in(client, password=fresh) == 200
    assert "no account named" in huapai("password", "nobody", env=env).stderr


def test_the_export_has_ones_own_data_and_no_secret(ann, client):
    store(client, seed=2)
    with ZipFile(io.BytesIO(ann.get("/api/v1/account/export").data)) as archive:
        (name,) = [name for name in archive.namelist() if name.startswith("records/")]
        assert read_record(archive.read(name)) == read_record(ann.get(ann.game).data)
        assert len(archive.read("data/games.jsonl").splitlines()) == 1
        assert set(json.loads(archive.read("data/users.jsonl"))) == {
            "id",
            "name",
            "login",
            "created_at",
        }


def test_deleting_needs_the_password_and_frees_the_name(ann, client):
    sign_in(client)
    assert ann.delete("/api/v1/account", json={}).status_code == 403
    assert ann.delete("/api/v1/account", json=ANN).status_code == 204
    assert client.get(ann.game).status_code == 404
    assert client.post("/api/v1/account", json=ANN).status_code == 201


def test_whoever_opens_the_owner_link_is_the_host(ann, new_client, owner_link):
    guest, later = new_client(), new_client()
    own = store(guest, seed=2)
    assert guest.get("/owner/错").status_code == 404
    for device in (guest, ann):
        assert device.get(owner_link).status_code == 302
    assert sign_in(later) == 200
    for device in (guest, ann, later):
        assert "Host of this server" in device.get("/account").text
        assert [device.get(game).status_code for game in (ann.game, own)] == [200, 200]
