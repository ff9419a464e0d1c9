import bz2

import pytest
from sqlalchemy import delete, select, update

from recorder.bots.self_play import play_game
from recorder.review import VERSION, review_game
from replay_web.games.library.models import Game
from replay_web.games.review import job
from replay_web.games.review.models import Review
from replay_web.platform.jobs import queue
from replay_web.platform.jobs.models import Job
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import new_session
from schemas.rules import choose_rules
from tests.jobs import work
from tests.reviewing import careless_game, upload


@pytest.fixture
def session(app):
    with new_session(app.extensions["database"]) as session:
        yield session


def change(session, model, **values):
    session.execute(update(model).values(values))
    session.commit()


@pytest.mark.both_databases
def test_a_review_is_asked_for_made_once_and_read_in_either_language(app, client):
    path = f"/api/v1/records/{upload(client)}/review"
    assert client.get(path).json == {"stage": "none", "progress": 0, "review": None}
    assert [client.post(path).json["stage"] for _ in range(2)] == ["waiting"] * 2
    assert work(app) == 1
    answer = client.post(path).json
    assert (answer["stage"], answer["review"]["version"], work(app)) == ("done", VERSION, 0)
    seat = answer["review"]["seats"][0]
    worst = next(each for each in seat["decisions"] if each["event"] == seat["mistakes"][0])
    played = client.get(f"{path}/{worst['event']}/{worst['played']}").json
    assert played["grade"] == worst["grade"] and played["reason"] in worst["reason"]
    assert (
        played["objection"] and client.get(f"{path}/{worst['event']}/0").json["objection"] is None
    )
    assert client.get(f"{path}/{worst['event']}/0?lang=zh").json["reason"].endswith("。")
    for beyond in ("0/0", f"{worst['event']}/99", f"{10**30}/0"):
        assert client.get(f"{path}/{beyond}").status_code == 404


def test_a_review_is_stored_whole_in_about_ten_kilobytes(app, client, session, won_record):
    client.post(f"/api/v1/records/{upload(client, won_record)}/review")
    work(app)
    packed = session.scalars(select(Review.packed)).one()
    assert bz2.decompress(packed).decode() == review_game(won_record).model_dump_json()
    assert len(packed) < 11_000


@pytest.mark.both_databases
def test_a_game_that_is_removed_during_its_review_leaves_nothing(app, client, session, monkeypatch):
    def remove_and_review(record, **_):
        session.execute(delete(Game))
        session.commit()
        return review_game(record, seats=[0])

    client.post(f"/api/v1/records/{upload(client)}/review")
    monkeypatch.setattr(job, "review_game", remove_and_review)
    assert work(app) == 1
    assert [session.scalar(select(model)) for model in (Job, Review)] == [None, None]


def test_a_review_is_as_private_as_its_game(app, client, new_client, session):
    game = f"/api/v1/records/{upload(client)}"
    client.post(f"{game}/review")
    work(app)
    stranger = new_client()

    def statuses():
        reads = [stranger.get(f"{game}/review"), stranger.get(f"{game}/review/1/0")]
        writes = [stranger.post(f"{game}/review"), stranger.put(f"{game}/seat", json={"seat": 0})]
        return [answer.status_code for answer in reads + writes]

    assert statuses() == [404] * 4
    change(session, Game, shared=True)
    assert statuses() == [200, 200, 200, 404]


def test_another_versions_review_is_made_again(app, client, session):
    path = f"/api/v1/records/{upload(client)}/review"
    client.post(path)
    work(app)
    change(session, Review, version="0", packed=b"not of this version")
    assert client.get(path).json["stage"] == "none"
    assert client.post(path).json["stage"] == "waiting"
    assert (work(app), client.get(path).json["stage"]) == (1, "done")


@pytest.mark.both_databases
def test_a_dead_workers_review_is_taken_over_and_it_can_write_no_more(app, client, session):
    path = f"/api/v1/records/{upload(client)}/review"
    client.post(path)
    claim = queue.take(session, "review", "the dead")
    queue.renew(session, claim, progress=0.5)
    session.commit()
    assert (work(app), client.get(path).json["progress"]) == (0, 0.5)
    change(session, Job, touched_at=now() - 2 * queue.LEASE)
    assert work(app) == 1
    with pytest.raises(queue.LeaseLostError):
        queue.fail(session, claim)
    session.commit()
    assert client.get(path).json["stage"] == "done"


