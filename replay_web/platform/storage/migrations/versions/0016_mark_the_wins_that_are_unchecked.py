"""Mark the wins that are unchecked"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("unchecked", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
