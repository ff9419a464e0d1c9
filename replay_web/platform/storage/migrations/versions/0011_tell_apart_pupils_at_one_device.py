"""Tell apart pupils at one device"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_ALWAYS = "'1970-01-01 00:00:00.000000'"
# On a shared device, a card's schedule is given to the pupil who was last asked the card.
_LAST_ASKED = """
    SELECT r.{column} FROM drill_rounds r JOIN drill_answers a ON a.round_id = r.id
    WHERE r.user_id = card_memories.user_id AND a.face = card_memories.face
    ORDER BY r.created_at DESC LIMIT 1
"""
_SHELVE_CLASSMATES_DEALS = """
    UPDATE table_seats SET shelved = TRUE WHERE EXISTS (
        SELECT 1 FROM class_games g
        JOIN class_pupils player ON player.id = g.pupil_id
        JOIN class_stays s ON s.user_id = g.user_id AND s.until IS NULL
        JOIN class_pupils present ON present.id = s.pupil_id
        WHERE g.table_id = table_seats.table_id AND g.user_id = table_seats.user_id
        AND present.class_id = player.class_id AND present.id <> player.id
    )
"""


def upgrade() -> None:
    op.add_column("users", sa.Column("person", sa.Text(), server_default="", nullable=False))
    op.add_column(
        "table_seats", sa.Column("shelved", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.execute(_SHELVE_CLASSMATES_DEALS)

    origin, time = (_LAST_ASKED.format(column=name) for name in ("origin", "created_at"))
    _add("card_memories", "origin", sa.Text(), f"COALESCE(({origin}), user_id)")
    _add("card_memories", "since", sa.DateTime(), f"COALESCE(({time}), {_ALWAYS})")
    _add("card_memories", "updated_at", sa.DateTime(), "since")
    _set_key("card_memories", ["origin", "since", "face"])

    _add("practice_results", "origin", sa.Text(), "user_id")
    _add("practice_results", "since", sa.DateTime(), _ALWAYS)
    _set_key("practice_results", ["origin", "since", "exercise_id"])


def _add(table: str, column: str, kind: sa.Text | sa.DateTime, value: str) -> None:
    """Add a column that may not be null, with this SQL as its value in the rows that exist."""
    op.add_column(table, sa.Column(column, kind, nullable=True))
    op.execute(f"UPDATE {table} SET {column} = {value}")
    with op.batch_alter_table(table) as batch_op:
        batch_op.alter_column(column, existing_type=kind, nullable=False)


def _set_key(table: str, columns: list[str]) -> None:
    with op.batch_alter_table(table) as batch_op:
        batch_op.drop_constraint(op.f(f"pk_{table}"), type_="primary")
        batch_op.create_primary_key(op.f(f"pk_{table}"), columns)
