"""Reviews as they were stored when their table was also their queue."""

import pytest
from alembic import command
from sqlalchemy import text

from recorder.review import VERSION, review_game
from replay_web.app import create_app
from replay_web.games.library import last_added
from replay_web.games.review.store import review_status
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import connect, db
from replay_web.platform.storage.migrating import alembic_config
from tests.reviewing import careless_game

GAME = """INSERT INTO games (id, owner_id, digest, current_digest, shared, created_at, players,
    played_at, result, hu, points, annotated, terms)
    VALUES (:id, 'u', :id, :id, false, :at, '[]', :at, 'win', 0, 0, false, '')"""
REVIEW = """INSERT INTO reviews
    (game_id, version, stage, urgent, touched_at, takers, progress, text)
    VALUES (:id, :version, :id, true, :at, 1, 0.5, :text)"""


@pytest.mark.both_databases
def test_finished_reviews_are_kept_and_the_rest_become_jobs(tmp_path, database_url):
    settings, review = Settings(tmp_path / "data", database_url), review_game(careless_game(), [0])
    old, at = connect(settings), "2026-01-01 00:00:00.000000"
    with old.begin() as connection:
        command.upgrade(alembic_config(connection), "0007")
        connection.execute(
            text(f"INSERT INTO users (id, epoch, created_at) VALUES ('u', 0, '{at}')")
        )
        for stage in ("done", "waiting", "running", "failed"):
            stored = review.model_dump_json() if stage == "done" else None
            for row in (GAME, REVIEW):
                values = {"id": stage, "at": at, "version": VERSION, "text": stored}
                connection.execute(text(row), values)
    old.dispose()

    app = create_app(settings)
    with app.app_context():
        found = {game.id: review_status(game) for game in last_added(db(), "u", 4)}
    app.extensions["database"].dispose()
    stages = {was: status.stage for was, status in found.items()}
    assert stages == {
        "done": "done",
        "waiting": "waiting",
        "running": "waiting",
        "failed": "failed",
    }
    assert found["done"].review.model_dump_json() == review.model_dump_json()
