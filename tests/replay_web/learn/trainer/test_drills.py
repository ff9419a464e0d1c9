import json
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from replay_web.learn.trainer.models import DrillRound
from replay_web.learn.trainer.reports import confusions
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from schemas.cards import FACES, PINYIN
from tests.drill_answers import open_question, option
from tests.tutorials.grading.samples import lesson_file
from tutorials.trainer.drills import DRILLS


def start(client, drill, **body):
    return client.post(f"/api/v1/drills/{drill}/rounds", json=body).json


def send(client, round_, choice, ms=3000):
    body = {"number": round_["asked"], "option": choice, "ms": ms}
    return client.post(f"/api/v1/rounds/{round_['id']}/answers", json=body)


def answer(client, round_, right=True):
    return send(client, round_, option(open_question(client.application), right)).json


def pictures(question):
    return question.get("pictures") or [each["picture"] for each in question["options"]]


def user_of(client):
    with client.session_transaction() as session:
        return session["user"]


@pytest.mark.parametrize("drill", [*DRILLS, "due"])
@pytest.mark.parametrize("lang", ["zh", "en"])
def test_nothing_that_is_sent_with_a_picture_names_it(app, client, drill, lang):
    client.set_cookie("lang", lang)
    assert client.get(f"/learn/drills/{drill}").status_code == 200
    round_, headers = start(client, drill), set()
    for _ in range(4):
        secret, question = open_question(app), round_["question"]
        for hidden, shown in zip(secret.pictures, pictures(question), strict=True):
            text = json.dumps([shown, question["prompt"]], ensure_ascii=False)
            assert hidden.face not in shown["url"] + shown["description"]
            assert PINYIN[hidden.face] not in text
        picture = client.get(pictures(question)[0]["url"])
        assert picture.mimetype == "image/jpeg"
        assert picture.data.startswith(b"\xff\xd8")
        assert "Content-Length" not in picture.headers
        headers.add(str(picture.headers))
        assert set(question) <= {"prompt", "name", "pictures", "at", "options"}
        assert len({tuple(each) for each in question["options"]}) == 1
        for named in filter(None, [question["name"], *question["options"]]):
            assert "face" not in named or (named["pinyin"] and named["meaning"])
        round_ = answer(client, round_)["round"]
    assert len(headers) == 1


@pytest.mark.both_databases
def test_a_round_is_scored_scheduled_and_reported(app, client):
    round_ = start(client, "name")
    missed = open_question(app)
    taken_for = missed.options[option(missed, right=False)]
    verdict = answer(client, round_, right=False)
    assert (verdict["right"], verdict["option"]) == (False, option(missed))
    assert verdict["message"].startswith(f"This is {missed.face} ")
    assert verdict["html"].count('class="marked"') == verdict["html"].count('"features"') == 2
    assert client.get(f"/api/v1/rounds/{round_['id']}").json == verdict["round"]
    while not verdict["round"]["over"]:
        verdict = answer(client, verdict["round"])
    assert "11 of 12 right" in verdict["round"]["html"]
    assert send(client, verdict["round"], 0).status_code == 409

    cards = client.get("/api/v1/drills").json["cards"]
    assert [card["face"] for card in cards if card["level"] != "new"] == list("上大人可知礼")
    assert "Your best: 11 right" in client.get("/learn/drills").text
    assert "of 28 cards known" in client.get("/").text
    assert "of 28 cards known" in client.get("/learn").text
    user = user_of(client)
    with app.app_context():
        (done,) = db().scalars(select(DrillRound).filter_by(user_id=user))
        assert (done.finished, done.asked, done.right, len(done.answers)) == (True, 12, 11, 12)
        assert confusions(user, done.created_at) == [(missed.face, taken_for)]
        assert confusions(user, now()) == []
    start(client, "duel")
    assert set(open_question(app).options) == {missed.face, taken_for}


@pytest.mark.both_databases
def test_an_answer_counts_once(client):
    round_ = start(client, "tip")
    assert [send(client, round_, 0).status_code for _ in range(2)] == [200, 409]
    assert client.get(f"/api/v1/rounds/{round_['id']}").json["asked"] == 1


def test_a_sprint_ends_by_the_servers_clock(app, client):
    round_ = answer(client, start(client, "sprint"))["round"]
    assert 0 < round_["ms_left"] <= 60_000
    with app.app_context():
        db().execute(update(DrillRound).values(ends_at=now() - timedelta(seconds=5)))
        db().commit()
    assert send(client, round_, 0).status_code == 409
    assert "1 of 1 right" in client.get(f"/api/v1/rounds/{round_['id']}").json["html"]


def test_a_round_is_its_learners_alone(client, new_client):
    round_, stranger = start(client, "name"), new_client()
    assert stranger.get(f"/api/v1/rounds/{round_['id']}").status_code == 404
    assert stranger.get(pictures(round_["question"])[0]["url"]).status_code == 404
    assert send(stranger, round_, 0).status_code == 404
    assert round_["id"] in client.get("/learn/drills/name").text
    assert round_["id"] not in stranger.get("/learn/drills/name").text


def test_bad_requests_are_refused_and_change_nothing(client):
    round_ = start(client, "name")
    cases = {(4, 1): 422, (10**30, 1): 422, (-1, 1): 400, ("孔", 1): 400, (0, None): 400}
    assert {case: send(client, round_, *case).status_code for case in cases} == cases
    assert send(client, round_, 0, ms=10**30).status_code == 200
    assert "two different" in start(client, "duel", cards=["六", "六"])["error"]["message"]
    assert "28 cards" in start(client, "duel", cards=["六", "x"])["error"]["message"]
    assert start(client, "chess")["error"]["code"] == "not_found"
    for path in ("drills/chess", "drills/duel?cards=六", "drills/duel?cards=六,六", "cards/花二"):
        assert client.get(f"/learn/{path}").status_code == 404


@pytest.mark.parametrize("offset", ["480", "-720", "99999999999999", "x"])
def test_a_missed_card_is_due_in_any_zone(app, client, offset, monkeypatch):
    moment = now().replace(hour=1, minute=10)
    monkeypatch.setattr("replay_web.learn.trainer.card_memory.now", lambda: moment)
    client.set_cookie("utc_offset", offset)
    answer(client, start(client, "tip"), right=False)
    assert "Go over 1 card due today" in client.get("/learn/drills").text


def test_every_face_has_its_page(client):
    gallery = client.get("/learn/cards").text
    for face in FACES:
        assert f'href="/learn/cards/{face}"' in gallery
        page = client.get(f"/learn/cards/{face}").text
        assert PINYIN[face] in page
        assert 'class="compare"' in page
    # 化三千, 乙二三, 二三四 and 三四五.
    assert client.get("/learn/cards/花三").text.count('href="/learn/cards/花三"') == 4


@pytest.mark.both_databases
def test_a_card_mistaken_in_a_lesson_comes_back_in_the_duel(app, client):
    step = {"id": "six", "kind": "name_card", "card": "六", "options": ["上"]}
    lesson = client.post("/api/v1/lessons", json=lesson_file(step)).json["id"]
    client.post(f"/api/v1/lessons/{lesson}/steps/six/answer", json={"answer": "上"})
    start(client, "duel")
    assert set(open_question(app).options) == {"六", "上"}
