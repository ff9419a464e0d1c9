"""Players at a table, a clock that the test moves, and deals made to order."""

from datetime import UTC, datetime, timedelta

import pytest

from replay_web.games.table import access, deadlines, downtime, live_game, new_tables
from tests.replay_web.games.table.players import Player


class Clock:
    def __init__(self):
        self.moment = datetime(2026, 1, 31, 20, tzinfo=UTC)

    def __call__(self):
        return self.moment

    def wait(self, seconds):
        self.moment += timedelta(seconds=seconds)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in (access, deadlines, downtime, live_game, new_tables):
        monkeypatch.setattr(module, "now", clock)
    return clock


@pytest.fixture
def open_table(new_client, monkeypatch):
    """Opens a table, with the given deal if any, and returns the player who opened it."""

    def open_(deal=None, client=None, **options):
        client = client or new_client()
        with monkeypatch.context() as patch:
            if deal:
                patch.setattr(new_tables, "_deal", lambda *_, **__: deal)
                patch.setattr(new_tables, "_first_of_four_dealers", lambda seed: 0)
            opened = client.post("/api/v1/tables", json=options)
        assert opened.status_code == 201, opened.json
        return Player(client, opened.json["id"], opened.json["code"])

    return open_


@pytest.fixture
def join(new_client):
    def join_(host, **body):
        guest = Player(new_client(), host.id, host.code)
        joined = guest.post("join", code=host.code, **body)
        assert joined.status_code == 200, joined.json
        return guest

    return join_


@pytest.fixture
def friends(open_table, join, clock):
    """Seats people, and takes them past 请统 unless told not to. A 歇家 is listed last."""

    def seat(deal=None, qing_tong=False, people=3, **options):
        host = open_table(deal, seats=["human"] * people, **options)
        players = [host, *(join(host) for _ in range(people - 1))]
        players.sort(key=lambda player: player.look()["player"])
        while not qing_tong and (seen := host.look())["phase"] == "qing_tong":
            players[seen["turn"]].do(type="pass")
        return players

    return seat
