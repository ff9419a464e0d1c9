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
    """Seats three people, and takes them past 请统 unless told not to."""

    def seat(deal=None, qing_tong=False, **options):
        host = open_table(deal, seats=["human"] * 3, **options)
        players = [host, join(host), join(host)]
        while not qing_tong and (seen := host.look())["phase"] == "qing_tong":
            players[seen["turn"]].do(type="pass")
        return players

    return seat
