"""Games with plain mistakes in them, stored and reviewed."""

from functools import cache

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from replay_web.games.review.worker import review_next


@cache
def careless_game():
    """A short game that seat 0 plays at random, and that is won."""
    games = (play_game(["random", "greedy", "greedy"], seed) for seed in range(100))
    return next(g for g in games if g.events[-1].type == "win" and 30 < len(g.events) < 45)


def upload(client, record=None, seat=None):
    text = write_record(record or careless_game())
    game = client.post("/api/v1/records", data=text, content_type="application/json").json["id"]
    if seat is not None:
        assert client.put(f"/api/v1/records/{game}/seat", json={"seat": seat}).status_code == 200
    return game


def work(app):
    """Do here what the worker process does. Returns how many reviews were made."""
    return sum(iter(lambda: review_next(app.extensions["database"]), False))


def keep_worker_asleep(monkeypatch):
    """For tests that call `work` themselves, and so know when a review is made."""
    for module in ("store", "trends_routes"):
        monkeypatch.setattr(f"replay_web.games.review.{module}.wake_worker", lambda: None)
