"""Tables that never began, and those of deleted accounts."""

from datetime import timedelta

import pytest
from sqlalchemy import delete, select

from replay_web.games.table import clean_up as table_clean_up
from replay_web.games.table.models import Table, TableEvent, Watcher
from replay_web.platform.clean_up import clean_up
from replay_web.platform.identity.models import User
from replay_web.platform.storage.columns import now
from tests.replay_web.games.table.players import (
    at_next_game,
    leave_together,
    play_out_together,
)

pytestmark = pytest.mark.both_databases
PAIR = {"seats": ["human", "human", "beginner"], "timers": False}
ALONE = {"seats": ["human", "beginner", "beginner"]}


def stored(app, column=Table.id):
    with app.extensions["database"].connect() as connection:
        return set(connection.scalars(select(column)))


def clean_up_after(app, monkeypatch, days):
    monkeypatch.setattr(table_clean_up, "now", lambda: now() + timedelta(days=days))
    clean_up(app)


def delete_account(player):
    assert player.client.delete("/api/v1/account").status_code == 204


def test_a_table_that_never_began_goes_after_30_days(app, monkeypatch, open_table, join):
    waiting, begun, left = open_table(**PAIR), open_table(**ALONE), open_table(**PAIR)
    join(waiting, watch=True)
    left.post("leave")
    clean_up_after(app, monkeypatch, 29)
    assert stored(app) == {waiting.id, begun.id, left.id}
    assert stored(app, Watcher.code) == {waiting.code}
    clean_up_after(app, monkeypatch, 31)
    assert stored(app) == stored(app, TableEvent.table_id) == {begun.id}
    assert not stored(app, Watcher.code)
    assert waiting.get().status_code == 404


def test_a_match_goes_on_after_its_unbegun_game_is_cleared(
    app, monkeypatch, open_table, join, clock
):
    host = open_table(**PAIR)
    guest = join(host)
    play_out_together([host, guest], clock)
    totals = at_next_game(host).look()["match"]["totals"]
    clean_up_after(app, monkeypatch, 31)
    assert stored(app) == {host.id}
    at_next_game(host)
    seen = at_next_game(guest).look()
    assert seen["hand"] and seen["match"]["totals"] == totals


def test_a_deleted_account_leaves_no_table_of_its_own(app, open_table, clock):
    other, player = open_table(**ALONE), open_table(**ALONE)
    player.play_out()
    at_next_game(player)
    open_table(client=player.client, **PAIR)
    assert len(stored(app)) == 4
    delete_account(player)
    assert stored(app) == stored(app, TableEvent.table_id) == {other.id}


def test_a_game_that_waited_for_a_deleted_account_goes_on(app, open_table, join, clock):
    host = open_table(**PAIR)
    guest = join(host)
    while not host.look()["actions"]:
        guest.play_until(lambda seen: not seen["actions"])
        clock.wait(3)
    seen = guest.look()
    delete_account(host)
    clock.wait(60)
    assert guest.get(revision=seen["revision"]).status_code == 200
    play_out_together([guest], clock)
    clean_up(app)
    following = at_next_game(guest)
    following.post("stand-in", seat=0)
    assert following.look()["hand"]
    delete_account(guest)
    assert not stored(app)


def test_before_the_deal_a_deleted_accounts_seat_is_free_again(open_table, join, clock):
    host = open_table(seats=["human"] * 3)
    guest = join(host)
    delete_account(host)
    guest.post("stand-in", seat=2)
    assert not guest.look()["hand"]
    assert join(host).look()["hand"]


def test_of_a_match_only_the_games_that_others_need_stay(app, open_table, join, clock):
    first = open_table(**PAIR)
    leaver = join(first)
    leaver.post("leave")
    play_out_together([first], clock)
    second = at_next_game(first)
    newcomer = join(second)
    newcomer.post("leave")
    play_out_together([second], clock)
    at_next_game(second).post("stand-in", seat=1)
    match = newcomer.look()["match"]
    for player in (leaver, first):
        delete_account(player)
    clean_up(app)
    # The first game is nobody's, but the second one's score is made from it.
    assert stored(app) == {first.id, second.id}
    seen = newcomer.look()
    assert match["next"] and not seen["match"]["next"]
    assert seen["match"]["totals"][1] == match["totals"][1]
    assert at_next_game(newcomer).look()["seat"] is not None


def test_tables_that_deleted_accounts_once_left_behind_are_cleared(app, open_table):
    leave_together([open_table(**ALONE)])
    with app.extensions["database"].begin() as connection:
        connection.execute(delete(User))
    kept = open_table(**ALONE)
    clean_up(app)
    assert stored(app) == {kept.id}
