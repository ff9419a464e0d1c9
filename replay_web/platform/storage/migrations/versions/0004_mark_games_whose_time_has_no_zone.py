"""Mark games whose time has no zone"""

import json
from datetime import datetime

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_FILES_AT_ONCE = 50


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("zoneless", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    games = sa.table("games", sa.column("id"), sa.column("zoneless", sa.Boolean()))
    files = sa.table("game_files", sa.column("game_id"), sa.column("text"))
    batch = sa.select(files).order_by(files.c.game_id).limit(_FILES_AT_ONCE)
    connection, last = op.get_bind(), ""
    while rows := connection.execute(batch.where(files.c.game_id > last)).all():
        if ids := [game_id for game_id, text in rows if _is_zoneless(text)]:
            connection.execute(games.update().where(games.c.id.in_(ids)).values(zoneless=True))
        last = rows[-1].game_id


def _is_zoneless(text: str) -> bool:
    played_at = json.loads(text).get("played_at")
    return bool(played_at and not datetime.fromisoformat(played_at).tzinfo)
