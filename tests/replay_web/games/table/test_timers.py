import pytest

from replay_web.games.table import deadlines, downtime
from replay_web.games.table.models import Seat
from replay_web.platform.storage.database import db
from tests.replay_web.games.table.players import deal_with, leave_together

pytestmark = pytest.mark.both_databases


def test_a_timeout_passes_the_qing_tong_and_throws_the_rightmost_card(open_table, clock):
    player = open_table(seed=3, timers=True)
    assert player.look()["clock"] == {"seat": 0, "left": 10, "limit": 10}
    clock.wait(9.9)
    assert player.look()["phase"] == "qing_tong"
    clock.wait(1)
    seen = player.play_until(lambda seen: seen["phase"] == "turn")
    assert (seen["timeouts"], seen["clock"]["limit"]) == (0, 30)
    hand = seen["hand"]
    player.patch(
        piles=[hand[1:8], hand[8:15], hand[15:22], hand[23:], [hand[22], hand[0]]] + [[]] * 4
    )
    clock.wait(29.9)
    assert player.look()["version"] == seen["version"]
    clock.wait(1)
    late = player.post("actions", version=seen["version"], action=seen["actions"][-1])
    assert late.status_code == 409
    own = [event for event in player.play_out().events if getattr(event, "auto", None)]
    assert [(event.type, event.auto) for event in own] == [
        ("pass", "timeout"),
        ("discard", "timeout"),
    ]
    assert own[1].card == hand[0] != hand[-1]


def test_without_piles_a_timeout_throws_the_newest_card(open_table, clock):
    player = open_table(seed=3, timers=True)
    seen = player.play_until(lambda seen: seen["phase"] == "turn")
    clock.wait(31)
    assert player.look()["history"][seen["step"]]["cards"] == seen["hand"][-1:]


def test_three_timeouts_bring_the_trustee_until_the_seat_is_taken_back(open_table, clock):
    player = open_table(seed=3, timers=True)
    player.do(type="pass")
    for timeouts in (1, 2, 3):
        assert not player.look()["players"][0]["trustee"]
        clock.wait(31)
        assert player.look()["timeouts"] == timeouts
    seen = player.look()
    assert seen["players"][0]["trustee"] and seen["clock"] is None
    clock.wait(3)
    assert player.look()["version"] > seen["version"]
    back = player.patch(trustee=False).json
    assert (back["timeouts"], back["clock"]["seat"]) == (0, 0)
    clock.wait(5)
    assert player.look()["version"] == back["version"]
    autos = [event.auto for event in player.play_out().events if getattr(event, "auto", None)]
    assert autos[:3] == ["timeout"] * 3 and set(autos[3:]) == {"trustee"}


def test_without_timers_the_table_waits(open_table, clock):
    player = open_table(seed=3)
    seen = player.look()
    clock.wait(10**6)
    assert seen["clock"] is None and player.get(revision=seen["revision"]).status_code == 204


def test_an_unanswered_claim_is_passed_after_ten_seconds(friends, clock):
    players = friends(deal_with("孔", "", "孔 孔"))
    players[0].do(type="discard", card="孔")
    clock.wait(9)
    assert [player.look()["clock"] for player in players] == [
        None,
        None,
        {"seat": 2, "left": 1, "limit": 10},
    ]
    clock.wait(2)
    passed = leave_together(players).events[5]
    assert (passed.type, passed.seat, passed.auto) == ("pass", 2, "timeout")


def test_nobody_is_timed_out_for_an_outage(app, open_table, clock):
    engine = app.extensions["database"]
    downtime.beat(engine)
    player = open_table(seed=3, timers=True)
    before = player.look()
    clock.wait(11)
    assert player.look()["version"] == before["version"]
    downtime.beat(engine)
    assert player.look(revision=before["revision"])["clock"]["left"] == 10
    for _ in range(11):
        clock.wait(1)
        downtime.beat(engine)
    assert player.look()["phase"] != "qing_tong"


def test_a_time_without_games_is_no_outage(app, open_table, clock):
    engine = app.extensions["database"]
    downtime.beat(engine)
    clock.wait(3600)
    player = open_table(seed=3, timers=True)
    clock.wait(1)
    downtime.beat(engine)
    assert player.look()["clock"]["left"] == 9


def test_a_bot_that_can_claim_has_answered_before_the_pause_ends(app, open_table, join, clock):
    def due_after(seconds):
        clock.wait(seconds)
        with app.app_context(), app.extensions["database"].connect() as connection:
            due = deadlines.due_tables(connection)
            for table_id in due:
                deadlines.make_due_moves(table_id)
        return due

    host = open_table(deal_with("孔", "", "孔 孔"), seats=["human", "human", "greedy"])
    guest = join(host)
    while (seen := host.look())["phase"] == "qing_tong":
        if seen["turn"] == 2:
            assert due_after(1) == [host.id]
        else:
            (host, guest)[seen["turn"]].do(type="pass")
    seen = host.do(type="discard", card="孔")
    assert [due_after(0.9), due_after(0.1), due_after(0.9)] == [[], [host.id], []]
    assert host.look()["revision"] == seen["revision"]
    with app.app_context():
        assert db().get_one(Seat, (host.id, 2)).answer
    assert due_after(0.1) == [host.id]
    assert host.look()["revision"] > seen["revision"]
