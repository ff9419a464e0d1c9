"""Tables and games as they were stored before the rules of other tables."""

import json

import pytest
from alembic import command
from sqlalchemy import select, text

from recorder.bots import BOTS
from recorder.bots.players import bot_player, display_name
from replay_web.games.library.models import Game
from replay_web.games.library.search import Search, find_games
from replay_web.games.library.search_terms import game_terms
from replay_web.games.table.models import Table
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import connect, new_session
from replay_web.platform.storage.migrating import alembic_config
from schemas.messages import LANGUAGES

pytestmark = pytest.mark.both_databases

AT = "'2026-01-01 00:00:00.000000'"
TABLE = f"""INSERT INTO tables (id, code, rules, timers, help, help_allowed, help_used, game,
    losers_pay, deal_passes, payments, given, length, moves, revision, writes, created_at, asked_at,
    points)
    VALUES (:id, :id, '{{}}', false, false, true, '{{}}', 1, true, :passes, '[]', 1, 1, 0, 0, 0,
    {AT}, {AT}, 0)"""
SEAT = """INSERT INTO table_seats (table_id, number, ready, gone, timeouts, trustee, away, stood_in,
    answers, revision) VALUES (:id, :number, true, false, 0, false, false, false, 0, 0)"""
GAME = f"""INSERT INTO games (id, owner_id, digest, current_digest, shared, created_at, players,
    played_at, result, hu, points, annotated, preset, terms)
    VALUES (:id, 'u', :id, :id, false, {AT}, '[]', {AT}, 'win', 0, 0, false, :preset, :terms)"""
FILE = "INSERT INTO game_files (game_id, text) VALUES (:id, :text)"
TERM = f"""INSERT INTO game_terms (owner_id, term, played_at, game_id)
    VALUES ('u', :term, {AT}, :id)"""


@pytest.fixture
def migrated(tmp_path, database_url):
    """Stores rows in the old tables, and gives a session on the migrated ones."""
    engine = connect(Settings(tmp_path / "data", database_url))

    def migrate(rows):
        with engine.begin() as connection:
            command.upgrade(alembic_config(connection), "0012")
            connection.execute(
                text(f"INSERT INTO users (id, epoch, created_at) VALUES ('u', 0, {AT})")
            )
            for statement, values in rows:
                connection.execute(text(statement), values)
            command.upgrade(alembic_config(connection), "head")
        return session

    with new_session(engine) as session:
        yield migrate
    engine.dispose()


def test_a_match_keeps_its_way_of_dealing_and_its_chairs(migrated):
    tables = [(TABLE, {"id": str(passes), "passes": passes}) for passes in (False, True)]
    seats = [(SEAT, {"id": "True", "number": number}) for number in range(3)]
    stays, passes = migrated(tables + seats).scalars(select(Table).order_by(Table.id)).unique()
    paying = {"losers_pay": True, "extra": 0, "discarder_pays": "one_share"}
    assert stays.match_options.model_dump() == paying | {"dealing": "winner"}
    assert passes.match_options.model_dump() == paying | {"dealing": "passes_after_draw"}
    assert [seat.chair for seat in passes.seats] == [0, 1, 2]


def test_a_game_with_an_unknown_rule_is_no_longer_listed_under_a_preset(migrated):
    stored = {
        "plain": ("source", {"min_hu": 17, "seats": 3}),
        "low": (None, {"min_hu": 11}),
        "strange": ("source", {"hai_di": True}),
        "early": ("source", {"max_dui": 2}),
        "clashing": ("source", {"points": 3}),
    }
    rows = []
    for name, (preset, rules) in stored.items():
        terms = [f"#{preset or 'custom'}#", "#win#"]
        rows += [
            (GAME, {"id": name, "preset": preset, "terms": f" {terms[0]} {terms[1]}"}),
            (FILE, {"id": name, "text": json.dumps({"rules": rules})}),
            *((TERM, {"id": name, "term": term}) for term in terms),
        ]
    session = migrated(rows)

    def found(term):
        return {game.id for game in find_games(session, "u", Search(filters=(term,))).games}

    assert found("source") == {"plain"}
    assert found("unknown") == {"strange", "early", "clashing"}
    assert found("custom") == found("win") - {"plain"} == set(stored) - {"plain"}
    games = session.scalars(select(Game)).all()
    assert all(set(game.terms.split()) == game_terms(game) for game in games)
    assert {game.id: (game.rules, game.unknown_rules) for game in games} == {
        "plain": ({}, []),
        "low": ({"min_hu": 11}, []),
        "strange": ({}, ["hai_di"]),
        "early": ({}, ["max_dui"]),
        "clashing": ({}, ["points"]),
    }


def test_an_older_game_is_found_by_the_names_that_its_bots_now_have(migrated):
    players = {f"{bot}{n}": bot_player(bot, n) for bot in BOTS for n in range(4)}
    seated = "UPDATE games SET players = :players WHERE id = :id"
    rows = []
    for id_, player in players.items():
        rows += [
            (GAME, {"id": id_, "preset": "source", "terms": " #win#"}),
            (seated, {"id": id_, "players": f"[{player.model_dump_json()}]"}),
        ]
    session = migrated(rows)
    for id_, player in players.items():
        chinese, english = (display_name(player, 0).render(lang) for lang in LANGUAGES)
        for words in (chinese, chinese[1:], english):
            assert id_ in [game.id for game in find_games(session, "u", Search(words)).games]
