"""Add the tables of a live deal"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "live_deal_tables",
        sa.Column("activity_id", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["activity_id"],
            ["live_activities.id"],
            name=op.f("fk_live_deal_tables_activity_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["member_id"],
            ["live_members.id"],
            name=op.f("fk_live_deal_tables_member_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["table_id"],
            ["tables.id"],
            name=op.f("fk_live_deal_tables_table_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("activity_id", "member_id", name=op.f("pk_live_deal_tables")),
    )
    with op.batch_alter_table("live_deal_tables", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_live_deal_tables_activity_id"), ["activity_id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_live_deal_tables_member_id"), ["member_id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_live_deal_tables_table_id"), ["table_id"], unique=False
        )
