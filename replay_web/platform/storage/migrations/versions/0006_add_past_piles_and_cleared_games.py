"""Add past piles and cleared games"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    with op.batch_alter_table("table_seats", schema=None) as batch_op:
        batch_op.add_column(sa.Column("past_piles", sa.JSON(), server_default="{}", nullable=False))
        batch_op.add_column(
            sa.Column("cleared", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
