"""Add my table and a class's table"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "my_tables",
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("setup", sa.JSON(), nullable=False),
        sa.Column("chosen_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_my_tables_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "person", name=op.f("pk_my_tables")),
    )
    with op.batch_alter_table("my_tables", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_my_tables_user_id"), ["user_id"], unique=False)

    with op.batch_alter_table("classes", schema=None) as batch_op:
        batch_op.add_column(sa.Column("table_setup", sa.JSON(none_as_null=True), nullable=True))
        batch_op.add_column(sa.Column("table_given_at", sa.DateTime(), nullable=True))
