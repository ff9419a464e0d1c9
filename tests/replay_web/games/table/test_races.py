"""Requests that arrive together, forced to read the table before any of them writes it."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, local

import pytest

from replay_web.games.table.live_game import LiveGame
from tests.replay_web.games.table.players import Player, deal_with, leave_together

pytestmark = pytest.mark.both_databases


@pytest.fixture
def together(monkeypatch):
    def run(*requests):
        barrier, thread, save = Barrier(len(requests)), local(), LiveGame.save

        def save_after_all_have_read(game):
            if not hasattr(thread, "waited"):
                thread.waited = barrier.wait(timeout=60)
            save(game)

        with monkeypatch.context() as patch, ThreadPoolExecutor(len(requests)) as pool:
            patch.setattr(LiveGame, "save", save_after_all_have_read)
            return list(pool.map(lambda request: request(), requests))

    return run


def test_two_tabs_make_one_move(open_table, together):
    player = open_table(deal_with("上 孔"))
    seen = player.play_until(lambda seen: seen["phase"] == "turn")

    def discard(card):
        action = {"type": "discard", "card": card}
        return lambda: player.post("actions", version=seen["version"], action=action)

    cards = ["上", "上", "孔"]
    statuses = [answer.status_code for answer in together(*map(discard, cards))]
    assert sorted(statuses) == [200, 409, 409]
    history = player.look()["history"]
    own = [step["cards"] for step in history if (step["type"], step["seat"]) == ("discard", 0)]
    assert own == [[cards[statuses.index(200)]]]
    player.play_out()


def test_two_seats_racing_for_a_discard_make_one_claim(friends, clock, together):
    players = friends(deal_with("孔", "孔 孔", "孔 孔"))
    version = players[0].do(type="discard", card="孔")["version"]
    clock.wait(3)
    players[0].look()
    dui = {"type": "dui", "cards": ["孔"] * 3}
    together(*(lambda p=p: p.post("actions", version=version, action=dui) for p in players[1:]))
    events = leave_together(players).events
    assert [(event.type, event.seat) for event in events[5:7]] == [("dui", 1), ("discard", 1)]


def test_polls_that_find_a_deadline_passed_settle_it_once(friends, clock, together):
    players = friends(deal_with())
    clock.wait(31)
    answers = together(*(player.look for player in players))
    assert [len(seen["seats"][0]["discards"]) for seen in answers] == [1, 1, 1]
    assert answers[0]["timeouts"] == 1


def test_the_last_seat_goes_to_one_of_two(open_table, new_client, together):
    host = open_table(seats=["human", "human", "greedy"])
    guests = [Player(new_client(), host.id) for _ in range(2)]
    answers = together(*(lambda g=g: g.post("join", code=host.code) for g in guests))
    assert sorted(answer.status_code for answer in answers) == [200, 409]


def test_a_game_ends_once_and_has_one_next_game(open_table):
    player = open_table(seed=1)
    player.play_out()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: player.post("next").json, range(4)))
    assert len({answer["id"] for answer in answers}) == 1
    assert len(Player(player.client, answers[0]["id"]).look()["match"]["payments"]) == 1