def test_a_review_that_kills_its_workers_is_given_up(app, client, session):
    path = f"/api/v1/records/{upload(client)}/review"
    client.post(path)
    long_ago = now() - 2 * queue.LEASE
    change(session, Job, stage="running", attempts=queue.MOST_ATTEMPTS, touched_at=long_ago)
    assert (work(app), client.get(path).json["stage"]) == (1, "failed")
    assert client.post(path).json["stage"] == "waiting"


def test_a_fault_in_one_review_does_not_stop_the_worker(app, client, monkeypatch, caplog):
    path = f"/api/v1/records/{upload(client)}/review"
    client.post(path)
    monkeypatch.setattr(job, "review_game", lambda *_, **__: 1 / 0)
    assert (work(app), client.get(path).json["stage"]) == (1, "failed")
    assert "ZeroDivisionError" in caplog.text


def test_a_watched_review_goes_before_those_asked_for_in_bulk(client, session, won_record):
    upload(client, seat=0)
    watched = upload(client, won_record, seat=0)
    client.post("/api/v1/trends/reviews")
    client.post(f"/api/v1/records/{watched}/review")
    assert queue.take(session, "review", "anyone").subject == watched


@pytest.mark.both_databases
def test_trends_add_up_the_games_that_a_user_sat_in(app, client, new_client, won_record):
    assert "No games of yours yet" in client.get("/records/trends").text
    win = won_record.events[-1]
    lost = upload(client, seat=0)
    upload(client, won_record, seat=win.seat)
    upload(client, won_record.model_copy(update={"events": won_record.events[:5]}), seat=0)
    trends = client.get("/api/v1/trends").json
    figures = [trends[name] for name in ("games", "wins", "mean_hu", "mean_points", "accuracy")]
    assert figures == [2, 1, win.hu, win.points / 2, None]
    assert client.post("/api/v1/trends/reviews").json["pending"] == work(app) == 2
    trends = client.get("/api/v1/trends").json
    seats = [
        client.get(f"/api/v1/records/{game['id']}/review").json["review"]["seats"][game["seat"]]
        for game in trends["latest"]
    ]
    assert trends["accuracy"] == pytest.approx(sum(s["accuracy"] for s in seats) / 2, abs=0.01)
    assert sum(h["count"] for h in trends["habits"]) == sum(len(s["mistakes"]) for s in seats) > 0
    assert new_client().get("/api/v1/trends").json["games"] == 0
    client.put(f"/api/v1/records/{lost}/seat", json={"seat": None})
    assert client.get("/api/v1/trends").json["games"] == 1


def test_two_seats_with_large_points_and_paying_weigh_like_any_game(app, client):
    rules = choose_rules({"preset": "five_jing", "seats": 2})
    record = play_game(["random", "greedy"], 1, rules)
    record = record.model_copy(update={"match": {"paying": {"losers_pay": True}}})
    game, win = upload(client, record, seat=0), record.events[-1]
    path = f"/api/v1/records/{game}"
    client.post(f"{path}/review")
    work(app)
    review = client.get(f"{path}/review").json["review"]
    assert (len(review["seats"]), review["losers_pay"], review["unit"]) == (2, True, 24.67)
    mistakes = [each for each in review["seats"][0]["decisions"] if each["kind"]]
    for each in mistakes:
        verdict = client.get(f"{path}/review/{each['event']}/{each['played']}").json
        assert verdict["grade"] == each["grade"] and verdict["reason"] in each["reason"]
    lost = sum(habit["loss"] for habit in client.get("/api/v1/trends").json["habits"])
    assert 0 < lost == pytest.approx(sum(each["loss"] for each in mistakes) / 24.67, abs=0.05)
    refused = client.put(f"{path}/seat", json={"seat": 2})
    assert refused.status_code == 422 and "no seat 2" in refused.json["error"]["message"]
    client.put(f"{path}/seat", json={"seat": win.seat})
    trends = client.get("/api/v1/trends").json
    assert (trends["mean_points"], trends["ladder_points"]) == (win.hu, 1 + (win.hu - 17) // 5)


@pytest.mark.parametrize("body", [{}, {"seat": 3}, {"seat": "0"}, {"seat": True}, []])
def test_a_wrong_seat_is_refused(client, body):
    answer = client.put(f"/api/v1/records/{upload(client)}/seat", json=body)
    assert (answer.status_code, answer.json["error"]["code"]) == (400, "unreadable")


def test_a_deal_alone_has_a_review_with_no_accuracy(app, client):
    record = careless_game()
    deal = upload(client, record.model_copy(update={"events": record.events[:1]}))
    client.post(f"/api/v1/records/{deal}/review")
    work(app)
    review = client.get(f"/api/v1/records/{deal}/review").json["review"]
    assert [seat["accuracy"] for seat in review["seats"]] == [None] * 3
