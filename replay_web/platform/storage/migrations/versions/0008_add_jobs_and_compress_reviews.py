"""Add jobs and compress reviews"""

import bz2

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("urgent", sa.Boolean(), nullable=False),
        sa.Column("touched_at", sa.DateTime(), nullable=False),
        sa.Column("holder", sa.Text(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "subject", name=op.f("pk_jobs")),
    )
    op.create_index(op.f("ix_jobs_stage_kind"), "jobs", ["stage", "kind"])
    _move_unfinished_reviews_to_jobs()
    op.add_column("reviews", sa.Column("packed", sa.LargeBinary(), nullable=True))
    _compress_reviews()
    op.drop_index(op.f("ix_reviews_stage"), "reviews")
    with op.batch_alter_table("reviews") as batch_op:
        batch_op.alter_column("packed", existing_type=sa.LargeBinary(), nullable=False)
        for column in ("stage", "urgent", "touched_at", "takers", "progress", "text"):
            batch_op.drop_column(column)


def _move_unfinished_reviews_to_jobs() -> None:
    op.execute(
        "INSERT INTO jobs (kind, subject, stage, urgent, touched_at, attempts, progress) "
        "SELECT 'review', game_id, CASE stage WHEN 'failed' THEN 'failed' ELSE 'waiting' END, "
        "urgent, touched_at, 0, 0 FROM reviews WHERE text IS NULL"
    )
    op.execute("DELETE FROM review_seats WHERE game_id IN (SELECT subject FROM jobs)")
    op.execute("DELETE FROM reviews WHERE text IS NULL")


def _compress_reviews() -> None:
    connection = op.get_bind()
    reviews = sa.table(
        "reviews", sa.column("game_id"), sa.column("text"), sa.column("packed", sa.LargeBinary())
    )
    for game_id in connection.scalars(sa.select(reviews.c.game_id)).all():
        this = reviews.c.game_id == game_id
        text = connection.execute(sa.select(reviews.c.text).where(this)).scalar_one()
        packed = bz2.compress(text.encode())
        connection.execute(sa.update(reviews).where(this).values(packed=packed, text=None))
