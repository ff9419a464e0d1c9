import io
import json
import re

import pytest
from PIL import Image

from replay_web.learn.trainer import pictures as drill_pictures
from replay_web.platform.storage.database import db
from replay_web.tools.decks.access import give_deck, take_back_deck
from replay_web.tools.decks.export import files_of
from tests.photographs import photograph, saved, unlikeness

EMPTY = {"format": "huapai-deck", "version": 1, "name": "<b>老街</b>", "faces": {}}
PHOTO = saved(photograph(["花五", "孔"], size=(640, 480))[0])


@pytest.fixture
def deck(client):
    """Its 上 is a photo of 花五, so that a test can tell whose picture it gets."""
    id_ = client.post("/api/v1/decks", json=EMPTY).json["id"]
    photo = client.post(f"/api/v1/decks/{id_}/photos", data=PHOTO).json
    cut = {"photo": photo["id"], "corners": photo["outlines"][0]}
    kept = client.put(f"/api/v1/decks/{id_}/faces/上", json=cut).json
    assert kept["faces"] == ["上"]
    return {"id": id_, "api": f"/api/v1/decks/{id_}", "photo": photo, "cut": cut} | kept


def cards_url(client):
    return re.search(r'data-cards="(.*?)"', client.get("/learn/cards").text)[1]


def picture(client, url):
    return Image.open(io.BytesIO(client.get(url).data))


def sees(client, face, width=160):
    shown = picture(client, f"{cards_url(client)}/{face}-{width}.webp")
    assert shown.size == (width, round(width * 3.9))
    return min(("上", "大", "花五"), key=lambda drawn: unlikeness(shown, drawn))


def choose(client, deck_id):
    return client.put("/api/v1/chosen-deck", json={"deck": deck_id}).status_code


def user_of(client):
    with client.session_transaction() as session:
        return session["user"]


@pytest.mark.both_databases
def test_a_chosen_deck_shows_and_falls_back_to_ours(client, deck):
    assert sees(client, "上") == "上"
    assert choose(client, deck["id"]) == 204
    assert [sees(client, "上"), sees(client, "上", 400), sees(client, "大")] == [
        "花五",
        "花五",
        "大",
    ]
    before = cards_url(client)
    assert client.delete(f"{deck['api']}/faces/上").json["faces"] == []
    assert sees(client, "上") == "上"
    assert cards_url(client) != before
    assert client.delete(deck["api"]).status_code == 204
    assert deck["id"] not in cards_url(client)


def test_a_drill_uses_the_chosen_deck(client, deck):
    choose(client, deck["id"])
    round_ = client.post("/api/v1/drills/duel/rounds", json={"cards": ["上", "花五"]}).json
    shown = picture(client, round_["question"]["pictures"][0]["url"])
    assert unlikeness(shown, "花五") < unlikeness(shown, "上")
    assert f"{deck['url']}/上-400.webp" in round_["html"]


def test_a_deck_chosen_during_a_question_is_not_taken_for_our_drawing(client, deck, monkeypatch):
    monkeypatch.setattr(drill_pictures, "kept_on_disk", lambda face, ending, make: make())
    choose(client, None)
    round_ = client.post("/api/v1/drills/duel/rounds", json={"cards": ["上", "花五"]}).json
    url = round_["question"]["pictures"][0]["url"]
    drawn = client.get(url).data
    choose(client, deck["id"])
    drill_pictures.cached_base_image.cache_clear()
    assert client.get(url).data == drawn


@pytest.mark.both_databases
def test_a_given_deck_can_be_used_but_not_changed(app, client, new_client, deck):
    pupil = new_client()
    pupil.post("/api/v1/drills/name/rounds")
    user = user_of(pupil)

    def as_the_teacher(act):
        with app.app_context():
            act(deck["id"], user)
            db().commit()

    as_the_teacher(give_deck)
    assert sees(pupil, "上") == "花五"
    assert "From your teacher" in pupil.get("/teach/decks").text
    assert_shut_out(pupil, deck)
    choose(pupil, None)
    as_the_teacher(give_deck)
    assert sees(pupil, "上") == "上"
    assert choose(pupil, deck["id"]) == 204
    as_the_teacher(take_back_deck)
    assert (sees(pupil, "上"), choose(pupil, deck["id"])) == ("上", 404)


