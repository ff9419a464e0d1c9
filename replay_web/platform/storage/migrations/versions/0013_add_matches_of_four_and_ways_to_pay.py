"""Add matches of four, and each way to deal and pay at a table"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("tables", sa.Column("extra", sa.Integer(), server_default="0", nullable=False))
    op.add_column(
        "tables", sa.Column("discarder_pays", sa.Text(), server_default="one_share", nullable=False)
    )
    op.add_column(
        "tables", sa.Column("dealing", sa.Text(), server_default="winner", nullable=False)
    )
    op.execute("UPDATE tables SET dealing = 'passes_after_draw' WHERE deal_passes")
    op.drop_column("tables", "deal_passes")
    op.add_column(
        "table_seats", sa.Column("chair", sa.Integer(), server_default="0", nullable=False)
    )
    op.execute("UPDATE table_seats SET chair = number")
