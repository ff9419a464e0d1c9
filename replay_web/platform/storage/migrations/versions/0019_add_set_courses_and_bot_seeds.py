"""Add set courses, excused steps, bots' seeds and shelved games"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("class_tasks", sa.Column("course_id", sa.Text(), nullable=True))
    op.add_column("class_tasks", sa.Column("course_title", sa.Text(), nullable=True))
    op.add_column("class_tasks", sa.Column("course_number", sa.Integer(), nullable=True))
    op.add_column("class_tasks", sa.Column("excused", sa.JSON(), nullable=True))
    op.add_column(
        "games", sa.Column("shelved", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("tables", sa.Column("bot_seed", sa.Text(), nullable=True))
    tables = sa.table("tables", sa.column("goal"), sa.column("bot_seed"))
    op.execute(tables.update().where(tables.c.goal.is_not(None)).values(bot_seed="set deal"))