def assert_shut_out(visitor, deck):
    api, page = deck["api"], f"/teach/decks/{deck['id']}"
    answers = [
        visitor.get(page),
        visitor.get(deck["photo"]["url"]),
        visitor.get(f"{page}/preview.webp", query_string={"cut": json.dumps(deck["cut"])}),
        visitor.patch(api, json={"name": "mine"}),
        visitor.post(f"{api}/photos", data=PHOTO),
        visitor.delete(f"{api}/photos/{deck['photo']['id']}"),
        visitor.put(f"{api}/faces/大", json=deck["cut"]),
        visitor.delete(f"{api}/faces/上"),
        visitor.delete(api),
    ]
    assert [answer.status_code for answer in answers] == [404] * len(answers)


def test_a_stranger_gets_nothing(new_client, deck):
    stranger = new_client()
    assert_shut_out(stranger, deck)
    assert stranger.get(deck["api"]).status_code == choose(stranger, deck["id"]) == 404
    assert stranger.get(f"{deck['url']}/上-160.webp").status_code == 404
    own = stranger.post("/api/v1/decks", json=EMPTY).json["id"]
    assert stranger.put(f"/api/v1/decks/{own}/faces/上", json=deck["cut"]).status_code == 404
    assert [each["id"] for each in stranger.get("/api/v1/decks").json["decks"]] == [own]


def test_a_deck_travels_as_a_file(app, client, new_client, deck):
    file, other = client.get(deck["api"]), new_client()
    choose(other, other.post("/api/v1/decks", data=file.data).json["id"])
    assert sees(other, "上") == "花五"
    for path in ("/", "/teach/decks"):
        assert "&lt;b&gt;老街" in other.get(path).text
    user = user_of(client)
    with app.app_context():
        assert list(files_of(db(), user)) == [(f"decks/{deck['id']}.json", file.text)]


def test_a_photo_is_kept_only_until_it_is_done_with(client, deck):
    assert deck["photo"]["id"] in client.get(f"/teach/decks/{deck['id']}").text
    newer = client.post(f"{deck['api']}/photos", data=PHOTO).json
    assert client.get(deck["photo"]["url"]).status_code == 404
    assert client.delete(f"{deck['api']}/photos/{newer['id']}").status_code == 204
    assert client.get(newer["url"]).status_code == 404


def test_refusals_are_plain_and_lose_nothing(client, deck):
    api, cut = deck["api"], deck["cut"]
    before = client.get(api).text
    refusals = [
        (client.post(f"{api}/photos", data=b"GIF89a"), 400, "not a JPEG"),
        (client.post(f"{api}/photos", data=bytes(41 << 20)), 413, "40 MB"),
        (client.put(f"{api}/faces/上", json=cut | {"corners": [[1, 1]] * 4}), 422, "four points"),
        (client.put(f"{api}/faces/上", json=cut | {"corners": [["nan", 1]] * 4}), 422, "outside"),
        (client.put(f"{api}/faces/上", json=cut | {"corners": [[1, 1]]}), 400, "corners"),
        (client.put(f"{api}/faces/花二", json=cut), 404, "nothing here"),
        (client.patch(api, json={"name": " "}), 400, "name"),
        (client.post("/api/v1/decks", data=PHOTO), 400, "not text"),
    ]
    for answer, status, words in refusals:
        assert answer.status_code == status
        assert words in answer.json["error"]["message"]
    assert client.get(api).text == before
    assert client.get(deck["photo"]["url"]).status_code == 200
