"""Games with plain mistakes in them, stored and reviewed."""

from functools import cache

from recorder.bots.self_play import play_game
from recorder.game.records import write_record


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
