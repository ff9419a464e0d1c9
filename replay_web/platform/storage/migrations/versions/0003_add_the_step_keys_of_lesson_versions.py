"""Add the step keys of lesson versions"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    with op.batch_alter_table("lesson_versions", schema=None) as batch_op:
        batch_op.add_column(sa.Column("step_keys", sa.JSON(), nullable=True))
